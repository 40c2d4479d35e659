package dev.clinker.engine.combine;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.RowBuffer;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A view of one kept record. Its bytes are its place in its input and the lengths of its key and bounds,
 * followed by the key, the bounds and the kept values. Under {@code match: one}, its origin comes before those values.
 */
final class Entry {
    private final ValueDecoder header = new ValueDecoder(new byte[0], 0);
    /** Where each bound starts, and then where the values do. */
    private final int[] marks;
    private byte[] bytes = {};
    private long place;
    private int start;
    private int keyStart;
    private int end;

    Entry(int boundCount) {
        this.marks = new int[boundCount + 1];
    }

    static void append(ByteBuilder out, long place, Operands operands, @Nullable Value origin, Row row, int[] kept) {
        ValueEncoder.writeLong(out, place);
        ValueEncoder.writeLong(out, operands.key().length());
        for (int bound = 0; bound < operands.boundCount(); bound++) {
            ValueEncoder.writeLong(out, operands.bound(bound).length());
        }
        out.append(operands.key().array(), 0, operands.key().length());
        for (int bound = 0; bound < operands.boundCount(); bound++) {
            out.append(operands.bound(bound).array(), 0, operands.bound(bound).length());
        }
        if (origin != null) {
            ValueEncoder.write(out, origin);
        }
        for (int position : kept) {
            ValueEncoder.write(out, row.get(position));
        }
    }

    /** Moves to the cursor's next record, if there is one. */
    boolean advance(PayloadCursor cursor) {
        if (!cursor.advance()) {
            return false;
        }
        read(cursor);
        return true;
    }

    /** Moves to the record that the cursor is at. */
    void read(PayloadCursor cursor) {
        bytes = cursor.bytes();
        start = cursor.payloadStart();
        end = cursor.payloadEnd();
        header.moveTo(bytes, start);
        place = header.readLong();
        for (int i = 0; i < marks.length; i++) {
            marks[i] = (int) header.readLong();
        }
        keyStart = header.position();
        for (int i = 0; i < marks.length; i++) {
            marks[i] += i == 0 ? keyStart : marks[i - 1];
        }
    }

    long place() {
        return place;
    }

    int byteSize() {
        return end - start;
    }

    void addTo(Entries entries) {
        entries.add(place, bytes, marks, end);
    }

    void addTo(RowBuffer buffer) {
        buffer.add(bytes, start, end);
    }

    /** Appends its place and its values. */
    void appendAsCandidate(ByteBuilder out) {
        ValueEncoder.writeLong(out, place);
        out.append(bytes, marks[marks.length - 1], end);
    }

    void copyKeyTo(ByteBuilder out) {
        out.setLength(0);
        out.append(bytes, keyStart, marks[0]);
    }

    /** Its bounds and kept values. Only for an entry that has an origin. */
    void copyAllButOriginTo(ByteBuilder out) {
        int origin = marks[marks.length - 1];
        header.moveTo(bytes, origin);
        header.read();
        out.setLength(0);
        out.append(bytes, marks[0], origin).append(bytes, header.position(), end);
    }

    byte[] copyOfBound(int bound) {
        return Arrays.copyOfRange(bytes, marks[bound], marks[bound + 1]);
    }

    int compareBound(int bound, byte[] other) {
        return Arrays.compareUnsigned(bytes, marks[bound], marks[bound + 1], other, 0, other.length);
    }
}
