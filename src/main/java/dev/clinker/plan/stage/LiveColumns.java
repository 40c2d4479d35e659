package dev.clinker.plan.stage;

import dev.clinker.format.ReadContext;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.CullNode;
import dev.clinker.plan.graph.EnvelopeNode;
import dev.clinker.plan.graph.ErrorHandling;
import dev.clinker.plan.graph.Grouping;
import dev.clinker.plan.graph.IncomingField;
import dev.clinker.plan.graph.LookupNode;
import dev.clinker.plan.graph.MergeNode;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.OutputNode.Split;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.ReshapeNode;
import dev.clinker.plan.graph.RouteNode;
import dev.clinker.plan.graph.SortField;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.graph.TransformNode;
import dev.clinker.plan.graph.Validation;
import dev.clinker.record.Schema;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which columns of each stream something further down reads. The others are still checked, but need not be built,
 * copied or spilled. A reject shows its whole record, so every column is live unless a failure ends the job.
 */
public final class LiveColumns {
    private final Map<String, BitSet> ofOutputs = new HashMap<>();
    private final Map<Inlet, BitSet> ofInputs = new HashMap<>();
    /** The nodes whose rows' carried fields something may read. */
    private final Set<String> carrying = new HashSet<>();

    /** @param nodes each after those that it reads */
    public LiveColumns(List<PlanNode> nodes, ErrorHandling errors) {
        Map<String, PlanNode> byName = new HashMap<>();
        for (PlanNode node : nodes) {
            byName.put(node.name(), node);
            ofOutputs.put(node.name(), readByItself(node));
        }
        for (PlanNode node : nodes.reversed()) {
            for (int input = 0; input < node.inputs().size(); input++) {
                String above = node.inputs().get(input).node();
                Schema incoming = Objects.requireNonNull(byName.get(above)).schema(node.inputs().get(input).index());
                BitSet live = errors.strategy() == ErrorHandling.Strategy.FAIL_FAST
                        ? read(node, input, incoming)
                        : all(incoming);
                IntStream.range(0, incoming.size()).filter(at -> incoming.column(at).hidden()).forEach(live::set);
                ofInputs.put(new Inlet(node.name(), input), live);
                output(above).or(live);
                if (errors.strategy() != ErrorHandling.Strategy.FAIL_FAST || readsCarried(node)) {
                    carrying.add(above);
                }
            }
        }
    }

    /** By position in the node's schema, or {@link ReadContext#CARRIED}. */
    public IntPredicate ofOutput(PlanNode node) {
        BitSet live = output(node.name());
        boolean carries = carrying.contains(node.name());
        return position -> position == ReadContext.CARRIED ? carries : live.get(position);
    }

    /** By position in the schema of what the input reads. */
    public IntPredicate ofInput(PlanNode node, int input) {
        return Objects.requireNonNull(ofInputs.get(new Inlet(node.name(), input)))::get;
    }

    private BitSet output(String node) {
        return Objects.requireNonNull(ofOutputs.get(node));
    }

    private boolean readsCarried(PlanNode node) {
        boolean readBelow = carrying.contains(node.name());
        return switch (node) {
            case AggregateNode aggregate -> false;
            case TransformNode transform -> readBelow || transform.program().distinctCount() > 0;
            case RouteNode route -> readBelow;
            case MergeNode merge -> readBelow;
            case CombineNode combine -> (readBelow && combine.rules().keepsDriver()) || combine.program() == null;
            case PlanNode other -> true;
        };
    }

    private static BitSet readByItself(PlanNode node) {
        boolean looksAtRows = node instanceof SourceNode source
                && (source.order() != null || source.schema().size() > source.readPlan().schema().size());
        return looksAtRows ? all(node.schema()) : new BitSet();
    }

    private BitSet read(PlanNode node, int input, Schema incoming) {
        BitSet below = output(node.name());
        IntStream positions = switch (node) {
            case TransformNode transform -> IntStream.concat(below.stream(), readBy(transform, incoming));
            case RouteNode route -> IntStream.concat(below.stream(), named(node, "", incoming));
            case MergeNode merge -> below.stream().map(merge.branches().get(input).positions()::get);
            case AggregateNode aggregate -> IntStream.concat(ints(aggregate.keys()), named(node, "", incoming));
            case CombineNode combine -> readBy(combine, input, incoming);
            case CheckNode check ->
                IntStream.concat(check.keyPositions(input), named(node, check.qualifier(input) + ".", incoming));
            case OutputNode output -> IntStream.concat(output.kind().columnsRead(input),
                    input == 0 ? IntStream.concat(readBy(output), named(node, "", incoming)) : IntStream.empty());
            case ReshapeNode reshape -> all(incoming).stream();
            case CullNode cull -> all(incoming).stream();
            case LookupNode lookup -> all(incoming).stream();
            case EnvelopeNode envelope -> all(incoming).stream();
            case SourceNode source -> IntStream.empty();
        };
        BitSet live = new BitSet();
        positions.filter(position -> position >= 0 && position < incoming.size()).forEach(live::set);
        return live;
    }

    private static IntStream readBy(TransformNode transform, Schema incoming) {
        IntStream.Builder positions = IntStream.builder();
        named(transform, "", incoming).forEach(positions);
        for (Validation validation : transform.validations()) {
            if (validation.check() instanceof Validation.NotEmpty notEmpty) {
                positions.add(notEmpty.position());
            }
            if (validation.field() != null) {
                positions.add(validation.field().position());
            }
        }
        Grouping window = transform.window();
        if (window != null) {
            window.keys().forEach(key -> positions.add(key.position()));
            sortedBy(window.order()).forEach(positions);
        }
        return positions.build();
    }

    private static IntStream readBy(CombineNode combine, int input, Schema incoming) {
        if (combine.portOf(input).isPresent()) {
            return all(incoming).stream();
        }
        if (input == combine.driver()) {
            BitSet read = all(incoming);
            combine.unreadOfDriver().forEach(read::clear);
            return read.stream();
        }
        IntStream kept = combine.steps().stream().filter(step -> step.input() == input)
                .flatMapToInt(step -> ints(step.kept()));
        return IntStream.concat(IntStream.concat(kept, sortedBy(combine.choice().pickBy())),
                named(combine, combine.qualifier(input) + ".", incoming));
    }

    private static IntStream readBy(OutputNode output) {
        Split split = output.split();
        Stream<IncomingField> fields = Stream.concat(output.fields().fields().stream(),
                Stream.ofNullable(split == null ? null : split.groupKey()));
        return IntStream.concat(sortedBy(output.order()),
                fields.mapToInt(field -> field instanceof IncomingField.At column ? column.position() : -1));
    }

    /** What the node's CXL reads of the input whose columns it names with this prefix. */
    private static IntStream named(PlanNode node, String prefix, Schema incoming) {
        return node.reads().flatMap(reads -> reads.columns().stream())
                .filter(name -> name.startsWith(prefix))
                .mapToInt(name -> incoming.indexOf(name.substring(prefix.length())));
    }

    private static IntStream sortedBy(List<SortField> order) {
        return order.stream().mapToInt(field -> field.column().position());
    }

    private static IntStream ints(List<Integer> positions) {
        return positions.stream().mapToInt(Integer::intValue);
    }

    private static BitSet all(Schema schema) {
        BitSet every = new BitSet();
        every.set(0, schema.size());
        return every;
    }
}
