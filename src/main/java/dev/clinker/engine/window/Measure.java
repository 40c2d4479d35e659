package dev.clinker.engine.window;

import dev.clinker.cxl.check.AggregateFunction;
import dev.clinker.cxl.check.WindowFunction;
import dev.clinker.engine.accumulate.Accumulator;
import dev.clinker.engine.accumulate.Sums;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.BoolValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.KeyTable;
import java.util.ArrayList;
import java.util.List;

/** The state of one call over one partition, for the functions other than {@code lag} and {@code lead}. */
abstract class Measure {

    private Value failure = Value.NULL;

    static Measure of(WindowFunction function, KeyHash hashes) {
        return switch (function) {
            case ROW_NUMBER, COUNT, RANK, DENSE_RANK -> new Counting(function);
            case SUM, CUMULATIVE_SUM -> new Total();
            case AVG -> new Aggregated(AggregateFunction.AVG);
            case MIN -> new Aggregated(AggregateFunction.MIN);
            case MAX -> new Aggregated(AggregateFunction.MAX);
            case FIRST, FIRST_VALUE -> new End(false);
            case LAST, LAST_VALUE -> new End(true);
            case ANY, EXISTS -> new Quantifier(true, true);
            case EVERY -> new Quantifier(false, false);
            case NOT_EXISTS -> new Quantifier(true, false);
            case COLLECT -> new Collected();
            case DISTINCT -> new Unique(hashes);
            case LAG, LEAD -> throw new IllegalArgumentException(function + " has no state");
        };
    }

    /**
     * Takes the next row's argument. If that failed, the function has no true result from then on.
     *
     * @param failed the packed failure, or null
     */
    void take(Value value, Value failed, boolean tied) {
        if (failure instanceof NullValue) {
            failure = failed;
            add(value, tied);
        }
    }

    /** Packed, or null if there is a result. */
    Value failure() {
        return failure;
    }

    abstract void add(Value value, boolean tied);

    /** So far. It holds no slice of what it was given. */
    abstract Value result();

    /** Of what can grow with the partition. */
    long byteSize() {
        return 0;
    }

    private static final class Counting extends Measure {

        private final WindowFunction function;
        private long rows;
        private long result;

        Counting(WindowFunction function) {
            this.function = function;
        }

        @Override
        void add(Value value, boolean tied) {
            rows++;
            if (function == WindowFunction.DENSE_RANK) {
                result += tied ? 0 : 1;
            } else if (function != WindowFunction.RANK || !tied) {
                result = rows;
            }
        }

        @Override
        Value result() {
            return new IntValue(result);
        }
    }

    private static final class Total extends Measure {

        private final Sums sums = new Sums();

        Total() {
            sums.grow(1);
        }

        @Override
        void add(Value value, boolean tied) {
            sums.add(0, value);
        }

        @Override
        Value result() {
            return sums.result(0);
        }
    }

    private static final class Aggregated extends Measure {

        private final Accumulator accumulator;
        private final Value[] argument = new Value[1];

        Aggregated(AggregateFunction function) {
            accumulator = Accumulator.of(function);
            accumulator.grow(1);
        }

        @Override
        void add(Value value, boolean tied) {
            argument[0] = value;
            accumulator.add(0, argument, 0);
        }

        @Override
        Value result() {
            return accumulator.result(0);
        }
    }

    /** The first row's argument or the last row's. No other row's failure matters. */
    private static final class End extends Measure {

        private final boolean last;
        private boolean started;
        private Value chosen = Value.NULL;
        private Value chosenFailure = Value.NULL;

        End(boolean last) {
            this.last = last;
        }

        @Override
        void take(Value value, Value failed, boolean tied) {
            if (last || !started) {
                chosenFailure = failed;
                add(value, tied);
            }
        }

        @Override
        Value failure() {
            return chosenFailure;
        }

        @Override
        void add(Value value, boolean tied) {
            started = true;
            chosen = value;
        }

        @Override
        Value result() {
            return Values.detach(chosen);
        }
    }

    /** An {@code or} or {@code and} in three-valued logic: one row settles it, and else a null leaves it open. */
    private static final class Quantifier extends Measure {

        private final boolean settledBy;
        private final boolean whenSettled;
        private boolean settled;
        private boolean open;

        Quantifier(boolean settledBy, boolean whenSettled) {
            this.settledBy = settledBy;
            this.whenSettled = whenSettled;
        }

        @Override
        void add(Value value, boolean tied) {
            if (value instanceof BoolValue bool) {
                settled |= bool.value() == settledBy;
            } else {
                open = true;
            }
        }

        @Override
        Value result() {
            return open && !settled ? Value.NULL : BoolValue.of(settled == whenSettled);
        }
    }

    private static class Collected extends Measure {

        private final List<Value> items = new ArrayList<>();
        private long bytes;

        @Override
        void add(Value value, boolean tied) {
            if (!(value instanceof NullValue)) {
                items.add(Values.detach(value));
                bytes += Long.BYTES + Values.retainedSize(items.getLast());
            }
        }

        @Override
        Value result() {
            return new ArrayValue(items);
        }

        @Override
        long byteSize() {
            return bytes;
        }
    }

    private static final class Unique extends Collected {

        private final KeyHash hashes;
        private final KeyTable seen = new KeyTable();
        private final ByteBuilder key = new ByteBuilder();

        Unique(KeyHash hashes) {
            this.hashes = hashes;
        }

        @Override
        void add(Value value, boolean tied) {
            key.setLength(0);
            KeyEncoder.append(key, value, Kind.ANY);
            int known = seen.size();
            if (seen.add(key, hashes.of(key)) == known) {
                super.add(value, tied);
            }
        }

        @Override
        long byteSize() {
            return super.byteSize() + seen.byteSize();
        }
    }
}
