package dev.clinker.format.edi;

import dev.clinker.format.BadFile;
import dev.clinker.format.EditPlan;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.record.Value;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one file, with its envelopes checked on the way. Broken structure is a {@link BadFile}. Belongs to
 * one thread.
 */
public interface MessageSource extends Closeable {
    /**
     * The next message, or null after the last. Called once the previous one has no more segments.
     *
     * @throws RejectedMessage in place of a message that gives no rows, after which the next call goes on
     */
    @Nullable
    Message nextMessage() throws IOException;

    /** The next segment of the message, its header first and no trailer; null after the last. */
    @Nullable
    Segment nextSegment() throws IOException;

    /** The message that has just ended, for the column {@link EditPlan#MESSAGE}; null unless an output edits it. */
    default @Nullable Value kept() {
        return null;
    }

    /** Passes over what is left of the message. */
    default void skipSegments() throws IOException {
        Segment segment;
        do {
            segment = nextSegment();
        } while (segment != null);
    }
}
