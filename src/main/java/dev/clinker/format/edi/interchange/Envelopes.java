package dev.clinker.format.edi.interchange;

import dev.clinker.format.edi.HeaderSections;
import dev.clinker.format.edi.Headers;
import dev.clinker.format.edi.MessageDialect;
import dev.clinker.format.edi.MessageText;
import dev.clinker.format.edi.SegmentLayout;
import dev.clinker.format.edi.path.PathDialect;
import dev.clinker.format.edi.segment.PositionNames;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The three envelopes of a format, and what else its structure has.
 *
 * @param format as in {@code type}
 * @param advice the id of the segment that may come before an interchange's header, or null
 * @param typePosition where a message's header has its type
 * @param groupsRequired whether every message is in a group
 * @param looseIds the segments that stand in an interchange, outside its groups
 */
public record Envelopes(String format, Wrapper interchange, Wrapper group, Wrapper message, @Nullable String advice,
        int typePosition, String referenceColumn, String typeColumn, boolean groupsRequired, Set<String> looseIds) {
    /**
     * One envelope. Its trailer has a count and then the control number.
     *
     * @param noun what messages call it
     * @param controlPosition where its header has the control number
     */
    public record Wrapper(String header, String trailer, String noun, int controlPosition) {}

    public Set<String> trailers() {
        return Set.of(interchange.trailer(), group.trailer(), message.trailer());
    }

    /** The segments that an interchange can start with. */
    List<String> openers() {
        return advice == null ? List.of(interchange.header()) : List.of(advice, interchange.header());
    }

    /** The segments that open an envelope around messages. */
    Set<String> outerHeaders() {
        return advice == null
                ? Set.of(interchange.header(), group.header())
                : Set.of(advice, interchange.header(), group.header());
    }

    /** Reads a file as a source whose messages are answered does, and shows each envelope as it ends. */
    public void survey(ReadingRules rules, MessageText text, ClosedEnvelope.Listener listener) throws IOException {
        try (InterchangeReader reader = new InterchangeReader(this, rules, text, HeaderSections.NONE, true)) {
            reader.survey(listener);
        }
    }

    public PathDialect paths(ReadingRules rules) {
        return new NumberedPaths(trailers(), rules.impliedQualifiers(), rules.dateCodes());
    }

    /** A source of this format. */
    public MessageDialect dialect(ReadingRules rules, int width, Map<Integer, SegmentLayout.Split> splits,
            List<Headers.Automatic> sections,
            @Nullable Charset encoding) {
        SegmentLayout layout = new SegmentLayout(SegmentLayout.Leading.usual(referenceColumn, typeColumn),
                PositionNames.ELEMENTS, width, splits);
        Headers headers = Headers.of(List.of(interchange.header(), group.header(), message.header()),
                PositionNames.ELEMENTS, sections);
        return new MessageDialect(format, paths(rules), layout, headers, rules.spellings(),
                (context, found, use) -> {
                    InterchangeReader.Opener opener = () -> new InterchangeReader(this, rules,
                            MessageText.open(context, encoding), found, use.acknowledged());
                    InterchangeReader reader = opener.open();
                    if (use.edited()) {
                        reader.keepMessages(opener);
                    }
                    return use.rejectedWhole()
                            ? BrokenEnvelopeFilter.open(this, reader, opener, context.resources().spill())
                            : reader;
                });
    }
}
