package dev.clinker.format.fixed;

import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.RecordBounds;
import dev.clinker.format.text.Spaces;
import dev.clinker.record.CodePoints;

/**
 * Records that nothing separates, all of one length. Each counts as a line.
 *
 * @param countsBytes whether {@code length} is in bytes of UTF-8 rather than in code points
 */
record Blocks(int length, boolean countsBytes) implements RecordBounds {
    private static final int LONGEST_CHARACTER = 4;

    @Override
    public int findEnd(byte[] bytes, int start, int limit) {
        int nearest = start + Math.min(length, limit - start);
        int at = countsBytes ? nearest : ByteSearch.nonAscii(bytes, start, nearest);
        for (int counted = at - start; counted < length && at < limit; counted++) {
            at += Math.clamp(CodePoints.width(bytes[at]), 1, LONGEST_CHARACTER);
        }
        return Math.min(at, limit);
    }

    @Override
    public int startAfter(byte[] bytes, int end, int limit) {
        return end;
    }

    /** A Ctrl-Z that completes the last record is a part of it. */
    @Override
    public boolean holdsOnlyText() {
        return false;
    }

    /** A short record of spaces is not skipped, since it shows that the file is cut off. */
    @Override
    public boolean isBlank(byte[] bytes, int start, int end) {
        if (!Spaces.isBlank(bytes, start, end)) {
            return length > 1 && end - start == 1 && bytes[start] == CTRL_Z;
        }
        boolean onlyLineEnd = ByteSearch.isLineEnd(bytes[start]) && ByteSearch.afterLineEnd(bytes, start, end) == end;
        return onlyLineEnd || (countsBytes ? end - start : CodePoints.count(bytes, start, end)) == length;
    }
}
