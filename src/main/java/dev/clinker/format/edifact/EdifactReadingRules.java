package dev.clinker.format.edifact;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BadFile;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.edi.MessageSpellings;
import dev.clinker.format.edi.interchange.DateCodes;
import dev.clinker.format.edi.interchange.EchoedHeader;
import dev.clinker.format.edi.interchange.InterchangeDelimiters;
import dev.clinker.format.edi.interchange.ReadingRules;
import dev.clinker.format.edi.interchange.SegmentScanner;
import dev.clinker.format.edi.scope.ScopeRules;
import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Value;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a UNA and a UNB, and knows the common loops. */
final class EdifactReadingRules implements ReadingRules {
    /** Data element 2379. */
    private static final DateCodes DATE_CODES = new DateCodes(
            Map.of("DTM", new DateCodes.Slot(Position.of(1, 2), Position.of(1, 3))),
            Map.of("2", "DDMMYY", "3", "MMDDYY", "4", "DDMMCCYY", "5", "DDMMCCYYhhmm",
                    "201", "YYMMDDhhmm", "206", "YYMMDDhhmm", "301", "YYMMDDhhmm",
                    "202", "YYMMDDhhmmss", "207", "YYMMDDhhmmss", "302", "YYMMDDhhmmss"),
            Set.of("711", "717", "718", "719"),
            Pattern.compile("[6-9]|10[3-9]|110|209|30[56]|[4-8]\\d\\d"));
    private static final int ADVICE_LENGTH = 6;
    private static final ScopeRules LOOPS = ScopeRules.within("CPS", "LIN")
            .summaryIf("UNS", "S")
            .summaryAnywhere("CNT")
            .notInherited("ALC", "MOA", "TAX");

    @Override
    public Opening open(String tag, SegmentScanner scanner) throws IOException {
        String advice = tag.equals(Unb.ADVICE) ? advice(scanner) : "";
        InterchangeDelimiters usual = scanner.sees(Unb.LEVEL_B.element()) ? Unb.LEVEL_B : Unb.DEFAULTS;
        InterchangeDelimiters advised = advice.isEmpty() ? usual : InterchangeDelimiters.parse(advice);
        // Whether anything repeats is known only once the header is read.
        scanner.use(advised.withRepetition(Syntax.NONE), false, tag);
        ByteBuilder adviceAsRead = new ByteBuilder();
        if (!advice.isEmpty()) {
            adviceAsRead.append(tag + advice.substring(0, advice.offsetByCodePoints(advice.length(), -1)));
            scanner.appendEnding(adviceAsRead);
        }
        if (!(advice.isEmpty() ? scanner.scanAfter(tag) : scanner.scan())) {
            throw cutOff(scanner);
        }
        if (scanner.id() != SegmentId.of(Unb.ID)) {
            throw scanner.fault("the `UNB` that opens an interchange is missing");
        }
        // Any bytes decode in this charset, and what names the real one is ASCII.
        Segment provisional = scanner.segment(new ReleaseSyntax(advised.withRepetition(Syntax.NONE)), ISO_8859_1);
        Unb unb = new Unb(EchoedHeader.elementsOf(provisional), advised);
        scanner.use(unb.delimiters(), false, tag);
        Syntax syntax = new ReleaseSyntax(unb.delimiters());
        Charset charset = unb.charset(UTF_8);
        Segment header = scanner.segment(syntax, charset);
        return new Opening(header, header, header.element(unb.controlPosition()), syntax, charset, advice,
                adviceAsRead.toString());
    }

    @Override
    public ScopeRules scope(Value messageType) {
        return LOOPS;
    }

    @Override
    public boolean messagesAreDocuments() {
        return false;
    }

    @Override
    public Spellings spellings() {
        return MessageSpellings.EDIFACT;
    }

    @Override
    public DateCodes dateCodes() {
        return DATE_CODES;
    }

    @Override
    public Map<String, String> impliedQualifiers() {
        return Map.of("UNS", "S");
    }

    private static String advice(SegmentScanner scanner) throws IOException {
        StringBuilder characters = new StringBuilder();
        for (int place = 1; place <= ADVICE_LENGTH; place++) {
            int character = place == ADVICE_LENGTH ? scanner.terminator() : scanner.character();
            if (character == SegmentScanner.END) {
                throw cutOff(scanner);
            }
            characters.appendCodePoint(character);
        }
        return characters.toString();
    }

    private static BadFile cutOff(SegmentScanner scanner) {
        return scanner.fault("the file ends before an interchange's `UNB` does; it lacks `UNZ`, so it may be cut off");
    }
}
