package dev.clinker.cxl.builtin;

import dev.clinker.record.BoolValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.CodePoints;
import dev.clinker.record.IntValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.List;

/** Methods that look for literal text in a string. */
final class SearchMethods {
    static final Family FAMILY = Family.of("Searching strings",
            "These look for the very text given, and letter case matters. Empty text is found in front of every code"
                    + " point, and once more at the end.",
            Builtin.method(Kinds.STRING, "starts_with")
                    .parameter(Parameter.string("prefix"))
                    .returns(Type.BOOL)
                    .doc("Whether the text begins with `prefix`.")
                    .example("'INV-204'.starts_with('INV-')", "true")
                    .onVectors(MethodFastPaths.STARTS_WITH)
                    .implementedBy(SearchMethods::startsWith),
            Builtin.method(Kinds.STRING, "ends_with")
                    .parameter(Parameter.string("suffix"))
                    .returns(Type.BOOL)
                    .doc("Whether the text ends with `suffix`.")
                    .example("'scan.PDF'.ends_with('.pdf')", "false")
                    .onVectors(MethodFastPaths.ENDS_WITH)
                    .implementedBy(SearchMethods::endsWith),
            Builtin.method(Kinds.STRING, "contains")
                    .parameter(Parameter.string("part"))
                    .returns(Type.BOOL)
                    .doc("Whether `part` stands anywhere in the text.")
                    .example("'late fee'.contains('fee')", "true")
                    .implementedBy(SearchMethods::contains),
            Builtin.method(Kinds.STRING, "index_of")
                    .parameter(Parameter.string("part"))
                    .returns(Type.INT.orNull())
                    .doc("The position at which `part` first stands, or null if it never does.")
                    .example("'Zoë Quill'.index_of('Q')", "4")
                    .implementedBy(SearchMethods::indexOf),
            Builtin.method(Kinds.STRING, "replace")
                    .parameter(Parameter.string("old"))
                    .parameter(Parameter.string("new"))
                    .returns(Type.STRING)
                    .doc("With `new` in place of each `old`, working from the start.")
                    .example("'1.234.567'.replace('.', '')", "'1234567'")
                    .implementedBy(SearchMethods::replace),
            Builtin.method(Kinds.STRING, "split")
                    .parameter(Parameter.string("separator"))
                    .returns(Type.ARRAY)
                    .doc("The pieces between the separators, empty ones too. There is always at least one.")
                    .example("'a,,b'.split(',')", "['a', '', 'b']")
                    .implementedBy(SearchMethods::split));

    private SearchMethods() {}

    private static Value startsWith(WorkMeter work, StringValue text, StringValue prefix) {
        return BoolValue.of(Utf8Strings.standsAt(work, text, text.start(), prefix));
    }

    private static Value endsWith(WorkMeter work, StringValue text, StringValue suffix) {
        return BoolValue.of(Utf8Strings.standsAt(work, text, text.end() - suffix.byteLength(), suffix));
    }

    private static Value contains(WorkMeter work, StringValue text, StringValue part) {
        return BoolValue.of(Utf8Strings.find(work, text, text.start(), part) != Utf8Strings.ABSENT);
    }

    private static Value indexOf(WorkMeter work, StringValue text, StringValue part) {
        int found = Utf8Strings.find(work, text, text.start(), part);
        return found == Utf8Strings.ABSENT
                ? Value.NULL
                : new IntValue(CodePoints.count(text.bytes(), text.start(), found));
    }

    private static Value replace(WorkMeter work, StringValue text, StringValue old, StringValue replacement) {
        int found = Utf8Strings.find(work, text, text.start(), old);
        if (found == Utf8Strings.ABSENT) {
            return text;
        }
        ByteBuilder out = new ByteBuilder(Math.min(text.byteLength(), WorkMeter.MAX_STRING_BYTES));
        int copied = text.start();
        for (; found != Utf8Strings.ABSENT; found = Utf8Strings.findNext(work, text, found, old)) {
            work.checkString((long) out.length() + found - copied + replacement.byteLength());
            out.append(text.bytes(), copied, found).append(replacement);
            copied = found + old.byteLength();
        }
        work.checkString((long) out.length() + text.end() - copied);
        return work.string(out.append(text.bytes(), copied, text.end()));
    }

    private static Value split(WorkMeter work, StringValue text, StringValue separator) {
        List<Value> pieces = new ArrayList<>();
        int start = text.start();
        int found = Utf8Strings.find(work, text, start, separator);
        for (; found != Utf8Strings.ABSENT; found = Utf8Strings.findNext(work, text, found, separator)) {
            work.checkItems(pieces.size());
            pieces.add(Utf8Strings.part(text, start, found));
            start = found + separator.byteLength();
        }
        pieces.add(Utf8Strings.part(text, start, text.end()));
        return work.array(pieces);
    }
}
