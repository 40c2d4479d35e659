package dev.clinker.engine.check;

import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.job.CheckResult;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers what one rule needs to know of the inputs. It follows the rules of an {@link Operator}. */
sealed interface RuleEvaluator permits KeyRuleEvaluator, TotalsRuleEvaluator {
    /** For one chunk of an input; none if the rule does not read it. They reject nothing. */
    Stream<BatchReceiver> receivers(int input, Step step);

    /** Once all inputs are complete; empty if the rule holds. */
    Optional<Breach> breach() throws IOException;

    /** How a rule is broken. */
    record Breach(long failures, List<CheckResult.Example> examples, String message) {}

    /** @param file null for a row that no file gave */
    static CheckResult.Example example(@Nullable String file, long row, long line, String value) {
        return new CheckResult.Example(file, row > 0 ? row : null, line > 0 ? line : null, value);
    }

    /** Where its record was read, as the end of a sentence. */
    static String place(CheckResult.Example example) {
        if (example.file() == null) {
            return "";
        }
        return " in `%s`, %s".formatted(example.file(),
                example.line() == null ? "row " + example.row() : "line " + example.line());
    }
}
