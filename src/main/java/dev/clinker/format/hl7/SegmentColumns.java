package dev.clinker.format.hl7;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.segment.Elements;
import dev.clinker.format.edi.segment.Leaf;
import dev.clinker.format.edi.segment.PositionNames;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.write.FieldSlot;
import dev.clinker.format.edi.write.ItemText;
import dev.clinker.format.edi.write.RowFields;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** Where the fields of a row go in a segment. */
final class SegmentColumns {
    private static final String ID = "seg_id";
    private static final Set<String> LEADING = Set.of(ID, "set_ref", "set_type");

    private final int idIndex;
    /** In the order in which they are written. */
    private final List<FieldSlot> slots;
    private final BitSet splitPositions = new BitSet();

    /** @throws BadFile if a name has no place of its own */
    SegmentColumns(List<String> names) {
        idIndex = names.indexOf(ID);
        slots = FieldSlot.of(names, PositionNames.FIELDS);
        slots.stream().filter(slot -> !slot.whole()).forEach(slot -> splitPositions.set(slot.place().position()));
    }

    static boolean takes(String name) {
        return LEADING.contains(name) || FieldSlot.exists(name, PositionNames.FIELDS);
    }

    String id(Row row) {
        Value id = RowFields.get(row, idIndex);
        if (id instanceof NullValue) {
            throw new BadFile("a row has no `" + ID + "`, so it cannot become a segment").inRow();
        }
        if (!(id instanceof StringValue text) || !FramingIds.isWellFormed(text.toString())) {
            throw new BadFile("the `" + ID + "` " + ValueText.quote(id) + " is not three capitals or digits").inRow();
        }
        return text.toString();
    }

    /** The text at the start of a position, with nothing escaped; empty if there is none. */
    String textAt(int position, Row row, String id) {
        Leaf start = Leaf.first(position);
        for (FieldSlot slot : slots) {
            if (slot.place().equals(start)) {
                return ItemText.of(slot.in(row), '.', id);
            }
        }
        return "";
    }

    /**
     * Adds the row's fields from a position on.
     *
     * @param zoned whether MSH-7 names a zone other than UTC, which a date_time must then contradict
     */
    void fill(SegmentBuilder segment, int firstPosition, Row row, String id, boolean zoned) {
        for (FieldSlot slot : slots) {
            int position = slot.place().position();
            Value value = position < firstPosition ? Value.NULL : slot.in(row);
            String text = ItemText.of(value, '.', id);
            if (zoned && value instanceof DateTimeValue) {
                text += "+0000";
            }
            if (slot.whole()) {
                segment.field(position, text);
            } else {
                segment.leaf(slot.place(), text);
            }
        }
    }

    /** Adds what {@link #fill} would for a row that has all of a segment that was read, and that nothing changed. */
    void fillAsRead(SegmentBuilder segment, int firstPosition, Segment read) {
        Elements fields = new Elements(read);
        for (boolean more = fields.seek(firstPosition); more; more = fields.next()) {
            if (splitPositions.get(fields.number())) {
                Leaf.forEach(read, fields, (leaf, text) -> segment.leaf(leaf, text.toString()));
            } else if (fields.value() instanceof StringValue text) {
                segment.field(fields.number(), text.toString());
            }
        }
    }
}
