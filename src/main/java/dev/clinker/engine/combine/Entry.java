package dev.clinker.engine.combine;

import dev.clinker.record.ByteBuilder;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.RowBuffer;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.util.Arrays;

/**
 * A view of one kept record. Its bytes are the lengths of its key and bounds, the key, the bounds, and the
 * <em>candidate</em>: its ordinal and the kept values. Under {@code match: one}, the first value is its origin.
 */
final class Entry {
    private final ValueDecoder header = new ValueDecoder(new byte[0], 0);
    /** Where each bound starts, and then where the candidate does. */
    private final int[] marks;
    private byte[] bytes = {};
    private int start;
    private int keyStart;
    private int end;

    Entry(int boundCount) {
        this.marks = new int[boundCount + 1];
    }

    /** Appends all of an entry but its values. */
    static void appendHead(ByteBuilder out, Operands operands, long ordinal) {
        ValueEncoder.writeLong(out, operands.key().length());
        for (int bound = 0; bound < operands.boundCount(); bound++) {
            ValueEncoder.writeLong(out, operands.bound(bound).length());
        }
        out.append(operands.key().array(), 0, operands.key().length());
        for (int bound = 0; bound < operands.boundCount(); bound++) {
            out.append(operands.bound(bound).array(), 0, operands.bound(bound).length());
        }
        ValueEncoder.writeLong(out, ordinal);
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
        for (int i = 0; i < marks.length; i++) {
            marks[i] = (int) header.readLong();
        }
        keyStart = header.position();
        for (int i = 0; i < marks.length; i++) {
            marks[i] += i == 0 ? keyStart : marks[i - 1];
        }
    }

    byte[] bytes() {
        return bytes;
    }

    int keyStart() {
        return keyStart;
    }

    int keyEnd() {
        return marks[0];
    }

    int candidateStart() {
        return marks[marks.length - 1];
    }

    int end() {
        return end;
    }

    long ordinal() {
        header.moveTo(bytes, candidateStart());
        return header.readLong();
    }

    int byteSize() {
        return end - start;
    }

    void addTo(Entries entries) {
        entries.add(ordinal(), bytes, marks, end);
    }

    void addTo(RowBuffer buffer) {
        buffer.add(bytes, start, end);
    }

    void copyKeyTo(ByteBuilder out) {
        out.setLength(0);
        out.append(bytes, keyStart, marks[0]);
    }

    void copyBoundTo(int bound, ByteBuilder out) {
        out.setLength(0);
        out.append(bytes, marks[bound], marks[bound + 1]);
    }

    /** As {@link Operands#appendSortKey} made it. */
    void copySortKeyTo(ByteBuilder out) {
        out.setLength(0);
        out.append(bytes, keyStart, marks[Math.min(1, marks.length - 1)]);
    }

    /** Appends all of it, with another ordinal. */
    void appendTo(ByteBuilder out, long ordinal) {
        ValueEncoder.writeLong(out.append(bytes, start, candidateStart()), ordinal);
        out.append(bytes, valuesStart(), end);
    }

    int valuesStart() {
        ordinal();
        return header.position();
    }

    byte[] copyOfBound(int bound) {
        return Arrays.copyOfRange(bytes, marks[bound], marks[bound + 1]);
    }

    int compareBound(int bound, byte[] other) {
        return Arrays.compareUnsigned(bytes, marks[bound], marks[bound + 1], other, 0, other.length);
    }
}
