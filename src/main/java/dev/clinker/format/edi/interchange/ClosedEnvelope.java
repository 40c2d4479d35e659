package dev.clinker.format.edi.interchange;

import dev.clinker.format.BadFile;
import dev.clinker.format.document.Echo;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.record.MapValue;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An envelope or a message that has been read to its end.
 *
 * @param trailer null if it is missing
 * @param sections of a document inside it
 * @param firstMessage the place in the file of the first message inside
 * @param lastMessage that of the last; one less than the first if the envelope is empty
 * @param fault null if it is sound
 */
public record ClosedEnvelope(Envelopes.Wrapper wrapper, Segment header, @Nullable Segment trailer, MapValue sections,
        long firstMessage, long lastMessage, @Nullable Fault fault) {

    /** What can be wrong with one. */
    public enum Flaw {
        MISSING_TRAILER,
        WRONG_COUNT,
        WRONG_REFERENCE,
        /** An earlier message of its group has had its control number. */
        REPEATED_REFERENCE
    }

    /** A flaw, and how to tell a user of it. */
    public record Fault(Flaw flaw, BadFile error) {}

    /** How many it holds, counting each segment that stands outside any message as one. */
    public long messages() {
        return lastMessage - firstMessage + 1;
    }

    /** The header of an interchange, with its delimiters. */
    public EchoedHeader echo() {
        return Objects.requireNonNull(EchoedHeader.from(sections.get(Echo.own(wrapper.header()))));
    }

    void requireSound() {
        if (fault != null) {
            throw fault.error();
        }
    }

    /** Hears of each, the inner before the outer. Reading goes on after a fault, unless it throws. */
    @FunctionalInterface
    public interface Listener {

        void closed(ClosedEnvelope envelope) throws IOException;
    }
}
