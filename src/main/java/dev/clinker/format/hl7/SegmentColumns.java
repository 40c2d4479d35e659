package dev.clinker.format.hl7;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.segment.PositionNames;
import dev.clinker.format.edi.write.ItemText;
import dev.clinker.format.edi.write.RowFields;
import dev.clinker.record.NullValue;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Where the fields of a row go in a segment. */
final class SegmentColumns {
    private static final String ID = "seg_id";
    private static final Set<String> LEADING = Set.of(ID, "set_ref", "set_type");

    private final int idIndex;
    /** In the order in which they are written. */
    private final List<Slot> slots;

    /** @throws BadFile if a name has no place of its own */
    SegmentColumns(List<String> names) {
        overlap(names).ifPresent(problem -> {
            throw new BadFile(problem);
        });
        idIndex = names.indexOf(ID);
        slots = slots(names);
    }

    /** @param whole whether it is a field as structured text, which starts at {@code place} */
    private record Slot(int index, Leaf place, boolean whole) {}

    static boolean takes(String name) {
        return LEADING.contains(name) || PositionNames.FIELDS.position(name) > 0 || Leaf.named(name).isPresent();
    }

    /** What is wrong, if two of the names lead to the same part. */
    static Optional<String> overlap(List<String> names) {
        List<Slot> slots = slots(names);
        for (int i = 1; i < slots.size(); i++) {
            Slot first = slots.get(i - 1);
            Slot second = slots.get(i);
            if (first.place().equals(second.place())
                    || (first.whole() && first.place().position() == second.place().position())) {
                return Optional.of("the columns `" + names.get(first.index()) + "` and `" + names.get(second.index())
                        + "` give the same part of a segment; `exclude` one of them");
            }
        }
        return Optional.empty();
    }

    String id(Row row) {
        Value id = RowFields.get(row, idIndex);
        if (id instanceof NullValue) {
            throw new BadFile("a row has no `" + ID + "`, so it cannot become a segment").inRow();
        }
        if (!(id instanceof StringValue text) || !Ids.isWellFormed(text.toString())) {
            throw new BadFile("the `" + ID + "` " + ValueText.quote(id) + " is not three capitals or digits").inRow();
        }
        return text.toString();
    }

    /** The text at the start of a position, with nothing escaped; empty if there is none. */
    String textAt(int position, Row row, String id) {
        Leaf start = Leaf.first(position);
        for (Slot slot : slots) {
            if (slot.place().equals(start)) {
                return ItemText.of(RowFields.get(row, slot.index()), '.', id);
            }
        }
        return "";
    }

    /** Adds the row's fields from a position on. */
    void fill(SegmentText segment, int firstPosition, Row row, String id) {
        for (Slot slot : slots) {
            int position = slot.place().position();
            String text = position < firstPosition ? "" : ItemText.of(RowFields.get(row, slot.index()), '.', id);
            if (slot.whole()) {
                segment.field(position, text);
            } else {
                segment.leaf(slot.place(), text);
            }
        }
    }

    private static List<Slot> slots(List<String> names) {
        List<Slot> slots = new ArrayList<>();
        for (int index = 0; index < names.size(); index++) {
            int position = PositionNames.FIELDS.position(names.get(index));
            Optional<Leaf> place = position > 0 ? Optional.of(Leaf.first(position)) : Leaf.named(names.get(index));
            if (place.isPresent()) {
                slots.add(new Slot(index, place.get(), position > 0));
            }
        }
        slots.sort(Comparator.comparing(Slot::place, Leaf.ORDER));
        return slots;
    }
}
