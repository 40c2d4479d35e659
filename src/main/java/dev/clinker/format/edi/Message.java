package dev.clinker.format.edi;

import dev.clinker.format.document.Echo;
import dev.clinker.format.edi.scope.ScopeRules;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.record.Document;
import dev.clinker.record.MapValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/**
 * What all segments of one message have in common.
 *
 * @param headers the segments around it that paths can read
 * @param reference its control number, or null
 * @param type its type, or null
 * @param zone the seconds by which its stamps are ahead of UTC, unless they name a zone themselves
 * @param line where it starts
 * @param real false for segments that stand outside any message, such as a TA1, and so give no row under
 *        {@code record: message}
 */
public record Message(Document document, List<Segment> headers, Value reference, Value type, ScopeRules rules, int zone,
        long line, boolean real) {
    /** The private section that holds its segments as they were read, if a writer wants them; a CR follows each. */
    public static final String TEXT = Echo.own("message");

    private static final int OWN_BYTES = 512;

    /** The same message, whose rows bring its {@link #TEXT} along. */
    public Message withText(StringValue text) {
        SequencedMap<String, Value> sections = new LinkedHashMap<>(document.sections().entries());
        sections.put(TEXT, text);
        Document keeping = new Document(document.number(), document.frame(), document.message(),
                new MapValue(sections));
        return new Message(keeping, headers, reference, type, rules, zone, line, real);
    }

    /** About how much memory it holds, which whoever keeps one of its rows keeps too. */
    long bytes() {
        long bytes = OWN_BYTES + Values.retainedSize(reference) + Values.retainedSize(type)
                + Values.retainedSize(document.sections().get(TEXT));
        for (Segment header : headers) {
            bytes += header.end() - header.start();
        }
        return bytes;
    }
}
