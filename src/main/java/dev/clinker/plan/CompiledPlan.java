package dev.clinker.plan;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.plan.graph.Download;
import dev.clinker.plan.graph.Graph;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.Port;
import dev.clinker.plan.graph.Settings;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.stage.LiveColumns;
import dev.clinker.plan.stage.Stages;
import dev.clinker.record.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A pipeline that is proven fit to run. Only {@link PipelineCompiler} makes one. Immutable. */
public final class CompiledPlan {
    private final Graph graph;
    private final Map<String, PlanNode> nodesByName = new HashMap<>();
    private final Stages stages;
    private final LiveColumns liveColumns;
    private final List<Diagnostic> warnings;
    private final Set<String> filesUsed;

    CompiledPlan(Graph graph, List<Diagnostic> warnings, Set<String> filesUsed) {
        this.graph = graph;
        this.stages = Stages.of(graph.nodes());
        this.liveColumns = new LiveColumns(graph.nodes(), graph.settings().errorHandling());
        this.warnings = List.copyOf(warnings);
        this.filesUsed = Set.copyOf(filesUsed);
        graph.nodes().forEach(node -> nodesByName.put(node.name(), node));
    }

    public String name() {
        return graph.name();
    }

    public Settings settings() {
        return graph.settings();
    }

    /** In execution order: each after all that it reads. */
    public List<PlanNode> nodes() {
        return graph.nodes();
    }

    /** @throws NullPointerException if the plan has no such node */
    public PlanNode node(String name) {
        return Objects.requireNonNull(nodesByName.get(name), name);
    }

    /** How the pipeline names the port. */
    public String reference(Port port) {
        return node(port.node()).reference(port.index());
    }

    /** Of the rows that leave by the port. */
    public Schema schema(Port port) {
        return node(port.node()).schema(port.index());
    }

    public Stages stages() {
        return stages;
    }

    public LiveColumns liveColumns() {
        return liveColumns;
    }

    public List<SourceNode> sources() {
        return nodesOf(SourceNode.class);
    }

    public List<OutputNode> outputs() {
        return nodesOf(OutputNode.class);
    }

    public List<CheckNode> checks() {
        return nodesOf(CheckNode.class);
    }

    /** Those of the outputs, then the reject files. */
    public List<Download> downloads() {
        Stream<Download> rejectFiles = settings().errorHandling().rejectFiles().stream()
                .map(path -> new Download(path, path, false));
        return Stream.concat(outputs().stream().map(OutputNode::download), rejectFiles).toList();
    }

    /** By position in the node's schema. */
    public List<Lineage> lineage(PlanNode node) {
        return Objects.requireNonNull(graph.lineage().get(node.name()), node.name());
    }

    public List<Diagnostic> warnings() {
        return warnings;
    }

    /** Whether the upload of this name is part of the pipeline: a module, a schema or a composition. */
    public boolean usesFile(String uploadName) {
        return filesUsed.contains(uploadName);
    }

    private <N extends PlanNode> List<N> nodesOf(Class<N> kind) {
        return nodes().stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
