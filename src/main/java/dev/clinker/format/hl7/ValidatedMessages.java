package dev.clinker.format.hl7;

import dev.clinker.format.edi.Message;
import dev.clinker.format.edi.MessageSource;
import dev.clinker.format.edi.RejectedMessage;
import dev.clinker.format.edi.SegmentQueue;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.hl7.standard.MessageCheck;
import dev.clinker.format.hl7.standard.Violation;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Category;
import dev.clinker.record.MapValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Holds each message back until it is checked against its version, and rejects as a whole one that fails. */
final class ValidatedMessages implements MessageSource {
    private final MessageSource unchecked;
    private final SegmentQueue segments;

    ValidatedMessages(MessageSource unchecked, SpillSpace spill) {
        this.unchecked = unchecked;
        this.segments = new SegmentQueue(spill);
    }

    @Override
    public @Nullable Message nextMessage() throws IOException {
        Message message = unchecked.nextMessage();
        if (message == null) {
            return null;
        }
        Segment header = Objects.requireNonNull(unchecked.nextSegment());
        MessageCheck check = new MessageCheck(header);
        for (Segment segment = header; segment != null; segment = unchecked.nextSegment()) {
            check.add(segment);
            segments.add(segment.detached());
        }
        Optional<Violation> violation = check.firstViolation();
        if (violation.isPresent()) {
            throw rejection(message, check.version(), violation.get());
        }
        return message;
    }

    @Override
    public @Nullable Segment nextSegment() throws IOException {
        return segments.poll();
    }

    @Override
    public void close() throws IOException {
        try (unchecked) {
            segments.close();
        }
    }

    private RejectedMessage rejection(Message message, String version, Violation violation) throws IOException {
        ByteBuilder text = new ByteBuilder();
        for (Segment segment = segments.poll(); segment != null; segment = segments.poll()) {
            text.append(segment.text()).append('\r');
        }
        SequencedMap<String, Value> asRead = new LinkedHashMap<>();
        asRead.put("set_ref", message.reference());
        asRead.put("message", text.toStringValue());
        String name = message.reference() instanceof StringValue id ? "message " + ValueText.quote(id) : "the message";
        RecordFailure failure = new RecordFailure(Category.VALIDATION_FAILURE,
                name + " is not valid HL7 v" + version + " at " + violation.location() + ": " + violation.problem());
        return new RejectedMessage(failure.inField(violation.location()), new MapValue(asRead), message.document(),
                message.line());
    }
}
