package dev.clinker.format.fixed;

import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.RecordBounds;
import dev.clinker.format.text.Spaces;
import dev.clinker.record.CodePoints;
import java.nio.charset.Charset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What reading one file takes, once its charset is known. Any thread may use it, unless it is sequential. */
final class FixedFile {
    private final FixedReadPlan plan;
    private final Charset charset;
    private final PositionUnit counting;
    private final boolean unitInDoubt;
    private final int longest;
    private final MainframeNumbers numbers;
    private final @Nullable PackedRecords packed;
    private final RecordBounds bounds;
    private final @Nullable Ruler soleRuler;

    FixedFile(FixedReadPlan plan, Charset charset) {
        FixedOptions geometry = plan.options().geometry();
        this.plan = plan;
        this.charset = charset;
        this.counting = geometry.counting(charset);
        this.unitInDoubt = geometry.leavesUnitInDoubt(charset);
        this.longest = plan.longest();
        this.numbers = new MainframeNumbers(charset);
        this.packed = plan.hasPacked() ? new PackedRecords(plan, charset) : null;
        this.bounds = Objects.requireNonNullElse(packed,
                geometry.hasLines()
                        ? RecordBounds.LINES
                        : new FixedLengthBounds(longest, counting == PositionUnit.UTF_8_BYTES));
        boolean continuous = counting == PositionUnit.ENCODED_BYTES && !geometry.hasLines();
        this.soleRuler = continuous ? new RawRuler(charset, longest, true) : null;
    }

    FixedReadPlan plan() {
        return plan;
    }

    Charset charset() {
        return charset;
    }

    boolean unitInDoubt() {
        return unitInDoubt;
    }

    boolean hasLines() {
        return plan.options().geometry().hasLines();
    }

    /** The length of the longest type of record. */
    int longest() {
        return longest;
    }

    MainframeNumbers numbers() {
        return numbers;
    }

    /** Null unless the layout has packed numbers. */
    @Nullable
    PackedRecords packed() {
        return packed;
    }

    RecordBounds bounds() {
        return bounds;
    }

    /** Whether only the record before tells if one starts inside a character, so that chunks cannot be read apart. */
    boolean isSequential() {
        return soleRuler != null;
    }

    Ruler rulerForChunk() {
        return switch (counting) {
            case CODE_POINTS -> new CodePointRuler(longest);
            case UTF_8_BYTES -> new ByteRuler();
            case ENCODED_BYTES -> soleRuler == null ? new RawRuler(charset, longest, false) : soleRuler;
        };
    }

    /**
     * Records that nothing separates, all of one length. Each counts as a line.
     *
     * @param countsBytes whether {@code length} is in bytes of UTF-8 rather than in code points
     */
    record FixedLengthBounds(int length, boolean countsBytes) implements RecordBounds {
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
            boolean onlyLineEnd = ByteSearch.isLineEnd(bytes[start])
                    && ByteSearch.afterLineEnd(bytes, start, end) == end;
            return onlyLineEnd || (countsBytes ? end - start : CodePoints.count(bytes, start, end)) == length;
        }
    }
}
