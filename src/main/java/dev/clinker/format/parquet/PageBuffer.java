package dev.clinker.format.parquet;

import dev.clinker.batch.Vector;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.Value;
import dev.clinker.record.Words;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The entries of one page, gathered but not yet encoded: a byte for each level, and the values in the plain encoding,
 * except that a boolean takes a byte. A row takes the same bytes whether it came in a vector or alone.
 */
final class PageBuffer {
    /** Definition levels. A null is one less than the value in whose place it stands. */
    static final int PRESENT = 1;
    static final int ITEM = 3;

    private static final int LARGEST_KEPT = 256 * 1024;
    private static final long[] POWERS_OF_TEN = LongStream.iterate(1, power -> power * 10)
            .limit(WrittenType.SHORT_DECIMAL_DIGITS + 1)
            .toArray();

    final ByteBuilder repetitions = new ByteBuilder(0);
    final ByteBuilder definitions = new ByteBuilder(0);
    final ByteBuilder values = new ByteBuilder(0);
    private final WrittenColumn column;
    private final WrittenType storage;
    private int entriesAtMark;
    private int valuesAtMark;

    PageBuffer(WrittenColumn column) {
        this.column = column;
        this.storage = column.storage();
    }

    int bytes() {
        return repetitions.length() + definitions.length() + values.length();
    }

    /** Empties it, and lets go of an array that a long value has stretched. */
    void clear() {
        for (ByteBuilder part : List.of(repetitions, definitions, values)) {
            if (part.length() > LARGEST_KEPT) {
                part.clear();
            }
            part.setLength(0);
        }
    }

    /** @throws RecordFailure if the column cannot hold the value; {@link #undo()} must follow */
    void add(Value value) {
        entriesAtMark = definitions.length();
        valuesAtMark = values.length();
        if (!column.isList()) {
            addEntry(value, PRESENT);
            return;
        }
        List<Value> items = value instanceof ArrayValue(List<Value> own) ? own : List.of(value);
        if (value instanceof NullValue || items.isEmpty()) {
            repetitions.append(0);
            definitions.append(items.isEmpty() ? PRESENT : 0);
            return;
        }
        for (int i = 0; i < items.size(); i++) {
            repetitions.append(Math.min(i, 1));
            addEntry(items.get(i), ITEM);
        }
    }

    /** Takes back the last {@link #add(Value)}. */
    void undo() {
        repetitions.setLength(column.isList() ? entriesAtMark : 0);
        definitions.setLength(entriesAtMark);
        values.setLength(valuesAtMark);
    }

    private void addEntry(Value value, int definition) {
        if (value instanceof NullValue) {
            definitions.append(definition - 1);
        } else {
            definitions.append(definition);
            column.encode(value, values);
        }
    }

    /**
     * Gives the first of these rows that cannot be added straight from the vector, and adds to {@code sizes}, which
     * starts at {@code from}, the bytes that each row before it will take.
     */
    int measure(Vector vector, int from, int to, int[] sizes) {
        if (column.isList()) {
            return from;
        }
        boolean takesFlat = vector.kind() == storage.kind && storage != WrittenType.NANO_TIMESTAMP;
        byte[] tags = vector.tags();
        long[] longs = vector.longs();
        for (int row = from; row < to; row++) {
            int tag = tags[row];
            if (tag == Vector.NULL) {
                sizes[row - from]++;
            } else if (!takesFlat || tag < 0 || (storage.kind == Kind.DECIMAL && !fitsDecimal(longs[row], tag))) {
                return row;
            } else {
                int size = storage.width > 0
                        ? storage.width
                        : Integer.BYTES + Vector.end(longs[row]) - Vector.start(longs[row]);
                sizes[row - from] += 1 + size;
            }
        }
        return to;
    }

    private boolean fitsDecimal(long coefficient, int scale) {
        int zeros = column.scale() - scale;
        int digits = column.precision() - zeros;
        if (zeros < 0 || zeros >= POWERS_OF_TEN.length) {
            return false;
        }
        return digits >= POWERS_OF_TEN.length
                || (coefficient > -POWERS_OF_TEN[digits] && coefficient < POWERS_OF_TEN[digits]);
    }

    /** Adds rows that {@link #measure} has passed. */
    void add(Vector vector, int from, int to) {
        byte[] tags = vector.tags();
        byte[] levels = definitions.reserve(to - from);
        int start = definitions.length() - from;
        for (int row = from; row < to; row++) {
            levels[start + row] = (byte) (tags[row] == Vector.NULL ? 0 : PRESENT);
        }
        definitions.setLength(start + to);
        if (storage.width == 0) {
            addTexts(vector, from, to);
        } else if (storage.kind == Kind.DECIMAL) {
            addDecimals(tags, vector.longs(), from, to);
        } else {
            addNumbers(tags, vector.longs(), from, to);
        }
    }

    private void addNumbers(byte[] tags, long[] longs, int from, int to) {
        int width = storage.width;
        byte[] bytes = values.reserve((to - from) * width + Long.BYTES);
        int at = values.length();
        for (int row = from; row < to; row++) {
            Words.put(bytes, at, longs[row]);
            at += tags[row] == Vector.NULL ? 0 : width;
        }
        values.setLength(at);
    }

    private void addDecimals(byte[] tags, long[] longs, int from, int to) {
        byte[] bytes = values.reserve((to - from) * storage.width);
        int at = values.length();
        for (int row = from; row < to; row++) {
            if (tags[row] == Vector.NULL) {
                continue;
            }
            long power = POWERS_OF_TEN[column.scale() - tags[row]];
            if (storage == WrittenType.SHORT_DECIMAL) {
                Words.put(bytes, at, longs[row] * power);
            } else {
                Words.put(bytes, at, Long.reverseBytes(Math.multiplyHigh(longs[row], power)));
                Words.put(bytes, at + Long.BYTES, Long.reverseBytes(longs[row] * power));
            }
            at += storage.width;
        }
        values.setLength(at);
    }

    private void addTexts(Vector vector, int from, int to) {
        byte[] text = vector.text();
        long[] slices = vector.longs();
        for (int row = from; row < to; row++) {
            if (!vector.isNull(row)) {
                int start = Vector.start(slices[row]);
                int end = Vector.end(slices[row]);
                PlainValues.append(end - start, Integer.BYTES, values);
                values.append(text, start, end);
            }
        }
    }
}
