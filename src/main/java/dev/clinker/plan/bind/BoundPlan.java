package dev.clinker.plan.bind;

import dev.clinker.format.Input;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.graph.Variable;
import dev.clinker.record.Value;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** A plan with all that it needs to run. Only {@link PlanBinder} makes one. Immutable. */
public final class BoundPlan implements BindResult {
    private final CompiledPlan plan;
    private final Map<String, List<Input>> files;
    private final Map<String, Value> variables;
    private final Set<String> sent;
    private final List<Warning> warnings;

    /**
     * Something that the job should say of a source's files.
     *
     * @param node the source
     */
    public record Warning(String message, String node) {}

    BoundPlan(CompiledPlan plan, Map<String, List<Input>> files, Map<String, Value> variables,
            List<Warning> warnings) {
        this.plan = plan;
        this.files = Map.copyOf(files);
        this.variables = Collections.unmodifiableMap(new LinkedHashMap<>(variables));
        this.sent = plan.settings().variables().stream()
                .filter(variable -> !variable.isPublic())
                .filter(variable -> !Objects.equals(variables.get(variable.name()), variable.defaultValue()))
                .map(Variable::name)
                .collect(Collectors.toSet());
        this.warnings = List.copyOf(warnings);
    }

    public CompiledPlan plan() {
        return plan;
    }

    /** In reading order. There may be none. */
    public List<Input> files(SourceNode source) {
        return files.getOrDefault(source.name(), List.of());
    }

    /** A value for each of the plan's variables, in declared order. Never log them. */
    public Map<String, Value> variables() {
        return variables;
    }

    /** Whether the variable is not public and its value is other than its default, and so may be a secret. */
    public boolean wasSent(String variable) {
        return sent.contains(variable);
    }

    /** Those of the binding alone; the plan has its own. */
    public List<Warning> warnings() {
        return warnings;
    }
}
