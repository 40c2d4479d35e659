package dev.clinker.format.edi.interchange;

import dev.clinker.format.convert.Spellings;
import dev.clinker.format.edi.scope.ScopeRules;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.Value;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Map;

/** What an {@link InterchangeReader} leaves to its format. */
public interface ReadingRules {
    /**
     * Reads an interchange's header, and sets the scanner's delimiters.
     *
     * @param tag the interchange's first three characters, which are read already; fewer at the file's end
     */
    Opening open(String tag, SegmentScanner scanner) throws IOException;

    ScopeRules scope(Value messageType);

    Spellings spellings();

    DateCodes dateCodes();

    /** Whether an aggregate with {@code scope: document} groups by message, and not by file. */
    boolean messagesAreDocuments();

    /** By id, the filter that it has in a path when none is written. */
    default Map<String, String> impliedQualifiers() {
        return Map.of();
    }

    /**
     * How an interchange begins.
     *
     * @param inScope the header as paths read it
     * @param charset what the header declares
     * @param advice the characters of its UNA; empty if it has none
     * @param adviceAsRead that whole segment, and the blanks after it
     */
    record Opening(Segment header, Segment inScope, Value control, Syntax syntax, Charset charset, String advice,
            String adviceAsRead) {}
}
