package dev.clinker.plan.graph;

import dev.clinker.record.Column;
import dev.clinker.record.Schema;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The {@link HiddenColumns} that follow an aggregate's own columns: those that it keeps, and then any that it makes.
 *
 * @param kept where the input has the marks that a row takes from its first record
 * @param linked whether the rows fall with the groups of the records that they sum
 * @param alone whether each row is instead a group by itself, whose mark follows those that it keeps
 * @param numbered whether they end with {@link HiddenColumns#rowNumberOf their number}
 */
public record AggregateMarks(List<Column> columns, List<Integer> kept, boolean linked, boolean alone,
        boolean numbered) {

    public AggregateMarks {
        columns = List.copyOf(columns);
        kept = List.copyOf(kept);
    }

    /** Where the input has the groups that end here: no row falls with them, so it must count none that has failed. */
    public int[] ended(Schema input) {
        return IntStream.of(HiddenColumns.groups(input)).filter(mark -> !kept.contains(mark)).toArray();
    }
}
