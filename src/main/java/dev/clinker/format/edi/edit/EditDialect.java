package dev.clinker.format.edi.edit;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.path.PathDialect;
import dev.clinker.format.edi.scope.ScopeRules;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.Set;

/** What editing leaves to a format. Immutable. */
public interface EditDialect {

    /** Of the default file name. */
    String extension();

    String mediaType();

    PathDialect paths();

    /** The segments that open a message or an envelope. */
    Set<String> headers();

    /** Why no rule may set this element of such a segment, if so. Elements are counted as in a {@link Segment}. */
    Optional<String> refusal(String id, int element);

    /** The blocks of the message that has this header. */
    ScopeRules blocks(Segment header);

    /** Where a header has the control number that names it. */
    int controlPosition(Segment header);

    /** Whether each message ends with a trailer, and every trailer repeats its header's control number. */
    boolean closesMessages();

    /** Whether the trailer counts the messages of an envelope that has no inner envelopes. */
    default boolean countsMessages(long trailer) {
        return true;
    }

    /** Whether such a segment holds the rest of the one before it. */
    default boolean isContinuation(long id) {
        return false;
    }

    /**
     * The charset that a message's headers declare.
     *
     * @param outermost the first of them, which may be the message's own
     * @throws BadFile if they declare one that cannot be written
     */
    Charset declared(Segment outermost, Segment header);

    /** The text of a message's header once it has values beyond ASCII, in a format where it may name no charset. */
    default StringValue declaring(Segment header, Charset charset) {
        return header.text();
    }

    /** The charset of the envelopes around a message that is in its declared one. */
    default Charset ofEnvelopes(Charset ofMessage) {
        return ofMessage;
    }

    Notation notation(MessageStyle style);

    /** How the segments of one {@link MessageStyle} are taken apart and put together. Belongs to one thread. */
    interface Notation {

        Segment read(long id, StringValue text);

        /**
         * One value as an item of the segment, with every character data.
         *
         * @param header of the message
         * @throws BadFile if the format cannot hold it; the message does not quote the value
         */
        String spell(Value value, Segment segment, Segment header);

        /** How many delimiters in values it has replaced since it was last asked. */
        default long takeReplaced() {
            return 0;
        }

        /**
         * What to write for a segment that was changed.
         *
         * @throws BadFile as {@link #spell} does
         */
        default StringValue written(Segment changed) {
            return changed.text();
        }
    }
}
