package dev.clinker.engine.combine;

import dev.clinker.record.ByteBuilder;
import java.util.Arrays;

/** The ordinals, bounds and values of a known number of entries, in three arrays. Once filled, any thread may read. */
final class Entries {
    private final int marksOfEntry;
    private final ByteBuilder bytes;
    /** For each entry, where each of its bounds starts and then where its ordinal does, which its values follow. */
    private final int[] marks;
    private final long[] ordinals;
    private int size;

    /** @param bytes where to append */
    Entries(int boundCount, int count, ByteBuilder bytes) {
        this.marksOfEntry = boundCount + 1;
        this.bytes = bytes;
        this.marks = new int[count * marksOfEntry];
        this.ordinals = new long[count];
    }

    /** @param sourceMarks the entry's marks in {@code source}, where it stops at {@code end} */
    void add(long ordinal, byte[] source, int[] sourceMarks, int end) {
        int shift = bytes.length() - sourceMarks[0];
        for (int i = 0; i < marksOfEntry; i++) {
            marks[size * marksOfEntry + i] = sourceMarks[i] + shift;
        }
        bytes.append(source, sourceMarks[0], end);
        ordinals[size++] = ordinal;
    }

    byte[] bytes() {
        return bytes.array();
    }

    int size() {
        return size;
    }

    long ordinal(int entry) {
        return ordinals[entry];
    }

    void moveToCandidate(Candidates candidates, int entry) {
        candidates.moveTo(bytes.array(), marks[(entry + 1) * marksOfEntry - 1]);
    }

    /** Appends the entry's ordinal and values. */
    void appendCandidate(ByteBuilder out, int entry) {
        int next = (entry + 1) * marksOfEntry;
        out.append(bytes.array(), marks[next - 1], entry + 1 == size ? bytes.length() : marks[next]);
    }

    int compareBound(int bound, int entry, ByteBuilder operand) {
        int mark = entry * marksOfEntry + bound;
        return Arrays.compareUnsigned(bytes.array(), marks[mark], marks[mark + 1], operand.array(), 0,
                operand.length());
    }

    int compareBound(int bound, int entry, int otherEntry) {
        int mark = entry * marksOfEntry + bound;
        int other = otherEntry * marksOfEntry + bound;
        byte[] all = bytes.array();
        return Arrays.compareUnsigned(all, marks[mark], marks[mark + 1], all, marks[other], marks[other + 1]);
    }
}
