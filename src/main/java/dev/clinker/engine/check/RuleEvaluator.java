package dev.clinker.engine.check;

import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.job.CheckResult;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers what one rule needs to know of the inputs. It follows the rules of an {@link Operator}. */
sealed interface RuleEvaluator permits KeyRuleEvaluator, TotalsRuleEvaluator {
    /** For one chunk of an input; none if the rule does not read it. They reject nothing. */
    Stream<BatchReceiver> receivers(int input, Step step);

    /** Once all inputs are complete; empty if the rule holds. */
    Optional<Breach> breach() throws IOException;

    /** As {@link Operator#summary}. */
    Value summary() throws IOException;

    void absorb(Value summary);

    /** How a rule is broken. */
    record Breach(long failures, List<CheckResult.Example> examples, String message) {}

    /** @param file null for a row that no file gave */
    static CheckResult.Example example(@Nullable String file, long row, long line, String value) {
        return new CheckResult.Example(file, row > 0 ? row : null, line > 0 ? line : null, value);
    }

    /** For a {@link #summary}. */
    static Value pack(CheckResult.Example example) {
        return new ArrayValue(List.of(example.file() == null ? Value.NULL : StringValue.of(example.file()),
                new IntValue(Objects.requireNonNullElse(example.row(), 0L)),
                new IntValue(Objects.requireNonNullElse(example.line(), 0L)), StringValue.of(example.value())));
    }

    static CheckResult.Example unpack(Value packed) {
        List<Value> parts = ((ArrayValue) packed).items();
        return example(parts.get(0) instanceof StringValue file ? file.toString() : null,
                ((IntValue) parts.get(1)).value(), ((IntValue) parts.get(2)).value(), parts.get(3).toString());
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
