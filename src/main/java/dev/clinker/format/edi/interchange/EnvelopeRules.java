package dev.clinker.format.edi.interchange;

import dev.clinker.format.OutputBlocks;
import dev.clinker.format.edi.write.HeaderSegment;
import dev.clinker.format.edi.write.SegmentSpeller;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.RecordFailure;

/**
 * What an {@link InterchangeBuilder} leaves to X12 or EDIFACT: the defaults of their headers, and how they count.
 * Whatever cannot be written throws a {@link RecordFailure}.
 */
public interface EnvelopeRules {

    /** Completes a message's header, but for its reference. */
    void completeMessage(HeaderSegment message);

    /**
     * Completes an interchange's header, appends it, and gives the speller of all that follows.
     *
     * @param group as it is set for the first group
     */
    SegmentSpeller openInterchange(HeaderSegment interchange, HeaderSegment group, DateTimeValue jobStart,
            ByteBuilder out);

    /** Completes a group's header, but for its control number. The others are complete. */
    void completeGroup(HeaderSegment group, HeaderSegment interchange, HeaderSegment message, DateTimeValue jobStart);

    /** The control number that a header has at this position, in the form that {@link #next} takes. */
    String controlNumber(HeaderSegment header, int position);

    /** @param item is named if the number has no next */
    String next(String controlNumber, OutputBlocks.Item item);

    /** A message's reference as it is written. */
    default String padded(String reference) {
        return reference;
    }
}
