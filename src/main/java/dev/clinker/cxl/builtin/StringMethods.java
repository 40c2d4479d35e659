package dev.clinker.cxl.builtin;

import dev.clinker.cxl.builtin.Parameter.Trait;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.CodePoints;
import dev.clinker.record.IntValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;

/** Methods that measure, cut and build strings. */
final class StringMethods {
    private static final Parameter FILL = Parameter.string("fill").optional(StringValue.of(" "));
    /** Room for a number or a date. */
    private static final int USUAL_TEXT_BYTES = 24;

    static final Family FAMILY = Family.of("Strings",
            "Lengths and positions are in code points, and the first position is 0. If a position, count or width is"
                    + " negative, the result is null.",
            Builtin.method(Kinds.STRING, "length")
                    .returns(Type.INT)
                    .doc("How many code points the text has.")
                    .example("'Tromsø'.length()", "6")
                    .onVectors(MethodFastPaths.LENGTH)
                    .implementedBy((WorkMeter work, StringValue text) -> new IntValue(Utf8Strings.length(work, text))),
            Builtin.method(Kinds.STRING, "upper")
                    .returns(Type.STRING)
                    .doc("In upper case, by Unicode's rules and no locale's. The text may grow.")
                    .example("'Fußweg 3a'.upper()", "'FUSSWEG 3A'")
                    .onVectors(MethodFastPaths.UPPER)
                    .implementedBy(LetterCase::upper),
            Builtin.method(Kinds.STRING, "lower")
                    .returns(Type.STRING)
                    .doc("In lower case, by the same rules.")
                    .example("'INV-204'.lower()", "'inv-204'")
                    .onVectors(MethodFastPaths.LOWER)
                    .implementedBy(LetterCase::lower),
            Builtin.method(Kinds.STRING, "trim")
                    .returns(Type.STRING)
                    .doc("Without white space at either end, no-break and other Unicode spaces included.")
                    .example("'  a b '.trim()", "'a b'")
                    .onVectors(MethodFastPaths.TRIM)
                    .implementedBy((WorkMeter work, StringValue text) -> trimEnd(work, trimStart(work, text))),
            Builtin.method(Kinds.STRING, "trim_start")
                    .returns(Type.STRING)
                    .doc("Without white space at the start.")
                    .example("' a '.trim_start()", "'a '")
                    .implementedBy(StringMethods::trimStart),
            Builtin.method(Kinds.STRING, "trim_end")
                    .returns(Type.STRING)
                    .doc("Without white space at the end.")
                    .example("' a '.trim_end()", "' a'")
                    .implementedBy(StringMethods::trimEnd),
            Builtin.method(Kinds.STRING, "substring")
                    .parameter(Parameter.count("start"))
                    .parameter(Parameter.count("count").optional(new IntValue(Long.MAX_VALUE)))
                    .returns(Type.STRING)
                    .doc("Up to `count` code points from `start`, or all that follow it.")
                    .example("'INV-204-B'.substring(4, 3)", "'204'")
                    .example("'INV-204-B'.substring(4)", "'204-B'")
                    .onVectors(MethodFastPaths.SUBSTRING)
                    .implementedBy(StringMethods::substring),
            Builtin.method(Kinds.STRING, "left")
                    .parameter(Parameter.count("count"))
                    .returns(Type.STRING)
                    .doc("Up to `count` code points from the start.")
                    .example("'INV-204'.left(3)", "'INV'")
                    .onVectors(MethodFastPaths.LEFT)
                    .implementedBy(StringMethods::left),
            Builtin.method(Kinds.STRING, "right")
                    .parameter(Parameter.count("count"))
                    .returns(Type.STRING)
                    .doc("Up to `count` code points from the end.")
                    .example("'INV-204'.right(3)", "'204'")
                    .onVectors(MethodFastPaths.RIGHT)
                    .implementedBy(StringMethods::right),
            Builtin.method(Kinds.STRING, "pad_left")
                    .parameter(Parameter.count("width"))
                    .parameter(FILL)
                    .returns(Type.STRING)
                    .doc("Filled out to `width` at the start, with spaces or with `fill`, which must be a single code"
                            + " point. Longer text is left as it is.")
                    .example("'42'.pad_left(5, '0')", "'00042'")
                    .implementedBy(StringMethods::padLeft),
            Builtin.method(Kinds.STRING, "pad_right")
                    .parameter(Parameter.count("width"))
                    .parameter(FILL)
                    .returns(Type.STRING)
                    .doc("The same, at the end.")
                    .example("'ab'.pad_right(3)", "'ab '")
                    .implementedBy(StringMethods::padRight),
            Builtin.method(Kinds.STRING, "repeat")
                    .parameter(Parameter.count("times"))
                    .returns(Type.STRING)
                    .doc("So many copies in a row.")
                    .example("'ab'.repeat(3)", "'ababab'")
                    .implementedBy(
                            (WorkMeter work, StringValue text, IntValue times) -> repeat(work, text, times.value())),
            Builtin.method(Kinds.STRING, "reverse")
                    .returns(Type.STRING)
                    .doc("The code points from last to first.")
                    .example("'Malmö'.reverse()", "'ömlaM'")
                    .implementedBy(StringMethods::reverse),
            Builtin.method(Kinds.STRING, "concat")
                    .parameter(Parameter.of("value", Kinds.ANY).with(Trait.VARIADIC).with(Trait.TAKES_NULL))
                    .returns(Type.STRING)
                    .doc("Followed by each value as `to_string` spells it. A null argument is passed over.")
                    .example("'lot '.concat(7, null, '/', 2.5)", "'lot 7/2.5'")
                    .implementedBy(StringMethods::concat));

    private StringMethods() {}

    private static StringValue trimStart(WorkMeter work, StringValue text) {
        int start = CodePoints.trimStart(text.bytes(), text.start(), text.end());
        work.chargeReading(start - text.start());
        return Utf8Strings.part(text, start, text.end());
    }

    private static StringValue trimEnd(WorkMeter work, StringValue text) {
        int end = CodePoints.trimEnd(text.bytes(), text.start(), text.end());
        work.chargeReading(text.end() - end);
        return Utf8Strings.part(text, text.start(), end);
    }

    private static Value substring(WorkMeter work, StringValue text, IntValue skipped, IntValue count) {
        int start = CodePoints.forward(text.bytes(), text.start(), text.end(), skipped.value());
        int end = CodePoints.forward(text.bytes(), start, text.end(), count.value());
        work.chargeReading(end - text.start());
        return Utf8Strings.part(text, start, end);
    }

    private static Value left(WorkMeter work, StringValue text, IntValue count) {
        int end = CodePoints.forward(text.bytes(), text.start(), text.end(), count.value());
        work.chargeReading(end - text.start());
        return Utf8Strings.part(text, text.start(), end);
    }

    private static Value right(WorkMeter work, StringValue text, IntValue count) {
        int start = CodePoints.back(text.bytes(), text.start(), text.end(), count.value());
        work.chargeReading(text.end() - start);
        return Utf8Strings.part(text, start, text.end());
    }

    private static Value padLeft(WorkMeter work, StringValue text, IntValue width, StringValue fill) {
        StringValue padding = padding(work, text, width, fill);
        return padding.isEmpty() ? text : work.join(padding, text);
    }

    private static Value padRight(WorkMeter work, StringValue text, IntValue width, StringValue fill) {
        StringValue padding = padding(work, text, width, fill);
        return padding.isEmpty() ? text : work.join(text, padding);
    }

    private static StringValue padding(WorkMeter work, StringValue text, IntValue width, StringValue fill) {
        if (Utf8Strings.length(work, fill) != 1) {
            throw new RecordFailure("the `fill` for padding must be one code point, but found " + ValueText.quote(fill))
                    .withValue(fill);
        }
        return repeat(work, fill, width.value() - Utf8Strings.length(work, text));
    }

    private static StringValue repeat(WorkMeter work, StringValue text, long times) {
        if (times <= 0 || text.isEmpty()) {
            return StringValue.EMPTY;
        }
        byte[] out = work.newString(Math.min(times, Integer.MAX_VALUE) * text.byteLength());
        System.arraycopy(text.bytes(), text.start(), out, 0, text.byteLength());
        for (int filled = text.byteLength(); filled < out.length; filled *= 2) {
            System.arraycopy(out, 0, out, filled, Math.min(filled, out.length - filled));
        }
        return StringValue.slice(out, 0, out.length);
    }

    private static Value reverse(WorkMeter work, StringValue text) {
        byte[] out = work.newString(text.byteLength());
        int position = text.start();
        while (position < text.end()) {
            int width = CodePoints.width(text.bytes()[position]);
            System.arraycopy(text.bytes(), position, out, text.end() - position - width, width);
            position += width;
        }
        return StringValue.slice(out, 0, out.length);
    }

    private static Value concat(WorkMeter work, StringValue text, Value[] values) {
        long expected = text.byteLength();
        for (Value value : values) {
            expected += value instanceof StringValue string ? string.byteLength() : USUAL_TEXT_BYTES;
        }
        work.checkString(text.byteLength());
        ByteBuilder out = new ByteBuilder((int) Math.min(expected, WorkMeter.MAX_STRING_BYTES)).append(text);
        for (Value value : values) {
            work.appendText(out, value);
        }
        return work.string(out);
    }
}
