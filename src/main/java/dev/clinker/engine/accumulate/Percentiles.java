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

    /** The items whose keys start so, and the rank among them of the one that is wanted, from 0. */
    private record Range(ByteBuilder prefix, long count, long rank) {
        static Range all(long count, long rank) {
            return new Range(new ByteBuilder(0), count, rank);
        }
    }

    /**
     * The first seven bytes of each key, and below them how many it has. Where they fit in memory, passes over these
     * take a fraction of the time of those over the items.
     */
    private static final class Digits {
        private static final int BYTES = Long.BYTES - 1;
        private static final int SHARE_OF_MEMORY = 4;

        private long[] all = new long[4];
        private int count;

        void add(Items item) {
            int length = Math.min(BYTES, item.keyEnd - item.keyStart);
            long digits = length;
            for (int at = 0; at < length; at++) {
                digits |= (item.bytes[item.keyStart + at] & 0xFFL) << (Byte.SIZE * (BYTES - at));
            }
            if (count == all.length) {
                all = Arrays.copyOf(all, 2 * count);
            }
            all[count++] = digits;
        }

        /** Only once. It stops with a few left, among which the next larger item most likely is too. */
        Range narrow(long rank) {
            ByteBuilder prefix = new ByteBuilder(BYTES);
            long wanted = rank;
            while (count > FEW && prefix.length() < (all[0] & 0xFF)) {
                int shift = Byte.SIZE * (BYTES - prefix.length());
                int[] counts = new int[1 << Byte.SIZE];
                for (int i = 0; i < count; i++) {
                    counts[(int) (all[i] >>> shift) & 0xFF]++;
                }
                int next = 0;
                while (wanted >= counts[next]) {
                    wanted -= counts[next++];
                }
                keep(shift, next);
                prefix.append(next);
            }
            return new Range(prefix, count, wanted);
        }

        private void keep(int shift, int digit) {
            int kept = 0;
            for (int i = 0; i < count; i++) {
                all[kept] = all[i];
                kept += ((all[i] >>> shift) & 0xFF) == digit ? 1 : 0;
            }
            count = kept;
        }
    }

    Percentiles(AggregateCall call, @Nullable SpillSpace space) {
        super(call, space, true);
        this.fraction = Objects.requireNonNull(call.fraction());
        this.kind = call.arguments().getFirst().kind();
    }

    @Override
    Value resultOf(Supplier<Items> items) {
        Digits digits = new Digits();
        long room = space == null ? Long.MAX_VALUE : space.memory().limit() / Digits.SHARE_OF_MEMORY / Long.BYTES;
        long count = 0;
        for (Items item = items.get(); item.advance(); count++) {
            if (count < room) {
                digits.add(item);
            }
        }
        if (count == 0) {
            return Value.NULL;
        }
        BigDecimal place = fraction.multiply(BigDecimal.valueOf(count - 1));
        long rank = place.longValue();
        BigDecimal beyond = place.subtract(BigDecimal.valueOf(rank));

        List<Item> from = select(items, digits.count == count ? digits.narrow(rank) : Range.all(count, rank));
        BigDecimal low = exact(from.getFirst().value());
        BigDecimal high = low;
        if (beyond.signum() > 0) {
            high = exact((from.size() > 1 ? from.get(1) : select(items, Range.all(count, rank + 1)).getFirst())
                    .value());
        }
        BigDecimal between = low.add(high.subtract(low).multiply(beyond));
        if (!givesDecimal(items)) {
            return new FloatValue(between.doubleValue());
        }
        int places = Math.max(between.stripTrailingZeros().scale(), Math.max(low.scale(), high.scale()));
        return Decimals.fit(between.setScale(places, RoundingMode.UNNECESSARY));
    }

    /** The item that is wanted, and perhaps those that follow it. Equal items keep their input order. */
    private static List<Item> select(Supplier<Items> items, Range range) {
        ByteBuilder prefix = range.prefix();
        long left = range.count();
        long wanted = range.rank();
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
