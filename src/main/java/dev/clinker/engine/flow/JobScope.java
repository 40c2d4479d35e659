package dev.clinker.engine.flow;

import dev.clinker.cxl.check.ScopedVariable;
import dev.clinker.engine.job.JobContext;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.bind.BoundPlan;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.TransformNode;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Value;
import dev.clinker.spill.SpillSpace;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** What all the nodes of one job share. */
public final class JobScope {
    private final BoundPlan bound;
    private final JobContext context;
    private final Control control;
    private final JobWarnings warnings;
    private final Optional<Probe> probe;
    private final LongRows longRows;
    private final int ports;
    private final Map<String, NodeScope> nodes = new LinkedHashMap<>();
    private final Map<ScopedVariable, AtomicReference<Value>> pipelineVariables = new ConcurrentHashMap<>();
    private final AtomicLong identities = new AtomicLong();

    public JobScope(BoundPlan bound, JobContext context, Control control, JobWarnings warnings, SpillSpace spill,
            Optional<Probe> probe) {
        this.bound = bound;
        this.context = context;
        this.control = control;
        this.warnings = warnings;
        this.probe = probe;
        this.longRows = new LongRows(context.limits());
        this.ports = bound.plan().nodes().stream().mapToInt(node -> node.ports().size()).sum();
        for (PlanNode node : bound.plan().nodes()) {
            nodes.put(node.name(), new NodeScope(this, node, nodes.size(), spill.view()));
        }
    }

    public BoundPlan bound() {
        return bound;
    }

    public CompiledPlan plan() {
        return bound.plan();
    }

    public JobContext context() {
        return context;
    }

    public Control control() {
        return control;
    }

    public JobWarnings warnings() {
        return warnings;
    }

    public LongRows longRows() {
        return longRows;
    }

    /** How many ports all the nodes have together. */
    int ports() {
        return ports;
    }

    /** Empty unless this is a preview. */
    public Optional<Probe> probe() {
        return probe;
    }

    public NodeScope node(String name) {
        return Objects.requireNonNull(nodes.get(name));
    }

    /** In the plan's order. */
    public List<NodeScope> nodes() {
        return List.copyOf(nodes.values());
    }

    /** A new {@link HiddenColumns#IDENTITY}. Any thread may ask, so it must never decide the order of a result. */
    public IntValue newIdentity() {
        return new IntValue(identities.getAndIncrement());
    }

    /** The values that all {@code $pipeline} variables now have, for another machine. */
    public Value pipelineValues() {
        return new ArrayValue(declared().stream().map(variable -> pipelineVariable(variable).get()).toList());
    }

    /** @param values from {@link #pipelineValues()} */
    public void setPipelineValues(Value values) {
        Iterator<Value> each = ((ArrayValue) values).items().iterator();
        declared().forEach(variable -> pipelineVariable(variable).set(each.next()));
    }

    private List<ScopedVariable> declared() {
        return plan().nodes().stream()
                .flatMap(node -> node instanceof TransformNode transform ? transform.declares().stream() : Stream.of())
                .filter(variable -> variable.lifetime() == ScopedVariable.Lifetime.PIPELINE)
                .toList();
    }

    AtomicReference<Value> pipelineVariable(ScopedVariable variable) {
        return pipelineVariables.computeIfAbsent(variable, unused -> new AtomicReference<>(variable.initial()));
    }
}
