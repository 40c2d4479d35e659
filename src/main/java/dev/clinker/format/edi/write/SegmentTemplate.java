package dev.clinker.format.edi.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.OutputBlocks;
import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.Repetitions;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.Kind;
import dev.clinker.record.Value;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One segment of a block: which value goes where in it, and the segments that are anchored on it. Immutable. */
public final class SegmentTemplate {
    private final String id;
    private final byte[] tag;
    private final OutputBlocks.Item whole;
    private final Repetition[] repetitions;
    private final boolean always;
    private final Cell[] fromRows;
    /** Tuned: all its cells in order, if none can move because of an array or a filter on repetitions. */
    private final Placed @Nullable [] placed;
    private final SegmentTemplate[] anchored;

    /** Takes the items of a segment that are not empty, in their order. */
    public interface Sink {
        /** Whether the segment can hold repetitions. */
        boolean repeats();

        void put(int element, int repetition, int component, int subcomponent, Value value, OutputBlocks.Item item);
    }

    /** A sink for whole segments. */
    public interface Speller extends Sink {
        void start(SegmentTemplate segment);

        void end();
    }

    /**
     * One place and what fills it.
     *
     * @param index of the block's value; -1 for that of a filter, which is {@code fixed}
     */
    record Cell(Position at, int index, Value fixed, OutputBlocks.Item item) {

        Value in(Value[] values) {
            return index < 0 ? fixed : values[index];
        }

        int component() {
            return Math.max(1, at.component());
        }

        int subcomponent() {
            return Math.max(1, at.subcomponent());
        }

        boolean mayMove() {
            Kind kind = item.type().kind();
            return at.repetitions() instanceof Repetitions.Where || kind == Kind.ARRAY || kind == Kind.ANY;
        }

        /** A path that names no repetition fills the first. */
        Repetitions repetition() {
            return at.repetitions() instanceof Repetitions.All ? new Repetitions.Nth(1) : at.repetitions();
        }
    }

    /**
     * The cells of one repetition of an element, or of several if a value is an array.
     *
     * @param number 0 for one that a filter makes, which follows those before it
     */
    private record Repetition(int element, int number, boolean takesArrays, Cell[] cells, Cell[] fromRows) {}

    /** A cell whose place is known with the plan. */
    private record Placed(int element, int repetition, int component, int subcomponent, Cell cell) {}

    /** @param whole stands for the segment in a failure that no one path has caused */
    SegmentTemplate(String id, OutputBlocks.Item whole, List<Cell> cells, boolean always,
            List<SegmentTemplate> anchored) {
        this.id = id;
        this.tag = id.getBytes(UTF_8);
        this.whole = whole;
        this.repetitions = cells.stream()
                .collect(Collectors.groupingBy(cell -> cell.at().element(), TreeMap::new, Collectors.toList()))
                .values().stream()
                .flatMap(SegmentTemplate::repetitionsOf)
                .toArray(Repetition[]::new);
        this.placed = cells.stream().anyMatch(Cell::mayMove)
                ? null
                : Stream.of(repetitions)
                        .flatMap(repetition -> Stream.of(repetition.cells).map(cell -> new Placed(repetition.element,
                                repetition.number, cell.component(), cell.subcomponent(), cell)))
                        .toArray(Placed[]::new);
        this.always = always;
        this.fromRows = fromRows(cells);
        this.anchored = anchored.toArray(SegmentTemplate[]::new);
    }

    public String id() {
        return id;
    }

    /** Its id in UTF-8. */
    byte[] tag() {
        return tag;
    }

    public OutputBlocks.Item whole() {
        return whole;
    }

    /** Whether no path names it. */
    public boolean isBlank() {
        return repetitions.length == 0;
    }

    /** What fills an element, or its parts. */
    public List<OutputBlocks.Item> itemsOf(int element) {
        return cells().filter(cell -> cell.at().element() == element).map(Cell::item).toList();
    }

    /** Whether a path names the whole element, rather than a part of it. */
    boolean setsWhole(int element) {
        return cells().anyMatch(cell -> cell.at().element() == element && cell.at().component() == 0);
    }

    /** Whether it has the block's value of this number. */
    public boolean takes(int index) {
        return cells().anyMatch(cell -> cell.index() == index);
    }

    /** Whether a path or a filter names a component. */
    public boolean namesParts() {
        return cells().anyMatch(cell -> cell.at().component() > 0);
    }

    /** Itself and all that is anchored on it. */
    public Stream<SegmentTemplate> withAnchored() {
        return Stream.concat(Stream.of(this), Stream.of(anchored).flatMap(SegmentTemplate::withAnchored));
    }

    /** Writes the segment, unless it is left out, and then those that are anchored on it. */
    public void write(Value[] values, Speller speller) {
        if (isWritten(values)) {
            speller.start(this);
            fill(values, speller);
            speller.end();
            writeAnchored(values, speller);
        }
    }

    public void writeAnchored(Value[] values, Speller speller) {
        for (SegmentTemplate next : anchored) {
            next.write(values, speller);
        }
    }

    void fill(Value[] values, Sink sink) {
        if (placed == null) {
            fillRepetitions(values, sink);
            return;
        }
        for (Placed next : placed) {
            Value value = next.cell.in(values);
            if (!OutputBlocks.isEmpty(value)) {
                sink.put(next.element, next.repetition, next.component, next.subcomponent, value, next.cell.item);
            }
        }
    }

    private void fillRepetitions(Value[] values, Sink sink) {
        int element = 0;
        int reached = 0;
        for (Repetition repetition : repetitions) {
            if (repetition.element != element) {
                element = repetition.element;
                reached = 0;
            }
            if (repetition.number > 0) {
                reached = repetition.number - 1;
            } else if (repetition.fromRows.length > 0 && !hasValue(repetition.fromRows, values)) {
                continue;
            }
            int count = countOf(repetition, values, sink);
            for (int item = 0; item < count; item++) {
                if (put(repetition, item, reached + 1, values, sink) || count > 1) {
                    reached++;
                }
            }
        }
    }

    private Stream<Cell> cells() {
        return Stream.of(repetitions).flatMap(repetition -> Stream.of(repetition.cells));
    }

    private boolean isWritten(Value[] values) {
        if (always || hasValue(fromRows, values)) {
            return true;
        }
        for (SegmentTemplate next : anchored) {
            if (next.isWritten(values)) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasValue(Cell[] fromRows, Value[] values) {
        for (Cell cell : fromRows) {
            if (!OutputBlocks.isEmpty(values[cell.index])) {
                return true;
            }
        }
        return false;
    }

    /** Arrays in the parts of one element go side by side, and a single value goes with each of their items. */
    private static int countOf(Repetition repetition, Value[] values, Sink sink) {
        int count = 1;
        for (Cell cell : repetition.cells) {
            if (cell.in(values) instanceof ArrayValue array && !array.items().isEmpty()) {
                if (!sink.repeats()) {
                    throw cell.item.unwritable("it is an array, but this output has no repetitions; `join` its items");
                }
                if (!repetition.takesArrays) {
                    throw cell.item.unwritable("it is an array, but a path numbers the repetitions of its element");
                }
                count = Math.max(count, array.items().size());
            }
        }
        return count;
    }

    /** Says whether anything was put. */
    private static boolean put(Repetition repetition, int item, int number, Value[] values, Sink sink) {
        boolean any = false;
        for (Cell cell : repetition.cells) {
            Value value = cell.in(values);
            if (value instanceof ArrayValue array) {
                value = item < array.items().size() ? array.items().get(item) : Value.NULL;
            }
            if (!OutputBlocks.isEmpty(value)) {
                sink.put(repetition.element, number, cell.component(), cell.subcomponent(), value, cell.item);
                any = true;
            }
        }
        return any;
    }

    private static Stream<Repetition> repetitionsOf(List<Cell> ofElement) {
        boolean numbered = ofElement.stream().anyMatch(cell -> cell.at().repetitions() instanceof Repetitions.Nth);
        Comparator<Cell> order = Comparator.<Cell>comparingInt(cell -> cell.at().component())
                .thenComparingInt(cell -> cell.at().subcomponent());
        return ofElement.stream()
                .collect(Collectors.groupingBy(Cell::repetition, LinkedHashMap::new, Collectors.toList()))
                .values().stream()
                .map(cells -> {
                    int number = cells.getFirst().repetition() instanceof Repetitions.Nth nth ? nth.number() : 0;
                    return new Repetition(cells.getFirst().at().element(), number, number == 0 || !numbered,
                            cells.stream().sorted(order).toArray(Cell[]::new), fromRows(cells));
                })
                .sorted(Comparator.comparingInt(each -> each.number == 0 ? Integer.MAX_VALUE : each.number));
    }

    private static Cell[] fromRows(List<Cell> cells) {
        return cells.stream().filter(cell -> cell.index() >= 0 && cell.item().readsRows()).toArray(Cell[]::new);
    }
}
