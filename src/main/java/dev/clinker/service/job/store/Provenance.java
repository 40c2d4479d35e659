package dev.clinker.service.job.store;

import dev.clinker.plan.bind.BoundPlan;
import dev.clinker.plan.graph.Variable;
import dev.clinker.record.BoolValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.service.settings.Version;
import dev.clinker.service.upload.Parts;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What made a job, but for its files. It is stored as JSON in the job's row.
 *
 * @param pipelineSha256 null for a job that version 0.1 ended, which has no {@code vars} either
 * @param version of the server that ran it, or else of the one that accepted it
 * @param vars each variable's value if it is public, and otherwise null
 * @param inputCount how many {@link SourceInput}s the job has
 */
public record Provenance(
        @Nullable String pipelineSha256,
        String version,
        Map<String, String> labels,
        @Nullable String retryOf,
        Map<String, @Nullable Object> vars,
        int inputCount) {

    public static Provenance of(BoundPlan plan, Parts parts, int inputCount, Map<String, String> labels,
            @Nullable String retryOf) {
        Map<String, @Nullable Object> vars = new LinkedHashMap<>();
        for (Variable variable : plan.plan().settings().variables()) {
            Value value = Objects.requireNonNull(plan.variables().get(variable.name()));
            vars.put(variable.name(), variable.isPublic() ? shown(value) : null);
        }
        return new Provenance(parts.pipeline().sha256(), Version.NUMBER, labels, retryOf, vars, inputCount);
    }

    /** A decimal is text, so that no reader rounds it. */
    private static Object shown(Value value) {
        return switch (value) {
            case IntValue whole -> whole.value();
            case FloatValue number -> number.value();
            case BoolValue truth -> truth.value();
            default -> ValueText.of(value);
        };
    }
}
