package dev.clinker.format.hl7;

import dev.clinker.format.AnswerPlan;
import dev.clinker.format.ControlNumbersUsed;
import dev.clinker.format.MessageWriter;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.ReadContext;
import dev.clinker.format.edi.HeaderSections;
import dev.clinker.format.edi.MessageSource;
import dev.clinker.format.edi.MessageText;
import dev.clinker.format.edi.segment.ControlNumbers;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.write.HeaderSegment;
import dev.clinker.format.edi.write.SegmentSpeller;
import dev.clinker.format.edi.write.SegmentTemplate;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Origin;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes an ACK for each message of a file, in that message's delimiters. Elements are one behind an MSH's fields. */
final class Hl7Answerer implements AnswerPlan.Answerer {

    private static final String ACK = "ACK";
    private static final int PROCESSING_ID = 10;
    private static final int VERSION = 11;
    /** The elements of the sender's application and facility, and of the receiver's. */
    private static final int SENDER = 2;
    private static final int RECEIVER = 4;
    private static final int DELIMITERS = 5;
    /** Before version 2.5, an ERR has only its first field. */
    private static final Pattern HAS_SHORT_ERROR = Pattern.compile("2\\.[0-4](?!\\d).*");
    private static final String ERROR_TABLE = "HL70357";

    private final Hl7AnswerPlan plan;
    private final AnswerPlan.Settings settings;
    private final SegmentTemplate template;
    private final ByteBuilder body = new ByteBuilder();

    private OutputStream out = OutputStream.nullOutputStream();
    private String declaration = "";
    private @Nullable Hl7Builder builder;
    private long answers;

    /**
     * What is said of a message that is not accepted.
     *
     * @param place the segment's id, its number among those with that id, and the field, as far as they apply
     */
    private record Verdict(String acknowledgment, String error, List<String> place) {

        private static final Verdict FAILED_LATER = new Verdict("AE", "207", List.of());

        static Verdict of(Violation violation) {
            List<String> place = Stream.of(violation.segment(), violation.sequence(), violation.field())
                    .map(String::valueOf)
                    .limit(violation.field() == 0 ? 2 : 3)
                    .toList();
            return switch (violation.kind()) {
                case UNKNOWN_TYPE -> new Verdict("AR", "200", place);
                case SEGMENT_ORDER -> new Verdict("AE", "100", place);
                case REQUIRED_FIELD -> new Verdict("AE", "101", place);
                case DATA_TYPE -> new Verdict("AE", "102", place);
            };
        }
    }

    Hl7Answerer(Hl7AnswerPlan plan, AnswerPlan.Settings settings) {
        this.plan = plan;
        this.settings = settings;
        this.template = plan.headers().header("MSH");
    }

    @Override
    public void startFile(OutputStream next) {
        out = next;
        builder = null;
    }

    @Override
    public long answer(ReadContext received, LongPredicate hasFailed) throws IOException {
        long before = answers;
        try (MessageSource messages = new Hl7Messages(MessageText.open(received, plan.source().encoding()),
                HeaderSections.NONE, null)) {
            for (long place = 1; place <= settings.mostMessages() && messages.nextMessage() != null; place++) {
                Segment header = Objects.requireNonNull(messages.nextSegment());
                Optional<Violation> violation = readRest(header, messages);
                if (!isAnswer(header)) {
                    Verdict otherwise = hasFailed.test(place) ? Verdict.FAILED_LATER : null;
                    write(header, violation.map(Verdict::of).orElse(otherwise));
                }
            }
        }
        return answers - before;
    }

    @Override
    public Optional<ControlNumbersUsed> endFile() {
        return Optional.empty();
    }

    private static boolean isAnswer(Segment header) {
        return StringUtils
                .substringBefore(ControlNumbers.text(header.element(Hl7Messages.TYPE)), header.syntax().component())
                .equals(ACK);
    }

    private Optional<Violation> readRest(Segment header, MessageSource messages) throws IOException {
        if (!plan.source().validate()) {
            messages.skipSegments();
            return Optional.empty();
        }
        MessageCheck check = new MessageCheck(header);
        for (Segment segment = header; segment != null; segment = messages.nextSegment()) {
            check.add(segment);
        }
        return check.firstViolation();
    }

    /** @param verdict null to accept the message */
    private void write(Segment received, @Nullable Verdict verdict) throws IOException {
        Value[] values = settings.header().apply(++answers);
        HeaderSegment header = headerFor(received, values);
        Hl7Builder message = builderFor(((Delimiters) received.syntax()).declaration());
        message.begin(MessageWriter.Start.MESSAGE, settings.envelope(), Origin.NONE);
        message.openMessage(header);

        body.setLength(0);
        SegmentSpeller speller = message.speller().into(body);
        HeaderSegment acknowledgment = HeaderSegment.blank("MSA", template.whole());
        acknowledgment.set(1, 1, verdict == null ? "AA" : verdict.acknowledgment());
        acknowledgment.inherit(2, received, Hl7Messages.CONTROL_ID);
        acknowledgment.write(speller);
        if (verdict != null) {
            error(verdict, header.text(VERSION, 1)).write(speller);
        }
        message.close(OutputBlocks.MESSAGE, values, body);
        message.commit(file -> file.write(body.array(), 0, body.length()));
    }

    private HeaderSegment headerFor(Segment received, Value[] values) {
        HeaderSegment header = new HeaderSegment(template, values);
        for (int part = 0; part < 2; part++) {
            header.inherit(SENDER + part, received, RECEIVER + part);
            header.inherit(RECEIVER + part, received, SENDER + part);
        }
        HeaderSegment type = HeaderSegment.blank("MSH", template.whole());
        type.inherit(1, received, Hl7Messages.TYPE);
        header.fallBack(Hl7Messages.TYPE, ACK, type.text(1, 2), ACK);
        header.fallBack(Hl7Messages.CONTROL_ID, Long.toString(answers));
        header.inherit(PROCESSING_ID, received, PROCESSING_ID);
        header.inherit(VERSION, received, VERSION);
        return header;
    }

    private HeaderSegment error(Verdict verdict, String version) {
        HeaderSegment error = HeaderSegment.blank("ERR", template.whole());
        String[] place = verdict.place().toArray(String[]::new);
        if (HAS_SHORT_ERROR.matcher(version).matches()) {
            error.fallBack(1, place);
            error.set(1, 4, verdict.error());
            error.put(1, 1, 4, 3, StringValue.of(ERROR_TABLE), template.whole());
        } else {
            error.fallBack(2, place);
            error.fallBack(3, verdict.error(), "", ERROR_TABLE);
            error.fallBack(4, "E");
        }
        return error;
    }

    /** A sender that leaves out some delimiters, or has some beyond ASCII, is answered in the usual ones. */
    private Hl7Builder builderFor(String received) {
        if (builder == null || !received.equals(declaration)) {
            declaration = received;
            boolean isUsable = received.length() >= DELIMITERS && StringUtils.isAsciiPrintable(received);
            builder = new Hl7Builder(plan.output(), plan.headers(), settings.jobStart(),
                    isUsable ? received : Hl7Builder.USUAL_DECLARATION);
            builder.startFile(out);
        }
        return builder;
    }
}
