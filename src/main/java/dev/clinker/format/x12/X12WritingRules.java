package dev.clinker.format.x12;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.interchange.EchoedHeader;
import dev.clinker.format.edi.interchange.InterchangeDelimiters;
import dev.clinker.format.edi.interchange.WritingRules;
import dev.clinker.record.ValueText;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Makes the ISA of an output's interchange, and numbers its transaction sets. */
record X12WritingRules(@Nullable List<String> groupHeader, Charset charset) implements WritingRules {
    static final String TYPE_OPTION = "set_type";
    static final String EXTENSION = "x12";
    static final String MEDIA_TYPE = "application/edi-x12";

    static final char SEPARATOR = '*';
    static final char TERMINATOR = '~';
    static final int REFERENCE_DIGITS = 4;

    @Override
    public String extension() {
        return EXTENSION;
    }

    @Override
    public String mediaType() {
        return MEDIA_TYPE;
    }

    @Override
    public Heading literal(List<String> entries) {
        List<String> elements = Isa.padded(entries);
        for (int i = 0; i < elements.size(); i++) {
            if (StringUtils.containsAny(elements.get(i), SEPARATOR, TERMINATOR, '\r', '\n')) {
                throw new BadFile(Isa.name(i + 1) + " is " + ValueText.quote(entries.get(i)) + ", but can hold no `"
                        + SEPARATOR + "`, `" + TERMINATOR + "` or line break");
            }
        }
        if (!StringUtils.isNumeric(entries.get(Isa.CONTROL - 1))) {
            throw new BadFile("ISA13 is " + ValueText.quote(entries.get(Isa.CONTROL - 1)) + ", but must be a number");
        }
        if (elements.get(Isa.REPETITION - 1).equals(elements.getLast())) {
            throw new BadFile("ISA11 and ISA16 are both " + ValueText.quote(elements.getLast()));
        }
        InterchangeDelimiters delimiters = Isa.delimiters(elements, SEPARATOR, TERMINATOR);
        delimiters.flaw().ifPresent(flaw -> {
            throw new BadFile("ISA16 separates components, and " + flaw);
        });
        return heading(elements, delimiters);
    }

    @Override
    public Heading echoed(EchoedHeader header) {
        return heading(header.elements(), header.delimiters());
    }

    @Override
    public String reference(long inGroup, long inInterchange) {
        return padded(Long.toString(inGroup));
    }

    @Override
    public String padded(String reference) {
        return StringUtils.leftPad(reference, REFERENCE_DIGITS, '0');
    }

    @Override
    public String typeOption() {
        return TYPE_OPTION;
    }

    @Override
    public boolean hasBinary() {
        return true;
    }

    private Heading heading(List<String> elements, InterchangeDelimiters delimiters) {
        return new Heading(List.of(Isa.text(elements, delimiters.element())), elements.get(Isa.CONTROL - 1), delimiters,
                charset);
    }
}
