package dev.clinker.format.fixed;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.FixedPosition;
import dev.clinker.format.schema.FixedPosition.Justify;
import dev.clinker.record.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * Where the fields of one type of record are.
 *
 * @param fields in declared order
 * @param length of the record, in positions
 */
record RecordLayout(List<Field> fields, int length) {
    /** The last position that a layout may reach. */
    static final int LONGEST = 1_000_000;

    /**
     * A column with a mistake gets no width, so that the others keep their numbers.
     *
     * @param countsBytes whether positions are the file's own bytes
     */
    static RecordLayout of(List<DeclaredColumn> columns, boolean countsBytes, Diagnostics diagnostics) {
        List<Field> fields = new ArrayList<>();
        int length = 0;
        for (DeclaredColumn column : columns) {
            Field field = place(column, fields.isEmpty() ? 0 : fields.getLast().end(), diagnostics);
            checkPad(field, diagnostics);
            checkDigits(field, countsBytes, diagnostics);
            checkImpliedPlaces(field, diagnostics);
            fields.add(field);
            length = Math.max(length, field.end());
        }
        return new RecordLayout(List.copyOf(fields), length);
    }

    boolean hasPacked() {
        return fields.stream().anyMatch(Field::isPacked);
    }

    /** Refuses text that shares bytes with a packed number, which is not text. */
    RecordLayout forReading(Diagnostics diagnostics) {
        BitSet packed = new BitSet();
        fields.stream().filter(Field::isPacked).forEach(field -> packed.set(field.start(), field.end()));
        for (Field field : fields) {
            int shared = packed.nextSetBit(field.start());
            if (!field.isPacked() && shared >= 0 && shared < field.end()) {
                diagnostics.error(Code.CONFLICT, field.column().span(), "column `" + field.name() + "` is text, but "
                        + "position " + shared + " belongs to a column with `digits: packed`");
            }
        }
        return this;
    }

    RecordLayout atLeast(int positions) {
        return new RecordLayout(fields, Math.max(length, positions));
    }

    /** The fields from left to right. Refuses those that overlap. */
    RecordLayout forWriting(Diagnostics diagnostics) {
        List<Field> ordered = fields.stream()
                .filter(field -> field.width() > 0)
                .sorted(Comparator.comparingInt(Field::start))
                .toList();
        for (int i = 1; i < ordered.size(); i++) {
            Field before = ordered.get(i - 1);
            Field field = ordered.get(i);
            if (field.start() < before.end()) {
                diagnostics.error(Code.CONFLICT, field.column().span(), "column `" + field.name() + "` starts at "
                        + field.start() + ", inside `" + before.name() + "`, which ends at " + before.end())
                        .related("the other column", before.column().span());
            }
        }
        return new RecordLayout(ordered, length);
    }

    private static Field place(DeclaredColumn column, int previousEnd, Diagnostics diagnostics) {
        FixedPosition layout = column.layout();
        int start = layout.start() == null ? previousEnd : layout.start().value();
        long end = end(column, start, diagnostics);
        if (end > LONGEST) {
            diagnostics.error(Code.TOO_LARGE, column.span(), "column `" + column.name() + "` ends at " + end
                    + "; `start`, `width` and `end` may reach " + LONGEST + " at most");
            start = previousEnd;
            end = previousEnd;
        }
        boolean onRight = layout.justify() == null ? Field.holdsNumber(column) : layout.justify() == Justify.RIGHT;
        return new Field(column, start, (int) end, onRight, (byte) layout.pad().value().charValue());
    }

    private static long end(DeclaredColumn column, int start, Diagnostics diagnostics) {
        Spanned<Integer> width = column.layout().width();
        Spanned<Integer> end = column.layout().end();
        String subject = "column `" + column.name() + "`";
        if (width != null) {
            if (end != null) {
                diagnostics.error(Code.CONFLICT, end.span(), subject + " has both `width` and `end`").help("keep one");
            }
            return (long) start + width.value();
        }
        if (end == null && !column.layout().broken()) {
            diagnostics.error(Code.CONFLICT, column.span(), subject + " needs a `width` or an `end`");
        } else if (end != null && end.value() <= start) {
            diagnostics.error(Code.INVALID_VALUE, end.span(), subject + " has its `end` at " + end.value()
                    + ", which is not past its `start` at " + start).help("`end` is the position after the field");
        }
        return end == null ? start : Math.max(start, end.value());
    }

    private static void checkDigits(Field field, boolean countsBytes, Diagnostics diagnostics) {
        Spanned<FixedPosition.Digits> digits = field.column().layout().digits();
        if (digits == null || field.column().type().kind() == Kind.ERROR) {
            return;
        }
        String subject = "`digits` on column `" + field.name() + "`";
        if (!field.isNumber()) {
            diagnostics.error(Code.CONFLICT, digits.span(), subject + " is only for a single number")
                    .help("declare the column as `int` or `decimal`");
        } else if (!field.onRight() || (field.pad() != ' ' && field.pad() != '0')) {
            diagnostics.error(Code.CONFLICT, digits.span(), subject + " fills the field with zeros from the left")
                    .help("remove `justify` and `pad`");
        } else if (field.isPacked() && !countsBytes) {
            diagnostics.error(Code.CONFLICT, digits.span(), "column `" + field.name() + "` is `packed`, so positions "
                    + "must count bytes").help("in `options`, write `unit: bytes`; UTF-16 and UTF-32 cannot have it");
        }
    }

    private static void checkImpliedPlaces(Field field, Diagnostics diagnostics) {
        Spanned<Integer> places = field.column().layout().impliedPlaces();
        Kind kind = field.column().type().kind();
        if (places != null && kind != Kind.ERROR && (!field.isNumber() || (kind == Kind.INT && places.value() > 0))) {
            diagnostics.error(Code.CONFLICT, places.span(), "`implied_places` on column `" + field.name()
                    + "` is only for a single number with a fraction").help("declare the column as `decimal`");
        }
    }

    private static void checkPad(Field field, Diagnostics diagnostics) {
        boolean changesValue = field.onRight() ? field.pad() == '-' : field.padsWithDigit();
        if (field.isNumber() && changesValue) {
            Spanned<Character> pad = field.column().layout().pad();
            diagnostics.error(Code.CONFLICT, pad.span(), "the `pad` `" + pad.value() + "` on column `" + field.name()
                    + "` could not be told from its number under `justify: " + (field.onRight() ? "right`" : "left`"))
                    .help("pad with spaces, or with zeros under `justify: right`");
        }
    }
}
