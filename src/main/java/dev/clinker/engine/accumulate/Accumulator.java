package dev.clinker.engine.accumulate;

import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.check.AggregateCall;
import dev.clinker.cxl.check.AggregateFunction;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import dev.clinker.spill.SpillSpace;
import org.jspecify.annotations.Nullable;

/**
 * One function's state for each of some numbered groups. One thread adds; once it has finished, any number may read.
 *
 * <p>Values that do not go together, such as a decimal and a float in one sum, fail the result and not the addition.
 * Which of the records is to blame would depend on their order.
 */
public sealed interface Accumulator permits Counts, Sums, Means, WeightedMeans, Extremes, Lists, Picks, Texts, Bags {

    /**
     * With room for no group yet.
     *
     * @param space where the values of the first group may go if they are many; null to keep all in memory
     */
    static Accumulator of(AggregateCall call, @Nullable SpillSpace space) {
        return switch (call.function()) {
            case COUNT -> new Counts(!call.arguments().isEmpty());
            case COUNT_DISTINCT -> new DistinctCounts(call, space);
            case MEDIAN, PERCENTILE -> new Percentiles(call, space);
            default -> of(call.function());
        };
    }

    /** For a function that need not keep its values. */
    static Accumulator of(AggregateFunction function) {
        return switch (function) {
            case COUNT -> new Counts(true);
            case SUM -> new Sums();
            case AVG -> new Means();
            case MIN -> Extremes.least();
            case MAX -> Extremes.greatest();
            case COLLECT -> new Lists();
            case WEIGHTED_AVG -> new WeightedMeans();
            case FIRST -> Picks.first();
            case LAST -> Picks.last();
            case MIN_BY -> Picks.by(Extremes.least());
            case MAX_BY -> Picks.by(Extremes.greatest());
            case JOIN -> new Texts();
            case COUNT_DISTINCT, MEDIAN, PERCENTILE -> throw new IllegalArgumentException(function + " needs its call");
        };
    }

    /** Makes room for the groups numbered below {@code capacity}, which start with no values. */
    void grow(int capacity);

    /** Takes one record's arguments, which start at {@code at}. What it keeps of them is detached. */
    void add(int group, Value[] arguments, int at);

    /**
     * The same for some rows of a batch.
     *
     * @param groups by row
     * @param count how many arguments the function takes
     */
    default void addAll(int[] groups, Selection rows, Vector[] arguments, int at, int count) {
        Value[] boxed = new Value[count];
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.rows()[i];
            for (int argument = 0; argument < count; argument++) {
                boxed[argument] = arguments[at + argument].get(row);
            }
            add(groups[row], boxed, 0);
        }
    }

    /** The group's state as a value, which can be spooled. */
    Value save(int group);

    /** Takes in what was saved of records that come after those added so far. */
    void merge(int group, Value saved);

    /**
     * The result so far. More values may follow.
     *
     * @throws RecordFailure if a total does not fit, or the values do not go together
     */
    Value result(int group);

    /** About how much memory it holds. */
    long byteSize();
}
