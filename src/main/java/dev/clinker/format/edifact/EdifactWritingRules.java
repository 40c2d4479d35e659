package dev.clinker.format.edifact;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.interchange.EchoedHeader;
import dev.clinker.format.edi.interchange.InterchangeDelimiters;
import dev.clinker.format.edi.interchange.SegmentEncoder;
import dev.clinker.format.edi.interchange.WritingRules;
import dev.clinker.record.ValueText;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes the UNA and the UNB of an output's interchange, and numbers its messages.
 *
 * @param writeUna null for as the echoed interchange did
 * @param encoding null for what the UNB declares
 */
record EdifactWritingRules(@Nullable Boolean writeUna, @Nullable Charset encoding) implements WritingRules {
    static final String TYPE_OPTION = "message_type";
    static final String EXTENSION = "edi";
    static final String MEDIA_TYPE = "application/edifact";

    static final int LONGEST_CONTROL = 14;

    @Override
    public String extension() {
        return EXTENSION;
    }

    @Override
    public String mediaType() {
        return MEDIA_TYPE;
    }

    @Override
    public Heading literal(List<String> elements) {
        Unb unb = new Unb(elements, Unb.DEFAULTS);
        if (unb.element(unb.controlPosition()).isEmpty()) {
            throw new BadFile("element " + unb.controlPosition() + " is missing, which is the control reference that "
                    + "a `UNB` needs");
        }
        String control = unb.element(unb.controlPosition());
        if (control.length() > LONGEST_CONTROL) {
            throw new BadFile(
                    "UNB05 is " + ValueText.quote(control) + ", but has at most " + LONGEST_CONTROL + " characters");
        }
        return heading(unb, "");
    }

    @Override
    public Heading echoed(EchoedHeader header) {
        return heading(new Unb(header.elements(), header.delimiters()), header.advice());
    }

    @Override
    public String reference(long inGroup, long inInterchange) {
        return Long.toString(inInterchange);
    }

    @Override
    public String typeOption() {
        return TYPE_OPTION;
    }

    /** @param advice the characters of the UNA that it came with, or empty */
    private Heading heading(Unb unb, String advice) {
        InterchangeDelimiters delimiters = unb.delimiters();
        List<String> segments = new ArrayList<>();
        // What was read without a UNA needs none.
        boolean usual = advice.isEmpty() || delimiters.equals(new Unb(unb.elements(), Unb.DEFAULTS).delimiters());
        if (!usual || Objects.requireNonNullElse(writeUna, !advice.isEmpty())) {
            String characters = advice.isEmpty() ? delimiters.characters() : advice;
            segments.add(Unb.ADVICE + characters.substring(0, characters.offsetByCodePoints(characters.length(), -1)));
        }
        segments.add(new SegmentEncoder(delimiters).spell(Unb.ID, unb.elements(), delimiters));
        return new Heading(segments, unb.element(unb.controlPosition()), delimiters,
                encoding == null ? unb.charset(US_ASCII) : encoding);
    }
}
