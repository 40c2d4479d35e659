package dev.clinker.engine.accumulate;

import dev.clinker.cxl.check.AggregateCall;
import dev.clinker.record.Arithmetic;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Decimals;
import dev.clinker.record.FloatValue;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.yaml.Items;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * {@code median} and {@code percentile}, by radix selection: each pass over the items settles one more byte of the key
 * that is wanted, until few enough are left to sort. So a group of any size takes linear time and little memory.
 */
final class Percentiles extends Bags {
    private static final int FEW = 256;

    private final BigDecimal fraction;
    /** What the plan knows of the values. */
    private final Kind kind;

    /** A copy, since the blocks of a spool that a few items lie in would together be large. */
    private record Item(byte[] bytes, int keyLength) implements Comparable<Item> {
        Item(Items at) {
            this(Arrays.copyOfRange(at.bytes, at.keyStart, at.end), at.keyEnd - at.keyStart);
        }

        Value value() {
            return new ValueDecoder(bytes, keyLength).read();
        }

        @Override
        public int compareTo(Item other) {
            return Arrays.compareUnsigned(bytes, 0, keyLength, other.bytes, 0, other.keyLength);
        }
    }

    Percentiles(AggregateCall call, @Nullable SpillSpace space) {
        super(call, space, true);
        this.fraction = Objects.requireNonNull(call.fraction());
        this.kind = call.arguments().getFirst().kind();
    }

    @Override
    Value resultOf(Supplier<Items> items) {
        long count = 0;
        for (Items item = items.get(); item.advance();) {
            count++;
        }
        if (count == 0) {
            return Value.NULL;
        }
        BigDecimal place = fraction.multiply(BigDecimal.valueOf(count - 1));
        long rank = place.longValue();
        BigDecimal beyond = place.subtract(BigDecimal.valueOf(rank));

        List<Item> from = select(items, count, rank);
        BigDecimal low = exact(from.getFirst().value());
        BigDecimal high = low;
        if (beyond.signum() > 0) {
            high = exact((from.size() > 1 ? from.get(1) : select(items, count, rank + 1).getFirst()).value());
        }
        BigDecimal between = low.add(high.subtract(low).multiply(beyond));
        if (!givesDecimal(items)) {
            return new FloatValue(between.doubleValue());
        }
        int places = Math.max(between.stripTrailingZeros().scale(), Math.max(low.scale(), high.scale()));
        return Decimals.fit(between.setScale(places, RoundingMode.UNNECESSARY));
    }

    /** The item of this rank, from 0, and perhaps those that follow it. Equal items keep their input order. */
    private static List<Item> select(Supplier<Items> items, long count, long rank) {
        ByteBuilder prefix = new ByteBuilder(0);
        long left = count;
        long wanted = rank;
        while (left > FEW) {
            long[] counts = new long[1 << Byte.SIZE];
            for (Items item = items.get(); advance(item, prefix);) {
                if (item.keyStart + prefix.length() == item.keyEnd) {
                    // No key is the start of another, so all that are left are equal.
                    return pairAfter(wanted, item, prefix);
                }
                counts[item.bytes[item.keyStart + prefix.length()] & 0xFF]++;
            }
            int next = 0;
            while (wanted >= counts[next]) {
                wanted -= counts[next++];
            }
            left = counts[next];
            prefix.append(next);
        }
        List<Item> few = new ArrayList<>((int) left);
        for (Items item = items.get(); advance(item, prefix);) {
            few.add(new Item(item));
        }
        few.sort(null);
        return few.subList((int) wanted, few.size());
    }

    /** The item that comes so many after the one at hand, and the next if there is one. */
    private static List<Item> pairAfter(long count, Items item, ByteBuilder prefix) {
        for (long skipped = 0; skipped < count; skipped++) {
            advance(item, prefix);
        }
        Item found = new Item(item);
        return advance(item, prefix) ? List.of(found, new Item(item)) : List.of(found);
    }

    /** To the next item whose key starts so. */
    private static boolean advance(Items item, ByteBuilder prefix) {
        while (item.advance()) {
            int same = 0;
            // Keys differ before either ends, so this reads no further than the item's.
            while (same < prefix.length() && item.bytes[item.keyStart + same] == prefix.array()[same]) {
                same++;
            }
            if (same == prefix.length()) {
                return true;
            }
        }
        return false;
    }

    /** As for a sum, ints go with decimals and with floats, but those not with each other. */
    private boolean givesDecimal(Supplier<Items> items) {
        if (kind != Kind.NUMERIC) {
            return kind == Kind.DECIMAL;
        }
        Set<Kind> met = EnumSet.noneOf(Kind.class);
        for (Items item = items.get(); item.advance();) {
            met.add(new Item(item).value().kind());
        }
        if (met.contains(Kind.DECIMAL) && met.contains(Kind.FLOAT)) {
            throw new RecordFailure("cannot compare decimals with floats; " + Sums.CONVERT);
        }
        return met.contains(Kind.DECIMAL);
    }

    private static BigDecimal exact(Value number) {
        return number instanceof FloatValue binary
                ? new BigDecimal(binary.value())
                : Arithmetic.widenToDecimal(number).toBigDecimal();
    }
}
