package dev.clinker.format.edifact;

import static dev.clinker.format.edi.interchange.AcknowledgmentRules.echo;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.AnswerPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.edi.interchange.AcknowledgmentRules;
import dev.clinker.format.edi.interchange.ClosedEnvelope;
import dev.clinker.format.edi.interchange.EchoedHeader;
import dev.clinker.format.edi.interchange.InterchangeAnswerPlan;
import dev.clinker.format.edi.interchange.InterchangeBuildPlan;
import dev.clinker.format.edi.interchange.InterchangeDelimiters;
import dev.clinker.format.edi.segment.ControlNumbers;
import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.write.BlockSegments;
import dev.clinker.format.edi.write.HeaderSegment;
import dev.clinker.format.edi.write.SegmentSpeller;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The CONTRL for each interchange. */
public record EdifactAcknowledgments(EdifactOutput output) implements AcknowledgmentRules {

    private static final String TYPE = "CONTRL";
    private static final String ACCEPTED = "7";
    private static final String REJECTED = "4";
    /** The same in a UNB and a UNG. */
    private static final int SENDER = 2;
    private static final int RECEIVER = 3;
    private static final int TEST_FLAG = 11;

    public static AnswerPlan plan(EdifactInput source, EdifactOutput output, OutputBlocks set,
            Diagnostics diagnostics) {
        EdifactEnvelopes usual = new EdifactEnvelopes(output.options(), false);
        BlockSegments headers = InterchangeAnswerPlan.headersOf(set, Unb.ENVELOPES, new EdifactReadingRules(),
                output.options(), diagnostics);
        HeaderSegment.checkConstants(headers.header(Unb.ID), set.envelope(),
                known -> usual.controlNumber(known, Unb.CONTROL), diagnostics);
        InterchangeBuildPlan building = new InterchangeBuildPlan(EdifactWritingRules.EXTENSION,
                EdifactWritingRules.MEDIA_TYPE,
                Unb.ENVELOPES, usual, headers, Set.of(), false);
        return new InterchangeAnswerPlan(building, new EdifactReadingRules(), source.encoding(),
                new EdifactAcknowledgments(output));
    }

    @Override
    public boolean isAnswer(ClosedEnvelope received) {
        int element = received.wrapper().equals(Unb.ENVELOPES.group()) ? 1 : Unb.ENVELOPES.typePosition();
        return ControlNumbers.text(Position.of(element, 1).first(received.header())).equals(TYPE);
    }

    @Override
    public List<Row> ofMessage(ClosedEnvelope message) {
        return List.of(verdict("UCM", message, 1, Unb.ENVELOPES.typePosition()));
    }

    @Override
    public Row ofGroup(ClosedEnvelope group) {
        return verdict("UCF", group, Unb.ENVELOPES.group().controlPosition(), SENDER, RECEIVER);
    }

    @Override
    public Row ofInterchange(ClosedEnvelope interchange) {
        return verdict("UCI", interchange, unb(interchange).controlPosition(), SENDER, RECEIVER);
    }

    @Override
    public SegmentSpeller openInterchange(HeaderSegment header, ClosedEnvelope received, DateTimeValue jobStart,
            ByteBuilder out) {
        Segment unb = received.header();
        header.inherit(1, unb, 1);
        header.inherit(SENDER, unb, RECEIVER);
        header.inherit(RECEIVER, unb, SENDER);
        header.inherit(TEST_FLAG, unb, TEST_FLAG + unb(received).controlPosition() - Unb.CONTROL);
        EchoedHeader echo = received.echo();
        boolean hadUna = !echo.advice().isEmpty();
        InterchangeDelimiters marks = hadUna ? InterchangeDelimiters.parse(echo.advice()) : echo.delimiters();
        boolean needsUna = hadUna && !marks.withRepetition(Unb.DEFAULTS.repetition()).equals(Unb.DEFAULTS);
        return new EdifactEnvelopes(output.options(), needsUna || Objects.requireNonNullElse(output.writeUna(), hadUna))
                .open(header, marks.separatesInAscii() ? marks : Unb.DEFAULTS, UTF_8, jobStart, out);
    }

    @Override
    public void completeMessage(HeaderSegment header, ClosedEnvelope interchange) {
        boolean isSyntax4 = ControlNumbers.text(Position.of(1, 2).first(interchange.header())).equals("4");
        header.fallBack(Unb.ENVELOPES.typePosition(), TYPE, isSyntax4 ? "4" : "D", isSyntax4 ? "1" : "3", "UN");
    }

    private static Unb unb(ClosedEnvelope interchange) {
        EchoedHeader header = interchange.echo();
        return new Unb(header.elements(), header.delimiters());
    }

    /** @param echoed the elements of its header that name it */
    private static Row verdict(String id, ClosedEnvelope received, int... echoed) {
        Stream<Value> name = IntStream.of(echoed).mapToObj(element -> echo(received.header(), element));
        ClosedEnvelope.Fault fault = received.fault();
        Stream<String> action = fault == null ? Stream.of(ACCEPTED) : Stream.of(REJECTED, switch (fault.flaw()) {
            case MISSING_TRAILER -> "13";
            case REPEATED_REFERENCE -> "26";
            case WRONG_REFERENCE -> "28";
            case WRONG_COUNT -> "29";
        }, received.wrapper().trailer());
        return AcknowledgmentRules.line(id, Stream.concat(name, action).toArray());
    }
}
