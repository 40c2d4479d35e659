package dev.clinker.plan.explain;

import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.Carrying;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.graph.Acknowledging;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.Building;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.CullNode;
import dev.clinker.plan.graph.Editing;
import dev.clinker.plan.graph.EnvelopeNode;
import dev.clinker.plan.graph.Grouping;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.plan.graph.KeyColumn;
import dev.clinker.plan.graph.LookupNode;
import dev.clinker.plan.graph.MergeNode;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.Port;
import dev.clinker.plan.graph.ReshapeNode;
import dev.clinker.plan.graph.RouteNode;
import dev.clinker.plan.graph.SortField;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.graph.SourceNode.DeclaredOrder;
import dev.clinker.plan.graph.TimeWindow;
import dev.clinker.plan.graph.TransformNode;
import dev.clinker.plan.graph.WindowFrame;
import dev.clinker.plan.stage.Inlet;
import dev.clinker.record.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How one node runs: whether it makes rows wait, and what else its author may not expect. */
record Behaviour(Explanation.Mode mode, List<String> notes) {
    private static final Behaviour PLAIN = new Behaviour(Explanation.Mode.STREAMING, List.of());

    static Behaviour of(PlanNode node, CompiledPlan plan) {
        List<String> spooled = IntStream.range(0, node.inputs().size())
                .filter(input -> plan.stages().isSpooled(new Inlet(node.name(), input)))
                .mapToObj(input -> plan.reference(node.inputs().get(input)))
                .toList();
        Behaviour own = node instanceof SourceNode source ? withLiveColumns(source, plan) : ofKind(node);
        for (String reason : GroupNotes.of(node, plan)) {
            own = own.blocking(reason);
        }
        if (spooled.isEmpty()) {
            return own;
        }
        return own.blocking(
                "the records of %s wait in a spool %s".formatted(Suggestions.list(spooled), awaited(node, plan)));
    }

    private static String awaited(PlanNode node, CompiledPlan plan) {
        if (node instanceof OutputNode && !plan.checks().isEmpty()) {
            return "until the checks are judged";
        }
        if (node instanceof CombineNode) {
            return "until the other inputs, or the `$pipeline` variables that this node reads, are complete";
        }
        return node instanceof MergeNode
                ? "until the inputs listed before are finished"
                : "until the `$pipeline` variables that this node reads have their last values";
    }

    private static Behaviour ofKind(PlanNode node) {
        return switch (node) {
            case SourceNode source -> ofSource(source);
            case TransformNode transform -> ofTransform(transform);
            case RouteNode route -> route.inclusive()
                    ? PLAIN.noting("a record goes to every port whose condition is true")
                    : PLAIN;
            case AggregateNode aggregate -> new Behaviour(Explanation.Mode.BLOCKING, AggregateNotes.of(aggregate));
            case CombineNode combine -> new Behaviour(Explanation.Mode.BLOCKING, JoinNotes.of(combine));
            case MergeNode unused -> PLAIN;
            case ReshapeNode reshape -> grouping(reshape.grouping(), "groups are written one after another");
            case CullNode cull -> grouping(cull.grouping(), "each group is judged as a whole");
            case EnvelopeNode envelope -> ofEnvelope(envelope);
            case CheckNode check ->
                new Behaviour(Explanation.Mode.BLOCKING, check.rules().stream().map(Behaviour::ofRule).toList());
            case LookupNode lookup -> PLAIN.noting(lookup.side() == LookupNode.Side.KEYS
                    ? "gives the keys that each message looks up in `%s`".formatted(lookup.lookup().name())
                    : "gives each message its matches, on one thread");
            case OutputNode output -> ofOutput(output);
        };
    }

    private static Behaviour withLiveColumns(SourceNode source, CompiledPlan plan) {
        Schema schema = source.schema();
        IntPredicate isLive = plan.liveColumns().ofOutput(source);
        List<String> unread = schema.names().stream().filter(name -> !isLive.test(schema.indexOf(name))).toList();
        return unread.isEmpty()
                ? ofKind(source)
                : ofKind(source).noting("checked but not kept, since nothing reads them: " + Suggestions.list(unread));
    }

    private static Behaviour ofSource(SourceNode source) {
        Behaviour behaviour = source.readPlan().carrying() == Carrying.NEVER
                ? PLAIN
                : PLAIN.noting("fields that the schema does not declare are carried along");
        DeclaredOrder order = source.order();
        if (order == null) {
            return behaviour;
        }
        String declared = SortField.describe(order.fields());
        return order.enforced()
                ? behaviour.noting("the job fails at a record that is out of the order " + declared)
                : behaviour.blocking("each file is first read through to check the order " + declared
                        + ", and sorted if need be; to stream, set `on_unsorted: error`");
    }

    private static Behaviour ofTransform(TransformNode transform) {
        Behaviour behaviour = transform.window() == null
                ? PLAIN
                : grouping(transform.window(), "`$window` sees whole partitions");
        WindowFrame frame = transform.frame();
        if (frame != null) {
            behaviour = behaviour
                    .noting("`sum`, `avg`, `min`, `max` and `count` see %s rows before each and %s after it"
                            .formatted(frame.preceding(), frame.following()));
        }
        if (transform.program().writesPipeline() || transform.program().distinctFollowsState()) {
            behaviour = behaviour.noting("keeps state from record to record, so it runs on one thread");
        } else if (!transform.program().hasLoops()) {
            behaviour = behaviour.noting("runs a record at a time, since it uses more of CXL than has vector loops");
        }
        if (transform.program().distinctFollowsState()) {
            return behaviour.noting("a `$pipeline` variable is used before `distinct`, so its keys must fit in memory");
        }
        return transform.program().distinctCount() == 0
                ? behaviour
                : behaviour.blocking("rows wait for the input's end, while an exchange finds the first with each key");
    }

    private static Behaviour grouping(Grouping grouping, String reason) {
        String groups = grouping.keys().isEmpty()
                ? "one group of all rows"
                : "grouped by " + Suggestions.list(grouping.keys().stream().map(KeyColumn::name).toList());
        String order = grouping.order().isEmpty() ? "input order" : "the order " + SortField.describe(grouping.order());
        return PLAIN.blocking("rows wait for the input's end, because " + reason).noting(groups + ", in " + order);
    }

    private static String ofRule(CheckNode.Rule rule) {
        return "`%s` is judged by %s".formatted(rule.name(), switch (rule.test()) {
            case CheckNode.Unique unique -> "an exchange that finds repeated keys";
            case CheckNode.Known known -> "an exchange that looks each key up";
            case CheckNode.Holds holds -> "totals of whole inputs";
        });
    }

    private static Behaviour ofEnvelope(EnvelopeNode envelope) {
        return PLAIN.blocking("rows wait for the input's end, because " + switch (envelope.strategy()) {
            case PRESERVE -> "they leave frame by frame, each with its frame's sections";
            case CONCAT -> "they all make one frame, whose sections depend on every row";
        });
    }

    private static Behaviour ofOutput(OutputNode output) {
        Behaviour behaviour = output.order().isEmpty()
                ? PLAIN
                : PLAIN.blocking("rows wait to be sorted by " + SortField.describe(output.order()));
        if (output.kind() instanceof Building building) {
            behaviour = behaviour.blocking("rows wait for the input's end, because they are grouped into messages");
            for (Building.Level level : building.levels()) {
                behaviour = behaviour.noting(blocksOf(level, building));
            }
        }
        if (output.limit().isPresent()) {
            behaviour = behaviour.noting("only the first %s rows are kept".formatted(output.limit().getAsLong()));
        }
        if (output.widensHeader() && !output.carriers().late().isEmpty()) {
            String late = Suggestions.list(output.carriers().late());
            behaviour = behaviour.blocking("rows wait until the header is known, because any record of " + late
                    + " may bring a new field; to stream, set `on_unmapped: drop` there or "
                    + "`include_unmapped: false` here");
        } else if (output.fields().carried().follow()) {
            behaviour = behaviour.noting("carried fields are written after these columns");
        }
        if (output.kind() instanceof Acknowledging answers) {
            return PLAIN
                    .blocking("once all other nodes have finished, reads the files of `%s` again and answers with `%s`"
                            .formatted(output.input().node(), answers.kind()));
        }
        if (output.kind() instanceof Editing editing) {
            behaviour = behaviour.noting("writes each row's message, in its own envelopes");
            for (int rule = 0; rule < editing.rules().size(); rule++) {
                behaviour = behaviour.noting("rule %s %s".formatted(rule + 1, editing.rules().get(rule).action()));
            }
        }
        if (output.perFileSource() != null) {
            behaviour = behaviour.blocking(
                    "rows wait to be written as one file for each file of `%s`".formatted(output.perFileSource()));
        }
        if (output.split() != null) {
            behaviour = behaviour.noting("split into files named `%s`".formatted(output.split().naming().pattern()));
        }
        return behaviour;
    }

    private static String blocksOf(Building.Level level, Building building) {
        if (!level.keys().isEmpty()) {
            return "one `%s` for each value of %s".formatted(level.name(),
                    Suggestions.list(level.keys().stream().map(KeyColumn::name).toList()));
        }
        boolean ofRow = building.rowsOpenLast() && level.equals(building.levels().getLast());
        return "one `%s` %s".formatted(level.name(), ofRow ? "for each row" : "in each block around it");
    }

    private Behaviour noting(String note) {
        return new Behaviour(mode, Stream.concat(notes.stream(), Stream.of(note)).toList());
    }

    private Behaviour blocking(String reason) {
        return new Behaviour(Explanation.Mode.BLOCKING, notes).noting(reason);
    }

    /** What explain says of an aggregate. */
    private static final class AggregateNotes {

        private AggregateNotes() {}

        static List<String> of(AggregateNode node) {
            List<String> notes = new ArrayList<>();
            notes.add("hash aggregation: partial in each chunk, then an exchange by key, and final in each partition");
            if (node.scope() == AggregateNode.Scope.DOCUMENT) {
                notes.add("each document is grouped by itself");
            }
            if (node.window() != null) {
                notes.add(ofWindow(node.window()));
            }
            return notes;
        }

        private static String ofWindow(TimeWindow window) {
            return switch (window) {
                case TimeWindow.Fixed fixed -> fixed.overlap() == 1
                        ? "a record counts in at most one time window"
                        : "a record counts in up to %s time windows".formatted(fixed.overlap());
                case TimeWindow.Session session ->
                    "records are first sorted by key and event time, to find the sessions";
            };
        }
    }

    /** What explain says of the rows that wait because records fail in groups. */
    private static final class GroupNotes {

        private GroupNotes() {}

        /** Each is a reason for the node to block. */
        static List<String> of(PlanNode node, CompiledPlan plan) {
            if (node instanceof SourceNode source && source.groups().isKeyed()) {
                return List.of("records wait in a spool until no correlation group can outgrow `max_group_buffer`");
            }
            return IntStream.range(0, node.inputs().size())
                    .filter(input -> plan.stages().isGated(new Inlet(node.name(), input)))
                    .mapToObj(input -> ofGate(node, node.inputs().get(input), plan))
                    .toList();
        }

        private static String ofGate(PlanNode node, Port input, CompiledPlan plan) {
            String units = units(plan.schema(input));
            return "the records of `%s` wait in a spool until it is known which %s have failed %s"
                    .formatted(plan.reference(input), units, node instanceof OutputNode ? "anywhere" : "upstream");
        }

        private static String units(Schema rows) {
            if (rows.indexOfHidden(HiddenColumns.FILE) >= 0) {
                return "files";
            }
            return rows.indexOfHidden(HiddenColumns.MESSAGE) >= 0 ? "messages" : "correlation groups";
        }
    }

    /** Words how a combine finds its matches. */
    private static final class JoinNotes {

        private JoinNotes() {}

        static List<String> of(CombineNode combine) {
            List<String> others = combine.steps().stream().map(step -> combine.qualifier(step.input())).toList();
            List<String> notes = new ArrayList<>();
            notes.add("the driver `%s` is read after %s; it streams if that fits in memory, and otherwise waits on disk"
                    .formatted(combine.qualifier(combine.driver()), Suggestions.list(others)));
            for (JoinStep step : combine.steps()) {
                notes.add("step %s joins `%s` by %s"
                        .formatted(notes.size(), combine.qualifier(step.input()), strategy(step)));
            }
            CombineNode.Choice choice = combine.choice();
            if (!choice.pickBy().isEmpty()) {
                notes.add(
                        "`%s` is first ranked by %s".formatted(others.getFirst(), SortField.describe(choice.pickBy())));
            }
            if (combine.rules().match() == CombineNode.Match.ONE_TO_ONE) {
                notes.set(0,
                        "both inputs wait, while an exchange pairs their records key by key; the driver's choose in "
                                + (choice.orderBy().isEmpty()
                                        ? "input order"
                                        : "the order " + SortField.describe(choice.orderBy())));
            }
            combine.unmatched()
                    .forEach(port -> notes.add("the port `%s` has the unmatched records of `%s`, with all its columns"
                            .formatted(port.name(), combine.qualifier(port.input()))));
            return notes;
        }

        private static String strategy(JoinStep step) {
            if (step.lookups().isEmpty() && step.tests().isEmpty()) {
                return "adding its one row to each";
            }
            if (step.lookups().isEmpty()) {
                return "testing every pair of records; an `==`, `<` or `>` between the inputs would be faster";
            }
            List<String> means = new ArrayList<>();
            if (step.equalityCount() > 0) {
                means.add("a hash table on " + counted(step.equalityCount(), "key"));
            }
            if (!step.bounds().isEmpty()) {
                means.add("a range index on " + counted(step.bounds().size(), "bound"));
            }
            String lookups = String.join(" and ", means);
            return step.tests().isEmpty()
                    ? lookups
                    : lookups + ", then tests " + counted(step.tests().size(), "term") + " on each record found";
        }

        private static String counted(int count, String noun) {
            return count + " " + noun + (count == 1 ? "" : "s");
        }
    }
}
