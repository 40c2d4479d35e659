package dev.clinker.service.job.store;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which jobs to list. A null component sets no condition. */
public record JobQuery(@Nullable JobStatus status, @Nullable String pipeline, Map<String, String> labels,
        @Nullable Position after, int limit) {

    public boolean admits(JobStatus candidate) {
        return status == null || status == candidate;
    }

    /** A place in the list that holds still while jobs come and go. */
    public record Position(Instant createdAt, String id) {}
}
