package dev.clinker.plan.graph;

import dev.clinker.cxl.Expression;
import dev.clinker.diagnostic.Span;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One check of the rows that leave a transform's program.
 *
 * @param message for the reject or warning; it holds the validation's name and its {@code message}
 * @param field the column to report
 */
public record Validation(Check check, Severity severity, String message, @Nullable Field field, Span span) {

    /** What must hold of a row. */
    public sealed interface Check {}

    /** Passes only if the condition is true. */
    public record Holds(Expression condition) implements Check {}

    /** Passes unless that column is null or the empty string. */
    public record NotEmpty(int position) implements Check {}

    /**
     * A column of the transform's output.
     *
     * @param vars the members of {@code $vars} that the transform may have computed it from
     */
    public record Field(String name, int position, Set<String> vars) {}

    /** Whether a row that does not pass fails its input record, or is only counted for a warning. */
    public enum Severity {
        ERROR,
        WARN
    }
}
