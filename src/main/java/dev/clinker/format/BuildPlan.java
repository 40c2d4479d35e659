package dev.clinker.format;

import dev.clinker.record.DateTimeValue;
import dev.clinker.record.Value;

/**
 * An output's format and options, checked against its {@link OutputBlocks}. It writes messages, not rows. Immutable.
 */
public interface BuildPlan extends WritePlan {

    /** One writer serves all the files of an output, since control numbers go on from one to the next. */
    MessageWriter writer(Resources resources, DateTimeValue jobStart);

    /** What starts anew where rows differ in what the envelope's item of this number reads. */
    default MessageWriter.Start envelopeOf(int item) {
        return MessageWriter.Start.INTERCHANGE;
    }

    /** Whether the blocks of this level are {@code HL} loops. */
    default boolean isHierarchical(int level) {
        return false;
    }

    /** Whether the blocks that move up out of an absent level must follow that level's other blocks. */
    default boolean keepsLevelsTogether() {
        return false;
    }

    /** How many lines a block with these values takes, in a format that has {@code $file.lines}. */
    default int linesOf(int level, Value[] values) {
        return 0;
    }

    @Override
    default boolean needsFixedColumns() {
        return false;
    }

    @Override
    default FormatWriter open(WriteContext context) {
        throw new IllegalStateException("an output with `set` takes no single rows");
    }
}
