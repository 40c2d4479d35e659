package dev.clinker.engine.job;

import dev.clinker.diagnostic.Span;
import org.jspecify.annotations.Nullable;

/**
 * Why a job failed, with as much as applies of the input record and the place in the pipeline. It may quote the
 * user's data: never log more than the code.
 *
 * @param code a reject category, or one of the constants here
 * @param message one text that tells it all, the other components included
 */
public record JobError(
        String code,
        String message,
        @Nullable String node,
        @Nullable String file,
        @Nullable Long row,
        @Nullable Long line,
        @Nullable String field,
        @Nullable String value,
        @Nullable Span span) {

    /** An input cannot be read on, or an output cannot be written on. */
    public static final String BAD_FILE = "bad_file";
    /** The data broke a rule that the pipeline sets for the whole job, such as a reject rate. */
    public static final String RULE_BROKEN = "rule_broken";
    /** A rule of a check node is broken. */
    public static final String CHECK_FAILED = "check_failed";
    public static final String LIMIT_EXCEEDED = "limit_exceeded";
    /** The server could not read or write its own storage. */
    public static final String STORAGE_FAILURE = "storage_failure";
    /** A fault of this service. */
    public static final String INTERNAL_ERROR = "internal_error";

    public static JobError of(String code, String message) {
        return new JobError(code, message, null, null, null, null, null, null, null);
    }

    public JobError withMessage(String text) {
        return new JobError(code, text, node, file, row, line, field, value, span);
    }
}
