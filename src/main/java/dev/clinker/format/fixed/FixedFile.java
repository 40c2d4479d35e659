package dev.clinker.format.fixed;

import dev.clinker.format.text.RecordBounds;
import java.nio.charset.Charset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What reading one file takes, once its charset is known. Any thread may use it, unless it is sequential. */
final class FixedFile {
    private final FixedReadPlan plan;
    private final Charset charset;
    private final Counting counting;
    private final boolean unitInDoubt;
    private final int longest;
    private final MainframeNumbers numbers;
    private final @Nullable PackedRecords packed;
    private final RecordBounds bounds;
    private final @Nullable Ruler soleRuler;

    FixedFile(FixedReadPlan plan, Charset charset) {
        Geometry geometry = plan.options().geometry();
        this.plan = plan;
        this.charset = charset;
        this.counting = geometry.counting(charset);
        this.unitInDoubt = geometry.leavesUnitInDoubt(charset);
        this.longest = plan.longest();
        this.numbers = new MainframeNumbers(charset);
        this.packed = plan.hasPacked() ? new PackedRecords(plan, charset) : null;
        this.bounds = Objects.requireNonNullElse(packed,
                geometry.hasLines() ? RecordBounds.LINES : new Blocks(longest, counting == Counting.UTF_8_BYTES));
        boolean continuous = counting == Counting.ENCODED_BYTES && !geometry.hasLines();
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
}
