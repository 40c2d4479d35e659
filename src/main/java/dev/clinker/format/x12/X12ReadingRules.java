package dev.clinker.format.x12;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.convert.Spellings;
import dev.clinker.format.edi.MessageSpellings;
import dev.clinker.format.edi.interchange.DateCodes;
import dev.clinker.format.edi.interchange.InterchangeDelimiters;
import dev.clinker.format.edi.interchange.InterchangeReader;
import dev.clinker.format.edi.interchange.ReadingRules;
import dev.clinker.format.edi.interchange.SegmentScanner;
import dev.clinker.format.edi.scope.ScopeRules;
import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads an ISA by counting its separators, since its padding is often wrong, and knows the common loops. */
final class X12ReadingRules implements ReadingRules {
    /** Data element 1250. */
    private static final DateCodes DATE_CODES = new DateCodes(
            Map.of("DTP", afterCode(2), "DTM", afterCode(5), "DMG", afterCode(1), "INS", afterCode(11),
                    "PAT", afterCode(5)),
            Map.of("TT", "MMDDYY", "DB", "MMDDCCYY", "TR", "DDMMYYhhmm", "RD", "MMDDCCYY"),
            Set.of("RD8", "RD6", "RD", "RDT", "DTS"),
            Pattern.compile("C[CDMQY]|M[DM]|RD[245M]|RM[DY]|RTM|T[CMQSU]|Y[MY]"));
    private static final ScopeRules USUAL = loops("HL", "PO1", "IT1");
    private static final Map<Value, ScopeRules> BY_TYPE = Map.of(
            StringValue.of("837"), loops("HL", "CLM", "LX").hiddenLoops("CLM", "SBR", "LX"),
            StringValue.of("835"), loops("LX", "CLP").hiddenBehind("CLP", "SVC"),
            StringValue.of("834"), loops("INS"));

    @Override
    public Opening open(String tag, SegmentScanner scanner) throws IOException {
        int separator = present(scanner.character(), scanner);
        List<String> elements = elements(separator, scanner);
        InterchangeDelimiters delimiters = Isa.delimiters(elements, separator, present(scanner.terminator(), scanner));
        scanner.use(delimiters, true, Isa.ID);
        Segment header = header(elements, separator, scanner.line());
        Segment unpadded = header(elements.stream().map(String::stripTrailing).toList(), separator, scanner.line());
        Syntax syntax = new Syntax(separator, delimiters.repetition(), delimiters.component(), Syntax.NONE);
        return new Opening(header, unpadded, header.element(Isa.CONTROL), syntax, UTF_8, "", "");
    }

    @Override
    public ScopeRules scope(Value messageType) {
        return BY_TYPE.getOrDefault(messageType, USUAL);
    }

    @Override
    public boolean messagesAreDocuments() {
        return true;
    }

    @Override
    public Spellings spellings() {
        return MessageSpellings.X12;
    }

    @Override
    public DateCodes dateCodes() {
        return DATE_CODES;
    }

    private static DateCodes.Slot afterCode(int element) {
        return new DateCodes.Slot(Position.of(element + 1, 0), Position.of(element, 0));
    }

    private static ScopeRules loops(String... within) {
        return ScopeRules.within(within).summary("CTT", "TDS", "PLB", "AK9")
                .nesting("HL", Position.of(1, 0), Position.of(2, 0))
                .notInherited("CAS", "SAC", "AMT", "TXI")
                .leaf("CAS");
    }

    private static List<String> elements(int separator, SegmentScanner scanner) throws IOException {
        List<String> elements = new ArrayList<>();
        StringBuilder element = new StringBuilder();
        for (int length = 0; elements.size() < Isa.ELEMENTS - 1; length++) {
            int character = present(scanner.character(), scanner);
            if (length > InterchangeReader.LONGEST_HEADER) {
                throw scanner.fault("the `ISA` does not have its " + Isa.ELEMENTS + " elements");
            }
            if (character == separator) {
                elements.add(element.toString());
                element.setLength(0);
            } else {
                element.appendCodePoint(character);
            }
        }
        elements.add(Character.toString(present(scanner.character(), scanner)));
        return elements;
    }

    /** It holds the inner separators as data, so its own syntax has none. */
    private static Segment header(List<String> elements, int separator, long line) {
        return Segment.of(SegmentId.of(Isa.ID), StringValue.of(Isa.text(elements, separator)),
                new Syntax(separator, Syntax.NONE, Syntax.NONE, Syntax.NONE), line);
    }

    private static int present(int character, SegmentScanner scanner) {
        if (character == SegmentScanner.END) {
            throw scanner.fault("the file ends inside an `ISA`; it lacks `IEA`, so it may be cut off");
        }
        return character;
    }
}
