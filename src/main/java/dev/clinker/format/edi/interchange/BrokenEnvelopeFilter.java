package dev.clinker.format.edi.interchange;

import dev.clinker.format.edi.Message;
import dev.clinker.format.edi.MessageSource;
import dev.clinker.format.edi.RejectedMessage;
import dev.clinker.format.edi.scope.RowQueue;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.record.Category;
import dev.clinker.record.Document;
import dev.clinker.record.IntValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Rejects each message that lies in a broken envelope, and gives the others. A trailer comes after the messages that
 * it speaks for, so the file is first read through for its faults.
 */
final class BrokenEnvelopeFilter implements MessageSource {
    private final Envelopes envelopes;
    private final MessageSource messages;
    /** Innermost first. */
    private final SequencedMap<Envelopes.Wrapper, Faults> faults = new LinkedHashMap<>();
    private long place;

    private BrokenEnvelopeFilter(Envelopes envelopes, MessageSource messages, SpillSpace spill) {
        this.envelopes = envelopes;
        this.messages = messages;
        for (Envelopes.Wrapper level : List.of(envelopes.message(), envelopes.group(), envelopes.interchange())) {
            faults.put(level, new Faults(spill));
        }
    }

    /** Takes over the reader. */
    static MessageSource open(Envelopes envelopes, InterchangeReader reader, InterchangeReader.Opener again,
            SpillSpace spill) throws IOException {
        reader.listen(alreadyNoted -> {});
        BrokenEnvelopeFilter sound = new BrokenEnvelopeFilter(envelopes, reader, spill);
        try (InterchangeReader ahead = again.open()) {
            ahead.survey(sound::note);
            for (Faults level : sound.faults.values()) {
                level.advance();
            }
            return sound;
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(sound);
            throw failure;
        }
    }

    @Override
    public @Nullable Message nextMessage() throws IOException {
        for (Faults level : faults.values()) {
            level.passThrough(place);
        }
        Message message = messages.nextMessage();
        if (message == null) {
            return null;
        }
        place = message.document().message();
        for (Faults level : faults.values()) {
            Fault fault = level.next;
            if (fault != null && fault.first() <= place) {
                messages.skipSegments();
                throw rejection(fault, message.reference(), message.document(), message.line());
            }
        }
        return message;
    }

    @Override
    public @Nullable Segment nextSegment() throws IOException {
        return messages.nextSegment();
    }

    @Override
    public @Nullable Value kept() {
        return messages.kept();
    }

    @Override
    public void close() throws IOException {
        try (messages) {
            faults.values().forEach(level -> level.later.close());
        }
    }

    private void note(ClosedEnvelope closed) {
        ClosedEnvelope.Fault fault = closed.fault();
        if (fault != null) {
            Objects.requireNonNull(faults.get(closed.wrapper())).add(new Fault(closed.firstMessage(),
                    closed.lastMessage(), fault.error().line(), fault.error().message()));
        }
    }

    private RejectedMessage rejection(Fault fault, Value reference, Document document, long line) {
        SequencedMap<String, Value> asRead = new LinkedHashMap<>();
        asRead.put(envelopes.referenceColumn(), reference);
        return new RejectedMessage(new RecordFailure(Category.STRUCTURAL_VALIDATION, fault.problem()),
                new MapValue(asRead), document, line);
    }

    private record Fault(long first, long last, long line, String problem) {}

    /** Those of one kind of envelope, in the file's order. Many wait on disk. */
    private final class Faults {
        private final RowQueue later;
        private @Nullable Fault next;

        Faults(SpillSpace spill) {
            this.later = new RowQueue(spill);
        }

        void add(Fault fault) {
            later.add(Row.of(new IntValue(fault.first()), new IntValue(fault.last()), new IntValue(fault.line()),
                    StringValue.of(fault.problem())));
        }

        void advance() throws IOException {
            Row row = later.poll();
            next = row == null
                    ? null
                    : new Fault(number(row, 0), number(row, 1), number(row, 2), row.get(3).toString());
        }

        /** Drops those that end by this message. An empty envelope has no message to report its fault, so it does. */
        void passThrough(long message) throws IOException {
            for (Fault fault = next; fault != null && fault.last() <= message; fault = next) {
                advance();
                if (fault.first() > fault.last()) {
                    throw rejection(fault, Value.NULL, Document.PLAIN, fault.line());
                }
            }
        }

        private static long number(Row row, int position) {
            return ((IntValue) row.get(position)).value();
        }
    }
}
