package dev.clinker.engine.accumulate;

import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.check.AggregateCall;
import dev.clinker.engine.group.Failures;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * For the functions that need every value of a group. Each value that is not null is kept as an <em>item</em>: the
 * lengths of its key and its payload, and then those. With a spill space, the first group's items move on to a spool.
 */
abstract sealed class Bags implements Accumulator permits DistinctCounts, Percentiles {
    private static final int BYTES_OF_A_BUILDER = 56;
    private static final ByteBuilder NO_ITEMS = new ByteBuilder(0);

    final @Nullable SpillSpace space;
    private final Kind kind;
    private final boolean keepsValues;
    private final ByteBuilder item = new ByteBuilder(0);
    private @Nullable ByteBuilder[] bags = {};
    private long bagBytes;
    /** The first group's earlier items, many to a record. */
    private @Nullable Spool spooled;
    /** What stands for the first group once its spool has been read: its result, and its packed failure. */
    private @Nullable ArrayValue settled;

    /** @param keepsValues whether an item's payload is its value, or is empty */
    Bags(AggregateCall call, @Nullable SpillSpace space, boolean keepsValues) {
        this.kind = call.arguments().getFirst().kind();
        this.space = space;
        this.keepsValues = keepsValues;
    }

    /** @param items may be asked for again and again */
    abstract Value resultOf(Supplier<Items> items);

    @Override
    public void grow(int capacity) {
        bags = Arrays.copyOf(bags, capacity);
    }

    @Override
    public void add(int group, Value[] arguments, int at) {
        if (!(arguments[at] instanceof NullValue)) {
            item.setLength(0);
            KeyEncoder.append(item, arguments[at], kind);
            int keyLength = item.length();
            if (keepsValues) {
                ValueEncoder.write(item, arguments[at]);
            }
            addItem(group, keyLength);
        }
    }

    @Override
    public void addAll(int[] groups, Selection rows, Vector[] arguments, int at, int count) {
        Vector values = arguments[at];
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.rows()[i];
            if (!values.isNull(row)) {
                item.setLength(0);
                KeyEncoder.append(item, values, row, kind);
                int keyLength = item.length();
                if (keepsValues) {
                    ValueEncoder.write(item, values, row);
                }
                addItem(groups[row], keyLength);
            }
        }
    }

    /** The items as the bytes of a string, which are no text; or what is settled, if they were too many. */
    @Override
    public Value save(int group) {
        ArrayValue known = settle(group);
        ByteBuilder bag = Objects.requireNonNullElse(bags[group], NO_ITEMS);
        return known != null ? known : StringValue.slice(bag.array(), 0, bag.length());
    }

    @Override
    public void merge(int group, Value saved) {
        if (saved instanceof StringValue items) {
            ByteBuilder bag = bagOf(group);
            int before = bag.array().length;
            noteGrowth(group, bag.append(items), before);
        } else {
            settled = (ArrayValue) saved;
        }
    }

    @Override
    public Value result(int group) {
        ArrayValue known = settle(group);
        if (known == null) {
            return resultOf(() -> new Items(null, Objects.requireNonNullElse(bags[group], NO_ITEMS)));
        }
        Failures.throwIfAny(known.items().getLast());
        return known.items().getFirst();
    }

    @Override
    public long byteSize() {
        return (long) Long.BYTES * bags.length + bagBytes;
    }

    private void addItem(int group, int keyLength) {
        ByteBuilder bag = bagOf(group);
        int before = bag.array().length;
        ValueEncoder.writeLong(bag, keyLength);
        ValueEncoder.writeLong(bag, (long) item.length() - keyLength);
        noteGrowth(group, bag.append(item.array(), 0, item.length()), before);
    }

    private ByteBuilder bagOf(int group) {
        ByteBuilder bag = bags[group];
        if (bag == null) {
            bag = new ByteBuilder(0);
            bags[group] = bag;
            bagBytes += BYTES_OF_A_BUILDER;
        }
        return bag;
    }

    private void noteGrowth(int group, ByteBuilder bag, int capacityBefore) {
        bagBytes += bag.array().length - capacityBefore;
        if (space != null && group == 0 && bag.length() >= space.blockSize()) {
            if (spooled == null) {
                spooled = space.newSpool();
            }
            spooled.add(bag.array(), 0, bag.length());
            bagBytes -= BYTES_OF_A_BUILDER + bag.array().length;
            bags[group] = null;
        }
    }

    /** Null for a group whose items are all in its bag. */
    private @Nullable ArrayValue settle(int group) {
        Spool earlier = spooled;
        if (group == 0 && earlier != null) {
            spooled = null;
            try (earlier) {
                settled = new ArrayValue(List.of(resultOf(() -> new Items(earlier.payloads(), bagOf(0))), Value.NULL));
            } catch (RecordFailure failure) {
                settled = new ArrayValue(List.of(Value.NULL, Failures.pack(failure)));
            }
        }
        return group == 0 ? settled : null;
    }

    /** A group's items in input order, starting before the first. An item's bytes never change. */
    static final class Items {
        private final ValueDecoder header = new ValueDecoder(NO_ITEMS.array(), 0);
        private final @Nullable PayloadCursor earlier;
        private @Nullable ByteBuilder latest;
        private int blockEnd;

        byte[] bytes = {};
        int keyStart;
        int keyEnd;
        int end;

        private Items(@Nullable PayloadCursor earlier, ByteBuilder latest) {
            this.earlier = earlier;
            this.latest = latest;
        }

        boolean advance() {
            if (end == blockEnd && !nextBlock()) {
                return false;
            }
            header.moveTo(bytes, end);
            int keyLength = (int) header.readLong();
            int payloadLength = (int) header.readLong();
            keyStart = header.position();
            keyEnd = keyStart + keyLength;
            end = keyEnd + payloadLength;
            return true;
        }

        private boolean nextBlock() {
            if (latest != null && earlier != null && earlier.advance()) {
                bytes = earlier.bytes();
                end = earlier.payloadStart();
                blockEnd = earlier.payloadEnd();
            } else if (latest != null) {
                bytes = latest.array();
                end = 0;
                blockEnd = latest.length();
                latest = null;
            }
            return end < blockEnd;
        }
    }
}
