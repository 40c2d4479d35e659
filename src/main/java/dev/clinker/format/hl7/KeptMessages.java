package dev.clinker.format.hl7;

import dev.clinker.format.edi.Message;
import dev.clinker.format.edi.MessageSource;
import dev.clinker.format.edi.SegmentQueue;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.record.ByteBuilder;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads each message to its end first, so that its rows can bring its {@linkplain Message#TEXT text} to a writer. */
final class KeptMessages implements MessageSource {
    private final MessageSource messages;
    private final SegmentQueue segments;

    KeptMessages(MessageSource messages, SpillSpace spill) {
        this.messages = messages;
        this.segments = new SegmentQueue(spill);
    }

    @Override
    public @Nullable Message nextMessage() throws IOException {
        Message message = messages.nextMessage();
        if (message == null) {
            return null;
        }
        ByteBuilder text = new ByteBuilder();
        for (Segment segment = messages.nextSegment(); segment != null; segment = messages.nextSegment()) {
            text.append(segment.text()).append('\r');
            segments.add(segment.detached());
        }
        return message.withText(text.toStringValue());
    }

    @Override
    public @Nullable Segment nextSegment() throws IOException {
        return segments.poll();
    }

    @Override
    public void close() throws IOException {
        try (messages) {
            segments.close();
        }
    }
}
