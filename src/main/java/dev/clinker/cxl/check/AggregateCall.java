package dev.clinker.cxl.check;

import dev.clinker.diagnostic.Span;
import dev.clinker.record.Kind;
import dev.clinker.record.Type;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call of an aggregate function. An argument of a function of numbers is always a number or null when it reaches
 * the node. Whether the values that a function compares have an order between them, and that no decimal meets a float,
 * is for the node to check if their type is {@code any} or {@code numeric}.
 *
 * @param arguments their types; none for {@code count()} and {@code count(*)}
 * @param firstArgument where its arguments start among those of all calls
 * @param fraction the {@code p} of a percentile, which is not among its arguments; null for the other functions
 */
public record AggregateCall(
        AggregateFunction function,
        List<Type> arguments,
        int firstArgument,
        @Nullable BigDecimal fraction,
        Type type,
        Span span) {
    /** Whether a record can add any amount of memory to a group that exists already. */
    public boolean keepsValues() {
        return switch (function) {
            case COUNT, SUM, AVG, WEIGHTED_AVG -> false;
            case COLLECT, COUNT_DISTINCT, MEDIAN, PERCENTILE, JOIN -> true;
            case MIN, MAX, FIRST, LAST, MIN_BY, MAX_BY -> arguments.stream().map(Type::kind)
                    .anyMatch(
                            kind -> kind == Kind.STRING || kind == Kind.ARRAY || kind == Kind.MAP || kind == Kind.ANY);
        };
    }

    /** Whether its state has something of every record, and not just of one. */
    public boolean growsWithGroup() {
        return switch (function) {
            case COLLECT, COUNT_DISTINCT, MEDIAN, PERCENTILE, JOIN -> true;
            case COUNT, SUM, AVG, WEIGHTED_AVG, MIN, MAX, FIRST, LAST, MIN_BY, MAX_BY -> false;
        };
    }
}
