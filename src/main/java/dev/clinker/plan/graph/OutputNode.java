package dev.clinker.plan.graph;

import dev.clinker.cxl.check.Reads;
import dev.clinker.diagnostic.Span;
import dev.clinker.format.WritePlan;
import dev.clinker.plan.path.PathTemplate;
import dev.clinker.plan.path.SplitNaming;
import dev.clinker.record.Schema;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes downloads.
 *
 * @param format its name in the pipeline, such as {@code csv}
 * @param carriers whose carried fields the incoming rows may have
 * @param order by incoming columns; none for input order
 * @param limit how many of the first rows in that order it keeps
 * @param path if it is per input file, every row comes from a file of {@code perFileSource}
 */
public record OutputNode(
        String name,
        Span span,
        Port input,
        String format,
        OutputKind kind,
        WritePlan writePlan,
        boolean includeHeader,
        WrittenFields fields,
        Carriers carriers,
        List<SortField> order,
        PathTemplate path,
        @Nullable String perFileSource,
        @Nullable Split split,
        OptionalLong limit,
        IfExists ifExists) implements PlanNode {

    public OutputNode {
        order = List.copyOf(order);
    }

    @Override
    public String type() {
        return "output";
    }

    @Override
    public List<Port> inputs() {
        return Stream.concat(Stream.of(input), kind.furtherInputs().stream()).toList();
    }

    @Override
    public List<Port> originsFrom() {
        return List.of(input);
    }

    @Override
    public Stream<Reads> reads() {
        return kind.reads();
    }

    @Override
    public Schema schema() {
        return fields.schema();
    }

    @Override
    public List<String> ports() {
        return List.of();
    }

    /** Whether it answers a source's messages, which it does last of all, and only in a job that succeeds. */
    public boolean acknowledges() {
        return kind instanceof Acknowledging;
    }

    public Download download() {
        return new Download(name, path.text(), split != null || path.isPerInputFile() || !path.columns().isEmpty());
    }

    /** Whether carried fields become further columns, which must all be known before the first row is written. */
    public boolean widensHeader() {
        return writePlan.needsFixedColumns() && fields.carried().follow();
    }

    /**
     * What the command line does about a file that is already at an output's path. A server's job has files of its own.
     *
     * @param suffixWidth the least number of digits of a suffix
     */
    public record IfExists(Action action, int suffixWidth) {
        public static final IfExists OVERWRITE = new IfExists(Action.OVERWRITE, 0);

        public enum Action {
            OVERWRITE,
            ERROR,
            UNIQUE_SUFFIX
        }
    }

    /**
     * How an output is cut into several files.
     *
     * @param maxRecords {@link Long#MAX_VALUE} if there is no such bound; likewise {@code maxBytes}
     * @param groupKey the value whose runs stay in one file
     */
    public record Split(
            long maxRecords,
            long maxBytes,
            @Nullable IncomingField groupKey,
            OversizeGroup oversizeGroup,
            SplitNaming naming,
            boolean repeatHeader) {

        /** What happens when a full file takes a record to keep a group together. */
        public enum OversizeGroup {
            WARN,
            ERROR,
            ALLOW
        }
    }

    /**
     * What an output makes of an incoming row.
     *
     * @param schema the written columns, under their written names
     * @param fields where each of those columns takes its value
     */
    public record WrittenFields(Schema schema, List<IncomingField> fields, CarriedFields carried) {

        public WrittenFields {
            fields = List.copyOf(fields);
        }

        /** The same, with further names that deserve a warning if no record carries them. */
        public WrittenFields expecting(List<CarriedFields.Expected> further) {
            return new WrittenFields(schema, fields,
                    new CarriedFields(carried.unnamed(), carried.exclusions(), carried.withheld(), carried.taken(),
                            Stream.concat(carried.expected().stream(), further.stream()).toList()));
        }
    }
}
