package dev.clinker.format.schema;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.text.Characters;
import dev.clinker.record.DecimalValue;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;
import org.jspecify.annotations.Nullable;

/**
 * Where a column stands in a fixed-width record, as written. That format checks how the keys go together.
 *
 * @param digits null for a number that is plain text
 * @param broken whether a mistake, already reported, hides its {@code width} or {@code end}
 */
public record FixedPosition(
        @Nullable Spanned<Integer> start,
        @Nullable Spanned<Integer> width,
        @Nullable Spanned<Integer> end,
        @Nullable Justify justify,
        Spanned<Character> pad,
        Truncation truncation,
        @Nullable Spanned<Digits> digits,
        @Nullable Spanned<Integer> impliedPlaces,
        boolean broken) {

    static final Keys KEYS = new Keys("a column's layout");
    private static final OptionalKey<Integer> START = KEYS.optional("start", Shapes.intFrom(0),
            "Fixed-width: the offset from 0. By default, where the column before ends.");
    private static final OptionalKey<Integer> WIDTH = KEYS.optional("width", Shapes.intFrom(1),
            "Fixed-width: how long the field is.");
    private static final OptionalKey<Integer> END = KEYS.optional("end", Shapes.intFrom(1),
            "Fixed-width: the offset just past the field, in place of `width`.");
    private static final OptionalKey<Justify> JUSTIFY = KEYS.optional("justify", Shapes.oneOf(Justify.class),
            "Fixed-width: the side that the value is on. By default `right` for numbers, else `left`.");
    private static final Key<Character> PAD = KEYS.withDefault("pad", Characters.ascii("pad"), ' ',
            "Fixed-width: what fills the rest of the field.");
    private static final Key<Truncation> TRUNCATION = KEYS.withDefault("truncation", Shapes.oneOf(Truncation.class),
            Truncation.ERROR, "Fixed-width: what happens to a value that is too long to write.");
    private static final OptionalKey<Digits> DIGITS = KEYS.optional("digits", Shapes.oneOf(Digits.class),
            "Fixed-width: a mainframe number, with an overpunched sign or two digits to a byte.");
    private static final OptionalKey<Integer> IMPLIED_PLACES = KEYS.optional("implied_places",
            Shapes.intBetween(0, DecimalValue.MAX_SCALE),
            "Fixed-width: how many of a number's digits follow a point that the file leaves out.");

    static FixedPosition read(Fields fields, UsedFeatures uses) {
        uses.note(Feature.LAYOUT, START, WIDTH, END, JUSTIFY, PAD, TRUNCATION, DIGITS, IMPLIED_PLACES);
        return new FixedPosition(fields.find(START).orElse(null), fields.find(WIDTH).orElse(null),
                fields.find(END).orElse(null), fields.get(JUSTIFY).orElse(null), fields.spanned(PAD),
                fields.get(TRUNCATION), fields.find(DIGITS).orElse(null), fields.find(IMPLIED_PLACES).orElse(null),
                fields.isBroken(WIDTH) || fields.isBroken(END));
    }

    /** The side that a value is on. */
    public enum Justify {
        LEFT,
        RIGHT
    }

    /** How a mainframe stores a number. */
    public enum Digits {
        /** A character for each digit, of which the last also holds the sign. */
        ZONED,
        /** COBOL's {@code COMP-3}: half a byte for each digit, and a last half for the sign. */
        PACKED
    }

    /** What happens to a value that is too long to write. */
    public enum Truncation {
        ERROR,
        WARN,
        SILENT
    }
}
