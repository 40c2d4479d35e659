package dev.clinker.format.x12;

import static dev.clinker.format.edi.interchange.AcknowledgmentRules.echo;
import static dev.clinker.format.edi.interchange.AcknowledgmentRules.line;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.AnswerPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.edi.interchange.AcknowledgmentRules;
import dev.clinker.format.edi.interchange.ClosedEnvelope;
import dev.clinker.format.edi.interchange.EchoedHeader;
import dev.clinker.format.edi.interchange.InterchangeAnswerPlan;
import dev.clinker.format.edi.interchange.InterchangeBuildPlan;
import dev.clinker.format.edi.interchange.OutputOptions;
import dev.clinker.format.edi.segment.ControlNumbers;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.format.edi.write.BlockSegments;
import dev.clinker.format.edi.write.HeaderSegment;
import dev.clinker.format.edi.write.SegmentSpeller;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * The 997 or 999 for each group, and the TA1 for an interchange that has a fault.
 *
 * @param is999 false for a 997
 */
public record X12Acknowledgments(boolean is999, OutputOptions options) implements AcknowledgmentRules {

    private static final String GUIDE_OF_999 = "005010X231A1";
    private static final Set<String> ANSWERS = Set.of("997", "999");
    private static final String KIND_OF_GROUP = "FA";
    /** Each element of the answer's ISA that is taken from the one received, and from where. */
    private static final Map<Integer, Integer> ADDRESSES = Map.of(5, 7, 6, 8, 7, 5, 8, 6, 11, 11, 12, 12, 15, 15, 16,
            16);
    private static final int GROUP_VERSION = 8;
    private static final int VERSION_WITHOUT_GUIDE = 6;

    /** @param kind {@code 997} or {@code 999} */
    public static AnswerPlan plan(String kind, X12Input source, X12Output output, OutputBlocks set,
            Diagnostics diagnostics) {
        OutputOptions options = output.options();
        BlockSegments headers = InterchangeAnswerPlan.headersOf(set, Isa.ENVELOPES, new X12ReadingRules(), options,
                diagnostics);
        X12EnvelopeRules.checkConstants(headers, set, diagnostics);
        if (output.hasGroupHeader()) {
            InterchangeBuildPlan.refuseBesideSet("group_header", set.span(), diagnostics);
        }
        InterchangeBuildPlan building = new InterchangeBuildPlan(X12WritingRules.EXTENSION, X12WritingRules.MEDIA_TYPE,
                Isa.ENVELOPES, new X12EnvelopeRules(options, null), headers, Set.of(), false);
        return new InterchangeAnswerPlan(building, new X12ReadingRules(), source.encoding(),
                new X12Acknowledgments(kind.equals("999"), options));
    }

    @Override
    public boolean isAnswer(ClosedEnvelope received) {
        String kind = ControlNumbers.text(received.header().element(1));
        return received.wrapper().equals(Isa.ENVELOPES.group()) ? kind.equals(KIND_OF_GROUP) : ANSWERS.contains(kind);
    }

    @Override
    public List<Row> ofMessage(ClosedEnvelope set) {
        Segment header = set.header();
        ClosedEnvelope.Fault fault = set.fault();
        String trailer = is999 ? "IK5" : "AK5";
        return List.of(line("AK2", echo(header, 1), echo(header, 2), is999 ? echo(header, 3) : Value.NULL),
                fault == null ? line(trailer, "A") : line(trailer, "R", switch (fault.flaw()) {
                    case MISSING_TRAILER -> "2";
                    case WRONG_REFERENCE -> "3";
                    case WRONG_COUNT -> "4";
                    case REPEATED_REFERENCE -> "23";
                }));
    }

    @Override
    public Row ofGroup(ClosedEnvelope group) {
        Segment header = group.header();
        return line("AK1", echo(header, 1), echo(header, Isa.ENVELOPES.group().controlPosition()),
                is999 ? echo(header, GROUP_VERSION) : Value.NULL);
    }

    @Override
    public List<Row> afterGroup(ClosedEnvelope group, long found, long sound) {
        Segment trailer = group.trailer();
        String counted = trailer == null ? "" : ControlNumbers.text(trailer.element(1));
        Object included = StringUtils.isNumeric(counted) ? counted : found;
        ClosedEnvelope.Fault fault = group.fault();
        if (fault == null) {
            String partly = sound == 0 ? "R" : "P";
            return List.of(line("AK9", sound == found ? "A" : partly, included, found, sound));
        }
        return List.of(line("AK9", "R", included, found, 0, switch (fault.flaw()) {
            case MISSING_TRAILER -> "3";
            case WRONG_REFERENCE, REPEATED_REFERENCE -> "4";
            case WRONG_COUNT -> "5";
        }));
    }

    @Override
    public Row ofInterchange(ClosedEnvelope interchange) {
        Segment header = interchange.header();
        return line("TA1", echo(header, Isa.CONTROL), echo(header, X12EnvelopeRules.DATE),
                echo(header, X12EnvelopeRules.TIME),
                "R",
                switch (Objects.requireNonNull(interchange.fault()).flaw()) {
                    case WRONG_REFERENCE, REPEATED_REFERENCE -> "001";
                    case WRONG_COUNT -> "021";
                    case MISSING_TRAILER -> "023";
                });
    }

    /** What was received is repeated as it is, even if {@code set} could not have said it. */
    @Override
    public SegmentSpeller openInterchange(HeaderSegment header, ClosedEnvelope received, DateTimeValue jobStart,
            ByteBuilder out) {
        EchoedHeader echo = received.echo();
        boolean keepsDelimiters = echo.delimiters().separatesInAscii();
        int separator = keepsDelimiters ? echo.delimiters().element() : X12WritingRules.SEPARATOR;
        X12EnvelopeRules.checkInterchange(header);
        if (!keepsDelimiters) {
            header.fallBack(Isa.REPETITION, echo.delimiters().repetition() == Syntax.NONE ? "U" : "^");
            header.fallBack(Isa.ELEMENTS, ">");
        }
        IntPredicate isSet = IntStream.rangeClosed(1, Isa.ELEMENTS).filter(header::has).boxed().toList()::contains;
        ADDRESSES.forEach(
                (element, from) -> header.fallBack(element, StringUtils.stripEnd(echo.elements().get(from - 1), " ")));
        return new X12EnvelopeRules(options, null).write(header, isSet, separator, echo.delimiters().terminator(),
                jobStart,
                out);
    }

    @Override
    public void address(HeaderSegment header, Segment received) {
        String version = ControlNumbers.text(received.element(GROUP_VERSION));
        header.fallBack(1, KIND_OF_GROUP);
        header.inherit(2, received, 3);
        header.inherit(3, received, 2);
        header.fallBack(GROUP_VERSION, is999 ? GUIDE_OF_999 : StringUtils.left(version, VERSION_WITHOUT_GUIDE));
        // A group that names no version is answered in the commonest.
        header.fallBack(GROUP_VERSION, "004010");
    }

    @Override
    public void completeMessage(HeaderSegment header, ClosedEnvelope interchange) {
        header.fallBack(1, is999 ? "999" : "997");
        header.fallBack(3, is999 ? GUIDE_OF_999 : "");
    }
}
