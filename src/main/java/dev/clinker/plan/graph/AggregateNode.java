package dev.clinker.plan.graph;

import dev.clinker.cxl.Aggregation;
import dev.clinker.cxl.check.Reads;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.Column;
import dev.clinker.record.Schema;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one row for each group of its input's rows.
 *
 * @param keys where the columns of {@code group_by} are in the input
 * @param keyColumns those columns
 * @param eventTime where the input has its {@link SourceNode#EVENT_TIME}; meaningful only with a window
 */
public record AggregateNode(
        String name,
        Span span,
        Port input,
        List<Integer> keys,
        Schema keyColumns,
        Aggregation program,
        Scope scope,
        @Nullable TimeWindow window,
        int eventTime,
        AggregateMarks marks) implements PlanNode {

    /** Which records can share a group. */
    public enum Scope {
        ALL,
        DOCUMENT
    }

    public AggregateNode {
        keys = List.copyOf(keys);
    }

    /** Whether all records form a single group, which then exists even if there are none. */
    public boolean isOneGroup() {
        return keys.isEmpty() && scope == Scope.ALL && window == null;
    }

    @Override
    public String type() {
        return "aggregate";
    }

    @Override
    public List<Port> inputs() {
        return List.of(input);
    }

    @Override
    public Schema schema() {
        return program.output().followedBy(marks.columns());
    }

    @Override
    public boolean makesRecords() {
        return true;
    }

    @Override
    public List<Port> originsFrom() {
        return List.of();
    }

    @Override
    public Stream<Reads> reads() {
        return Stream.of(program.reads());
    }

    /**
     * The {@link HiddenColumns} that follow an aggregate's own columns: those that it keeps, and then any that it
     * makes.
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

        /**
         * Where the input has the groups that end here: no row falls with them, so it must count none that has failed.
         */
        public int[] ended(Schema input) {
            return IntStream.of(HiddenColumns.groups(input)).filter(mark -> !kept.contains(mark)).toArray();
        }
    }
}
