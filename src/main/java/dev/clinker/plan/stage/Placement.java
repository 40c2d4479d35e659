package dev.clinker.plan.stage;

import dev.clinker.cxl.Program;
import dev.clinker.cxl.check.AggregateCall;
import dev.clinker.format.ParallelWritePlan;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.CullNode;
import dev.clinker.plan.graph.EnvelopeNode;
import dev.clinker.plan.graph.Grouping;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.plan.graph.LookupNode;
import dev.clinker.plan.graph.MergeNode;
import dev.clinker.plan.graph.OutputKind;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.ReshapeNode;
import dev.clinker.plan.graph.RouteNode;
import dev.clinker.plan.graph.SortField;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.graph.TimeWindow;
import dev.clinker.plan.graph.TransformNode;
import dev.clinker.record.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a cluster shares out the work of a node, as far as the plan settles that.
 *
 * @param reason for explain; it finishes a sentence that starts "on the cluster, "
 */
public record Placement(Mode mode, String reason) {
    private static final String DOUBTFUL_ORDER = "only the data tells whether its sort keys can be compared";

    /** Where a node's rows are worked on. */
    public enum Mode {
        /** In the task that has them. */
        IN_PLACE,
        /** In the task that gets all rows with their key. */
        BY_KEY,
        /** In place if the other inputs turn out small enough to broadcast, and else by key. */
        JOIN,
        ONE_TASK,
        SERVER
    }

    /** Why the whole plan must run on one machine, if it must. */
    public static Optional<String> whyLocal(List<SourceNode> sources) {
        return sources.stream()
                .filter(source -> !source.groups().marks().isEmpty())
                .findFirst()
                .map(source -> "the records of `%s` fail together, by %s".formatted(source.name(),
                        source.groups().isKeyed()
                                ? "`correlation_key`"
                                : source.groups().granularity().name().toLowerCase(Locale.ROOT)));
    }

    public static Placement of(PlanNode node) {
        return switch (node) {
            case SourceNode source -> inPlace(splitsFiles(source)
                    ? "tasks share each file that can be split, and one task reads each of the others"
                    : "one task reads each file");
            case TransformNode transform -> of(transform);
            case RouteNode route -> inPlace("rows stay in their task");
            case MergeNode merge -> inPlace("rows stay in their task");
            case LookupNode lookup -> inPlace("rows stay in their task");
            case AggregateNode aggregate -> of(aggregate);
            case ReshapeNode reshape -> of(reshape.grouping());
            case CullNode cull -> of(cull.grouping());
            case EnvelopeNode envelope -> oneTask("frames are made in order");
            case CombineNode combine -> of(combine);
            case CheckNode check -> of(check);
            case OutputNode output -> of(output);
        };
    }

    public static Placement oneTask(String because) {
        return new Placement(Mode.ONE_TASK, "one task takes all rows, because " + because);
    }

    public static Placement onServer(String because) {
        return new Placement(Mode.SERVER, "the server takes all rows, because " + because);
    }

    public static boolean splitsFiles(SourceNode source) {
        return source.order() == null && source.readPlan().maySplit();
    }

    /** Whether the driver's records and one other input can be partitioned alike, by this step's equalities. */
    public static boolean isPartitionable(CombineNode combine, int step) {
        JoinStep join = combine.steps().get(step);
        return join.equalityCount() > 0 && combine.probesByDriver(step)
                && join.lookups().stream().noneMatch(JoinStep.Lookup::open)
                && !isDoubtful(combine.choice().pickBy()) && !isDoubtful(combine.choice().orderBy());
    }

    /** Whether one driver record's result depends on what the others have matched, which rules out a broadcast. */
    public static boolean sharesMatches(CombineNode combine) {
        return combine.rules().match() == CombineNode.Match.ONE_TO_ONE
                || combine.unmatched().stream().anyMatch(port -> port.input() != combine.driver());
    }

    /** A task would see only some of the kinds in such a column, and so could miss that they have no order. */
    public static boolean isDoubtful(List<SortField> order) {
        return order.stream().anyMatch(field -> field.column().kind() == Kind.ANY);
    }

    private static Placement inPlace(String reason) {
        return new Placement(Mode.IN_PLACE, reason);
    }

    private static Placement of(TransformNode transform) {
        Program program = transform.program();
        if (program.writesPipeline() || program.distinctFollowsState()) {
            return oneTask("it keeps state from record to record");
        }
        Grouping window = transform.window();
        if (program.distinctCount() + (window == null ? 0 : 1) > 1) {
            return oneTask("it groups by more than one key");
        }
        if (window != null) {
            return of(window);
        }
        return program.distinctCount() == 0
                ? inPlace("rows stay in their task")
                : new Placement(Mode.BY_KEY, "rows are shuffled by the key of `distinct`");
    }

    private static Placement of(Grouping grouping) {
        if (grouping.keys().isEmpty()) {
            return oneTask("they are one group");
        }
        return isDoubtful(grouping.order())
                ? oneTask(DOUBTFUL_ORDER)
                : new Placement(Mode.BY_KEY, "rows are shuffled by group");
    }

    private static Placement of(AggregateNode aggregate) {
        if (aggregate.window() instanceof TimeWindow.Session) {
            return oneTask("sessions are found in order");
        }
        return new Placement(Mode.BY_KEY, aggregate.isOneGroup() || aggregate.window() != null
                ? "each task totals its own rows, and one task merges the totals"
                : "each task totals its own rows, and the totals are shuffled by group");
    }

    private static Placement of(CombineNode combine) {
        if (combine.rules().maxOutputRows().isPresent()) {
            return oneTask("`max_output_rows` counts them in order");
        }
        boolean byKey = IntStream.range(0, combine.steps().size()).allMatch(step -> isPartitionable(combine, step));
        if (sharesMatches(combine)) {
            return byKey
                    ? new Placement(Mode.JOIN, "both inputs are shuffled by their equality keys")
                    : oneTask("no `==` between typed columns partitions them");
        }
        return new Placement(Mode.JOIN, "small inputs are broadcast; " + (byKey
                ? "large ones are shuffled by their equality keys, with the driver"
                : "a large one that has no `==` with typed columns of the driver sends all rows to one task"));
    }

    private static Placement of(CheckNode check) {
        boolean keepsValues = check.rules().stream()
                .flatMap(rule -> rule.test() instanceof CheckNode.Holds holds ? holds.clauses().stream() : Stream.of())
                .flatMap(clause -> clause.parts().stream())
                .flatMap(part -> part.totals().calls().stream())
                .anyMatch(AggregateCall::growsWithGroup);
        return keepsValues
                ? onServer("a total keeps every value")
                : new Placement(Mode.BY_KEY, "each task totals its own rows, and keys are shuffled");
    }

    private static Placement of(OutputNode output) {
        if (!(output.kind() instanceof OutputKind.Rows)) {
            return onServer("messages are made in order");
        }
        if (output.limit().isPresent()) {
            return isDoubtful(output.order())
                    ? onServer(DOUBTFUL_ORDER)
                    : new Placement(Mode.SERVER, "the server picks among the first rows of each task");
        }
        if (!(output.writePlan() instanceof ParallelWritePlan)) {
            return onServer("the bytes of each depend on those before it");
        }
        if (output.perFileSource() != null || (output.split() != null && output.split().groupKey() != null)) {
            return onServer("their values choose their files");
        }
        if (output.widensHeader() && !output.carriers().late().isEmpty()) {
            return onServer("any of them may widen the header");
        }
        if (isDoubtful(output.order())) {
            return onServer(DOUBTFUL_ORDER);
        }
        return inPlace((output.order().isEmpty() ? "tasks make the bytes" : "tasks sort ranges of the final bytes")
                + ", and the server joins the parts");
    }
}
