package dev.clinker.engine.output;

import dev.clinker.batch.Batch;
import dev.clinker.batch.CarriedColumns;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.engine.flow.CarriedLayouts;
import dev.clinker.engine.flow.CarriedSubset;
import dev.clinker.engine.flow.LongRows;
import dev.clinker.plan.graph.IncomingField;
import dev.clinker.record.Carried;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Applies a {@link Projection} to the rows of one chunk. */
final class Projector {
    private static final int ABSENT = -1;

    private final Projection projection;
    private final int width;
    private final LongRows longRows;
    private final boolean repeats;
    private final CarriedLayouts<Layout> layouts = new CarriedLayouts<>(this::layoutFor);

    /**
     * @param sources for each written column, a position among the row's values and then its carried ones
     * @param unchanged whether that makes the very row that came in
     */
    private record Layout(int[] sources, CarriedSubset following, boolean unchanged) {}

    /** @param width how many values an incoming row has */
    Projector(Projection projection, int width, LongRows longRows) {
        this.projection = projection;
        this.width = width;
        this.longRows = longRows;
        this.repeats = Set.copyOf(projection.fields()).size() < projection.fields().size();
    }

    Row project(Row row) {
        Carried carried = row.carried();
        Layout layout = layouts.of(carried);
        if (layout.unchanged()) {
            return row;
        }
        int[] sources = layout.sources();
        Value[] values = new Value[sources.length];
        for (int i = 0; i < sources.length; i++) {
            int source = sources[i];
            if (source >= width) {
                values[i] = carried.values()[source - width];
            } else {
                Row.store(values, i, source == ABSENT ? Value.NULL : row.get(source));
            }
        }
        if (repeats) {
            longRows.check(values);
        }
        return new Row(values, layout.following().of(carried), row.origin());
    }

    /** The same for a batch; null if its rows must be taken one by one. */
    @Nullable
    Batch project(Batch batch) {
        if (batch.isMadeOfRows() || !(batch.carried() instanceof CarriedColumns.Uniform carried)) {
            return null;
        }
        Layout layout = layouts.of(carried.names());
        Vector[] columns = new Vector[layout.sources().length];
        for (int i = 0; i < columns.length; i++) {
            int source = layout.sources()[i];
            if (source >= width) {
                columns[i] = carried.vectors()[source - width];
            } else {
                columns[i] = source == ABSENT ? Vector.NULLS : batch.column(source);
            }
        }
        Deferred tooLong = new Deferred(batch.size());
        if (repeats) {
            longRows.deferLong(columns, IntStream.range(0, columns.length).toArray(), Selection.all(batch.size()),
                    tooLong);
        }
        return tooLong.isEmpty() ? batch.with(columns, layout.following().of(carried)) : null;
    }

    private Layout layoutFor(List<String> carried) {
        Map<String, Integer> positions = new HashMap<>();
        for (int i = 0; i < carried.size(); i++) {
            positions.put(carried.get(i), width + i);
        }
        int[] sources = projection.fields().stream()
                .mapToInt(field -> switch (field) {
                    case IncomingField.At column -> column.position();
                    case IncomingField.Named named -> positions.getOrDefault(named.name(), ABSENT);
                })
                .toArray();
        boolean unchanged = sources.length == width
                && IntStream.range(0, width).allMatch(i -> sources[i] == i)
                && carried.stream().allMatch(projection.follows());
        return new Layout(sources, new CarriedSubset(carried, projection.follows()), unchanged);
    }
}
