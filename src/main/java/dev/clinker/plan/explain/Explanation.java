package dev.clinker.plan.explain;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.stage.Placement;
import dev.clinker.record.Schema;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a plan would do.
 *
 * @param mode blocking if any node is
 * @param strategy of its {@code error_handling}: {@code fail_fast} or {@code continue}
 * @param nodes in execution order
 */
public record Explanation(
        String name,
        Mode mode,
        String strategy,
        List<Node> nodes,
        List<Source> sources,
        List<Output> outputs,
        List<Diagnostic> warnings) {

    /** Whether rows pass as they come, or wait until others have been seen. */
    public enum Mode {
        STREAMING,
        BLOCKING;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * @param inputs each as {@code NODE} or {@code NODE.PORT}
     * @param ports the ways out that have names
     * @param notes how it runs, where its configuration does not show that
     */
    public record Node(
            String name,
            String type,
            List<String> inputs,
            List<String> ports,
            Mode mode,
            List<Column> columns,
            List<String> notes) {}

    /** @param from the source columns that its value is computed from, each as {@code SOURCE.COLUMN} */
    public record Column(String name, String type, List<String> from) {}

    /** @param path whichever key picks its files, as written, if it has one */
    public record Source(String name, String format, @Nullable String path) {}

    /** @param file with its tokens unfilled, and before any splitting */
    public record Output(String name, String format, String file) {}

    public static Explanation of(CompiledPlan plan) {
        return of(plan, false);
    }

    /** @param withCluster whether a large job would go to a cluster, so that each node says how it would run there */
    public static Explanation of(CompiledPlan plan, boolean withCluster) {
        Optional<String> whyLocal = Placement.whyLocal(plan.sources());
        List<Node> nodes = plan.nodes().stream()
                .map(node -> describe(node, plan, withCluster ? onCluster(node, whyLocal) : Stream.empty()))
                .toList();
        boolean blocks = nodes.stream().anyMatch(node -> node.mode() == Mode.BLOCKING);
        List<Source> sources = plan.sources().stream()
                .map(source -> new Source(source.name(), source.format(),
                        source.matcher().written().orElse(null)))
                .toList();
        List<Output> outputs = plan.outputs().stream()
                .map(output -> new Output(output.name(), output.format(), output.path().text()))
                .toList();
        String strategy = plan.settings().errorHandling().strategy().name().toLowerCase(Locale.ROOT);
        return new Explanation(plan.name(), blocks ? Mode.BLOCKING : Mode.STREAMING, strategy, nodes, sources, outputs,
                plan.warnings());
    }

    private static Stream<String> onCluster(PlanNode node, Optional<String> whyLocal) {
        if (whyLocal.isEmpty()) {
            return Stream.of("on the cluster, " + Placement.of(node).reason());
        }
        return whyLocal.filter(reason -> node instanceof SourceNode)
                .map(reason -> "no job of this plan goes to the cluster, because " + reason)
                .stream();
    }

    private static Node describe(PlanNode node, CompiledPlan plan, Stream<String> furtherNotes) {
        List<String> inputs = node.inputs().stream().map(plan::reference).toList();
        List<String> ports = node.ports().stream().filter(port -> !port.isEmpty()).toList();
        Behaviour behaviour = Behaviour.of(node, plan);
        return new Node(node.name(), node.type(), inputs, ports, behaviour.mode(),
                columns(node.schema(), plan.lineage(node)),
                Stream.concat(behaviour.notes().stream(), furtherNotes).toList());
    }

    private static List<Column> columns(Schema schema, List<Lineage> lineage) {
        return IntStream.range(0, schema.size())
                .filter(position -> !schema.column(position).hidden())
                .mapToObj(position -> new Column(schema.column(position).name(),
                        schema.column(position).type().toString(), lineage.get(position).columns()))
                .toList();
    }
}
