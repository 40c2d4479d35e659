package dev.clinker.format.edi.interchange;

import dev.clinker.format.BadFile;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an {@link InterchangeWriter} leaves to its format. */
public interface WritingRules {
    /** Of the default file name. */
    String extension();

    String mediaType();

    /**
     * From the elements that an option or an envelope node gives.
     *
     * @throws BadFile if they make no header
     */
    Heading literal(List<String> elements);

    Heading echoed(EchoedHeader header);

    /** Of a message whose rows give none, from its place in its group and in its interchange. */
    String reference(long inGroup, long inInterchange);

    /** As it is written, given as the rows have it. */
    default String padded(String reference) {
        return reference;
    }

    /** The option that gives the type of a message whose rows give none. */
    String typeOption();

    /** The elements that every group's header has, with the first group's control number; null if groups are echoed. */
    default @Nullable List<String> groupHeader() {
        return null;
    }

    /** Whether BIN and BDS segments hold counted bytes. */
    default boolean hasBinary() {
        return false;
    }

    /**
     * How an interchange begins.
     *
     * @param segments up to and with its header, without terminators
     * @param control its control number, as structured text
     */
    record Heading(List<String> segments, String control, InterchangeDelimiters delimiters, Charset charset) {}
}
