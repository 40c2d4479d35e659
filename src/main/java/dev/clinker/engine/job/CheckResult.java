package dev.clinker.engine.job;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one rule of a check node was judged. It may quote the user's data.
 *
 * @param severity {@code error} or {@code warn}
 * @param failures the records that repeat a key or are not found; 1 for a broken {@code check}
 * @param examples of the first failures
 * @param message what is wrong; null if it passed
 */
public record CheckResult(
        String node,
        String name,
        String severity,
        boolean passed,
        long failures,
        List<Example> examples,
        @Nullable String message) {
    public static final String ERROR = "error";
    public static final String WARN = "warn";

    /**
     * One failure, with as much as is known of where its record was read.
     *
     * @param value the record's key, or a comparison with the values of its sides
     */
    public record Example(@Nullable String file, @Nullable Long row, @Nullable Long line, String value) {}

    /** For a terminal or a CI log, where a control character in a name or a key must not forge a line. */
    public String asLine() {
        String broken = failsJob() ? "FAILED" : "warning";
        String line = "%-7s %s: %s".formatted(passed ? "ok" : broken, node, passed ? name : name + ": " + message);
        return line.replaceAll("\\p{Cc}", " ") + "\n";
    }

    public boolean failsJob() {
        return !passed && severity.equals(ERROR);
    }
}
