package dev.clinker.plan.graph;

import dev.clinker.diagnostic.Span;
import dev.clinker.format.ReadPlan;
import dev.clinker.record.Column;
import dev.clinker.record.Schema;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads uploads.
 *
 * @param format its name in the pipeline, such as {@code csv}
 * @param watermark the position of the column that gives the event time
 */
public record SourceNode(String name, Span span, String format, FileChoice files, ReadPlan readPlan,
        @Nullable DeclaredOrder order, SourceGroups groups, OptionalInt watermark)
        implements
            PlanNode {

    /** The last hidden column, which holds the {@code watermark} column as it was read. */
    public static final String EVENT_TIME = "$event_time";

    /** The written one, or else the one that picks by this node's name. */
    public FileMatcher matcher() {
        return Objects.requireNonNullElseGet(files.matcher(), () -> new FileMatcher.ByStem(name));
    }

    @Override
    public String type() {
        return "source";
    }

    @Override
    public List<Port> inputs() {
        return List.of();
    }

    @Override
    public Schema schema() {
        Schema read = readPlan.schema().followedBy(groups.marks());
        if (watermark.isEmpty()) {
            return read;
        }
        Column eventTime = Column.hidden(EVENT_TIME, read.column(watermark.getAsInt()).type());
        return new Schema(Stream.concat(read.columns().stream(), Stream.of(eventTime)).toList());
    }

    /**
     * The order that each file of a source is said to be in.
     *
     * @param enforced whether a file out of order fails the job, instead of being sorted
     */
    public record DeclaredOrder(List<SortField> fields, boolean enforced) {

        public DeclaredOrder {
            fields = List.copyOf(fields);
        }
    }
}
