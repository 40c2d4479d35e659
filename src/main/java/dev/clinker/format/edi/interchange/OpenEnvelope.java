package dev.clinker.format.edi.interchange;

import dev.clinker.format.edi.segment.ControlNumbers;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.record.MapValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.record.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An envelope whose header is read and whose trailer is still to come. */
final class OpenEnvelope {
    private final Envelopes.Wrapper wrapper;
    private final Segment header;
    private final long trailerId;
    private final Value control;
    private final long ordinal;
    private final long firstMessage;
    private final List<Segment> headers;
    private final MapValue sections;
    private long count;

    /**
     * @param ordinal of its header among the file's segments
     * @param firstMessage the place in the file that the first message inside will have
     * @param headers those in scope inside it
     * @param sections of a document inside it
     */
    OpenEnvelope(Envelopes.Wrapper wrapper, Segment header, Value control, long ordinal, long firstMessage,
            List<Segment> headers,
            MapValue sections) {
        this.wrapper = wrapper;
        this.header = header;
        this.trailerId = SegmentId.of(wrapper.trailer());
        this.control = Values.detach(control);
        this.ordinal = ordinal;
        this.firstMessage = firstMessage;
        this.headers = headers;
        this.sections = sections;
    }

    Envelopes.Wrapper wrapper() {
        return wrapper;
    }

    boolean endsAt(long id) {
        return id == trailerId;
    }

    Value control() {
        return control;
    }

    List<Segment> headers() {
        return headers;
    }

    MapValue sections() {
        return sections;
    }

    /** How many messages it holds directly so far, or in a message how many segments. */
    long count() {
        return count;
    }

    void countOne() {
        count++;
    }

    /** Such as "the group that starts at segment 2". */
    String describe() {
        return "the " + wrapper.noun() + " that starts at segment " + ordinal;
    }

    /**
     * What is wrong with the trailer that the scanner has just given, if anything.
     *
     * @param counted what it counts, in the singular
     */
    ClosedEnvelope.@Nullable Fault check(Segment trailer, long actual, String counted, SegmentScanner scanner) {
        Value written = trailer.element(1);
        if (!ControlNumbers.isCount(written, actual)) {
            return new ClosedEnvelope.Fault(ClosedEnvelope.Flaw.WRONG_COUNT,
                    scanner.fault(scanner.subject(trailer.id()) + " has the count " + quote(written) + ", but "
                            + describe() + " has " + actual + " " + counted + (actual == 1 ? "" : "s")));
        }
        Value repeated = trailer.element(2);
        if (!ControlNumbers.same(repeated, control) || (!scanner.terminated() && isCutShort(repeated))) {
            return new ClosedEnvelope.Fault(ClosedEnvelope.Flaw.WRONG_REFERENCE,
                    scanner.fault(scanner.subject(trailer.id()) + " has the control number " + quote(repeated)
                            + ", but its `" + wrapper.header() + "` at segment " + ordinal + " has " + quote(control)));
        }
        return null;
    }

    ClosedEnvelope.Fault repeated(SegmentScanner scanner) {
        return new ClosedEnvelope.Fault(ClosedEnvelope.Flaw.REPEATED_REFERENCE, scanner.fault(
                describe() + " has the control number " + quote(control) + ", as an earlier one of its group has"));
    }

    ClosedEnvelope closed(@Nullable Segment trailer, long lastMessage, ClosedEnvelope.@Nullable Fault fault) {
        return new ClosedEnvelope(wrapper, header, trailer, sections, firstMessage, lastMessage, fault);
    }

    /** As a number, the start of a run of zeros equals all of it. */
    private boolean isCutShort(Value repeated) {
        String whole = ControlNumbers.text(control);
        String start = ControlNumbers.text(repeated);
        return start.length() < whole.length() && whole.startsWith(start);
    }

    private static String quote(Value value) {
        return ValueText.quote(ControlNumbers.text(value));
    }
}
