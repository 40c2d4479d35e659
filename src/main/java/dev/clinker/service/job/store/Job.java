package dev.clinker.service.job.store;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A job as it stood at one moment.
 *
 * @param id also the name of its uploads' folder in the file store
 * @param attemptId the latest attempt, and the name of its results' folder
 */
public record Job(
        String id,
        String owner,
        String pipeline,
        JobStatus status,
        Instant createdAt,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        @Nullable String attemptId,
        List<DeclaredOutput> outputs,
        Provenance provenance,
        JobResult result) {

    public Job with(JobResult latest) {
        return new Job(id, owner, pipeline, status, createdAt, startedAt, finishedAt, attemptId, outputs, provenance,
                latest);
    }

    /** By the name of each output that has one, in the order of the outputs. */
    public Map<String, Delivery> deliveries() {
        Map<String, Delivery> deliveries = new LinkedHashMap<>();
        for (DeclaredOutput output : outputs) {
            if (output.delivery() != null) {
                deliveries.put(output.name(), output.delivery());
            }
        }
        return deliveries;
    }

    /** Whether {@code name} is an output node that may make several files. */
    public boolean isSplit(String name) {
        return outputs.stream().anyMatch(output -> output.split() && output.name().equals(name));
    }

    /** Only for a job whose result lists files. */
    public String resultsFolder() {
        return Objects.requireNonNull(attemptId);
    }
}
