package dev.clinker.format.edi.write;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.segment.Leaf;
import dev.clinker.format.edi.segment.PositionNames;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Where one field of a row goes in its segment.
 *
 * @param index for {@link RowFields#get}
 * @param whole whether it is an element as structured text, which starts at {@code place}; otherwise it is plain data
 */
public record FieldSlot(int index, Leaf place, boolean whole) {

    /** Whether the name is that of a position, or of a part of one. */
    public static boolean exists(String name, PositionNames positions) {
        return positions.position(name) > 0 || Leaf.named(name, positions).isPresent();
    }

    /**
     * Those of the names that have one, in the order in which they are written.
     *
     * @throws BadFile if two of them {@link #overlap}
     */
    public static List<FieldSlot> of(List<String> names, PositionNames positions) {
        overlap(names, positions).ifPresent(problem -> {
            throw new BadFile(problem);
        });
        return sorted(names, positions);
    }

    /** What is wrong, if two of the names lead to the same part. */
    public static Optional<String> overlap(List<String> names, PositionNames positions) {
        List<FieldSlot> slots = sorted(names, positions);
        for (int i = 1; i < slots.size(); i++) {
            FieldSlot first = slots.get(i - 1);
            FieldSlot second = slots.get(i);
            if (first.place.equals(second.place)
                    || (first.whole && first.place.position() == second.place.position())) {
                return Optional.of("the columns `" + names.get(first.index) + "` and `" + names.get(second.index)
                        + "` give the same part of a segment; `exclude` one of them");
            }
        }
        return Optional.empty();
    }

    public Value in(Row row) {
        return RowFields.get(row, index);
    }

    private static List<FieldSlot> sorted(List<String> names, PositionNames positions) {
        List<FieldSlot> slots = new ArrayList<>();
        for (int index = 0; index < names.size(); index++) {
            int position = positions.position(names.get(index));
            Optional<Leaf> place = position > 0
                    ? Optional.of(Leaf.first(position))
                    : Leaf.named(names.get(index), positions);
            if (place.isPresent()) {
                slots.add(new FieldSlot(index, place.get(), position > 0));
            }
        }
        slots.sort(Comparator.comparing(FieldSlot::place, Leaf.ORDER));
        return slots;
    }
}
