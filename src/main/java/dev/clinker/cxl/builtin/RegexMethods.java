package dev.clinker.cxl.builtin;

import dev.clinker.record.BoolValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.Objects;
import org.safere.Utf8Matcher;

/** Methods that take a regular expression. */
final class RegexMethods {
    static final Parameter REGEX = Parameter.compiled("regex", Regex::compile);

    static final Family FAMILY = Family.of("Regular expressions",
            "The syntax is [RE2's](https://github.com/google/re2/wiki/Syntax), which has no backreferences or"
                    + " lookaround. `\\d`, `\\w`, `\\s` and `\\b` know only ASCII; `\\p{L}` is a letter of any script."
                    + " A pattern is refused if it is huge once its counted repeats are written out, has more than "
                    + Re2Syntax.MAX_GROUPS + " capturing groups, or nests them more than " + Re2Syntax.MAX_DEPTH
                    + " deep. Repeats within repeats may count to 1,000 together. Under `(?m)`, `^` does not match"
                    + " after a line feed that ends the text.",
            Builtin.method(Kinds.STRING, "matches")
                    .parameter(REGEX)
                    .returns(Type.BOOL)
                    .doc("Whether some part of the text matches. Write `^` and `$` to test all of it.")
                    .example("'gate 41'.matches('\\d+')", "true")
                    .example("'gate 41'.matches('^\\d+$')", "false")
                    .implementedBy(RegexMethods::matches),
            Builtin.method(Kinds.STRING, "find")
                    .parameter(REGEX)
                    .returns(Type.BOOL)
                    .doc("Another name for `matches`.")
                    .example("'Refund'.find('(?i)^refund')", "true")
                    .implementedBy(RegexMethods::matches),
            Builtin.method(Kinds.STRING, "capture")
                    .parameter(REGEX)
                    .parameter(Parameter.count("group").optional(new IntValue(0)))
                    .returns(Type.STRING.orNull())
                    .doc("The first match, or one group of it. Null if nothing matches or that group caught nothing.")
                    .example("'bay 12, row 7'.capture('\\d+')", "'12'")
                    .example("'bay 12, row 7'.capture('row (\\d+)', 1)", "'7'")
                    .implementedBy(RegexMethods::capture),
            Builtin.method(Kinds.STRING, "regex_replace")
                    .parameter(REGEX)
                    .parameter(Parameter.string("new"))
                    .returns(Type.STRING)
                    .doc("With `new` in place of each match. There `$0` to `$9` stand for the groups, and nothing else"
                            + " is special.")
                    .example("'Quill, Ada'.regex_replace('(\\w+), (\\w+)', '$2 $1')", "'Ada Quill'")
                    .implementedBy(RegexMethods::replace));

    private RegexMethods() {}

    private static Value matches(WorkMeter work, StringValue text, Regex regex) {
        return BoolValue.of(regex.isFoundIn(work, text));
    }

    private static Value capture(WorkMeter work, StringValue text, Regex regex, IntValue group) {
        StringValue caught = regex.capture(work, text, group.value());
        return caught == null ? Value.NULL : caught;
    }

    /** As in RE2, an empty match right after another match does not count. */
    private static Value replace(WorkMeter work, StringValue text, Regex regex, StringValue replacement) {
        Utf8Matcher matcher = regex.matcher(work, text);
        if (!matcher.find()) {
            return text;
        }
        ByteBuilder out = new ByteBuilder(Math.min(text.byteLength(), WorkMeter.MAX_STRING_BYTES));
        int lastEnd = -1;
        do {
            if (matcher.end() > lastEnd) {
                append(work, out, Regex.between(text, Math.max(lastEnd, 0), matcher.start()));
                expand(work, out, replacement, text, matcher);
                lastEnd = matcher.end();
            }
            regex.chargeForNext(work, text.byteLength() - lastEnd);
        } while (matcher.find());
        append(work, out, Regex.between(text, lastEnd, text.byteLength()));
        return work.string(out);
    }

    private static void expand(WorkMeter work, ByteBuilder out, StringValue replacement, StringValue text,
            Utf8Matcher matcher) {
        work.charge(1L + replacement.byteLength() / 4);
        byte[] bytes = replacement.bytes();
        int position = replacement.start();
        while (position < replacement.end()) {
            int digit = bytes[position] == '$' && position + 1 < replacement.end() ? bytes[position + 1] - '0' : -1;
            if (digit >= 0 && digit <= 9) {
                append(work, out, Objects.requireNonNullElse(Regex.group(text, matcher, digit), StringValue.EMPTY));
                position += 2;
            } else {
                work.checkString(out.length() + 1L);
                out.append(bytes[position++]);
            }
        }
    }

    private static void append(WorkMeter work, ByteBuilder out, StringValue text) {
        work.checkString((long) out.length() + text.byteLength());
        out.append(text);
    }
}
