package dev.clinker.format.edi.write;

import dev.clinker.format.BadFile;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.BoolValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DatePattern;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.function.Consumer;

/** Spells values as the message formats do. */
public final class ItemText {
    public static final DatePattern SHORT_DATE = DatePattern.of("%y%m%d");
    public static final DatePattern DATE = DatePattern.of("%Y%m%d");
    public static final DatePattern MINUTE = DatePattern.of("%H%M");
    static final DatePattern DATE_TIME = DatePattern.of("%Y%m%d%H%M%S");

    private ItemText() {}

    /**
     * The value's text, with nothing escaped yet; empty for a null.
     *
     * @param decimalMark a code point
     * @param segment the id of the segment that it is for, to name in a failure
     * @throws BadFile for an array or a map
     */
    public static String of(Value value, int decimalMark, String segment) {
        return switch (value) {
            case NullValue none -> "";
            case StringValue text -> text.toString();
            case BoolValue bool -> ValueText.of(bool);
            case IntValue number -> ValueText.of(number);
            case FloatValue number -> ValueText.of(number).replace(".", Character.toString(decimalMark));
            case DecimalValue number -> ValueText.of(number).replace(".", Character.toString(decimalMark));
            case DateValue date -> spelled(out -> DATE.format(out, date));
            case DateTimeValue time -> spelled(out -> DATE_TIME.format(out, time));
            case ArrayValue array -> throw notAnItem("an array", array, segment);
            case MapValue map -> throw notAnItem("a map", map, segment);
        };
    }

    private static String spelled(Consumer<ByteBuilder> speller) {
        ByteBuilder out = new ByteBuilder();
        speller.accept(out);
        return out.toString();
    }

    private static BadFile notAnItem(String kind, Value value, String segment) {
        return new BadFile("segment `" + segment + "` cannot hold " + ValueText.quote(value) + ", which is " + kind
                + "; make text of it in a transform").inRow();
    }
}
