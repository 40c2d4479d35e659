package dev.clinker.engine.accumulate;

import dev.clinker.cxl.check.AggregateCall;
import dev.clinker.cxl.check.AggregateFunction;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.util.List;

/**
 * Refuses the arguments that are wrong whatever else their group holds, where the plan could not know their kinds. It
 * comes before any call sees the record, which thus counts in all or in none. Any thread may use it.
 *
 * <p>Its failures show no value, since an argument may come from the job's {@code vars}.
 */
public final class ArgumentCheck {

    private final AggregateCall[] doubtful;

    public ArgumentCheck(List<AggregateCall> calls) {
        this.doubtful = calls.stream().filter(ArgumentCheck::isDoubtful).toArray(AggregateCall[]::new);
    }

    /** Whether any record can fail it. */
    public boolean isNeeded() {
        return doubtful.length > 0;
    }

    /** @throws RecordFailure if the record cannot count */
    public void check(Value[] arguments) {
        for (AggregateCall call : doubtful) {
            Value last = arguments[call.firstArgument() + call.arguments().size() - 1];
            if (call.function() == AggregateFunction.WEIGHTED_AVG) {
                checkProduct(call, arguments[call.firstArgument()], last);
            } else if (!Values.canOrder(last.kind(), last.kind())) {
                throw new RecordFailure("`%s` needs values that have an order, but found %s"
                        .formatted(call.function(), Values.describe(last))).at(call.span());
            }
        }
    }

    private static void checkProduct(AggregateCall call, Value value, Value weight) {
        if (!Values.canEqual(value.kind(), weight.kind())) {
            throw new RecordFailure("`weighted_avg` cannot multiply %s values by %s values; %s"
                    .formatted(value.kind(), weight.kind(), Sums.CONVERT)).at(call.span());
        }
    }

    private static boolean isDoubtful(AggregateCall call) {
        return switch (call.function()) {
            case COUNT, SUM, AVG, COLLECT, COUNT_DISTINCT, MEDIAN, PERCENTILE, FIRST, LAST, JOIN -> false;
            case MIN, MAX, MIN_BY, MAX_BY -> call.arguments().getLast().kind() == Kind.ANY;
            case WEIGHTED_AVG -> call.arguments().stream()
                    .anyMatch(type -> type.kind() == Kind.NUMERIC || type.kind() == Kind.ANY);
        };
    }
}
