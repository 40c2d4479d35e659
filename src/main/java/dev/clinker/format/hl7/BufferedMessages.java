package dev.clinker.format.hl7;

import dev.clinker.format.edi.Message;
import dev.clinker.format.edi.MessageSource;
import dev.clinker.format.edi.RejectedMessage;
import dev.clinker.format.edi.SegmentQueue;
import dev.clinker.format.edi.segment.Segment;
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
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads each message to its end before giving any of it, to reject as a whole one that breaks its version, or to let
 * its rows bring its {@linkplain Message#TEXT text} to a writer.
 */
final class BufferedMessages implements MessageSource {
    private final MessageSource messages;
    private final boolean validates;
    private final boolean keepsText;
    private final SegmentQueue segments;

    BufferedMessages(MessageSource messages, boolean validates, boolean keepsText, SpillSpace spill) {
        this.messages = messages;
        this.validates = validates;
        this.keepsText = keepsText;
        this.segments = new SegmentQueue(spill);
    }

    @Override
    public @Nullable Message nextMessage() throws IOException {
        Message message = messages.nextMessage();
        if (message == null) {
            return null;
        }
        Segment header = Objects.requireNonNull(messages.nextSegment());
        MessageCheck check = validates ? new MessageCheck(header) : null;
        ByteBuilder text = new ByteBuilder();
        for (Segment segment = header; segment != null; segment = messages.nextSegment()) {
            if (check != null) {
                check.add(segment);
            }
            text.append(segment.text()).append('\r');
            segments.add(segment.detached());
        }
        if (check != null) {
            check.firstViolation().ifPresent(violation -> {
                segments.close();
                throw rejection(message, text.toStringValue(), check.version(), violation);
            });
        }
        return keepsText ? message.withText(text.toStringValue()) : message;
    }

    @Override
    public @Nullable Segment nextSegment() throws IOException {
        return segments.poll();
    }

    @Override
    public @Nullable Value kept() {
        return messages.kept();
    }

    @Override
    public void close() throws IOException {
        try (messages) {
            segments.close();
        }
    }

    private static RejectedMessage rejection(Message message, StringValue text, String version, Violation violation) {
        SequencedMap<String, Value> asRead = new LinkedHashMap<>();
        asRead.put("set_ref", message.reference());
        asRead.put("message", text);
        String name = message.reference() instanceof StringValue id ? "message " + ValueText.quote(id) : "the message";
        RecordFailure failure = new RecordFailure(Category.VALIDATION_FAILURE,
                name + " is not valid HL7 v" + version + " at " + violation.location() + ": " + violation.problem());
        return new RejectedMessage(failure.inField(violation.location()), new MapValue(asRead), message.document(),
                message.line());
    }
}
