package dev.clinker.format.x12;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.edit.MessageStyle;
import dev.clinker.format.edi.interchange.EchoedHeader;
import dev.clinker.format.edi.interchange.InterchangeDelimiters;
import dev.clinker.format.edi.interchange.InterchangeEditing;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** How X12 transaction sets are edited. An ISA is read without its padding, and padded again. */
public final class X12Editing extends InterchangeEditing {

    private static final long ISA = SegmentId.of(Isa.ID);

    private final @Nullable String replacement;

    /** @param replacement for a delimiter or line break in a new value; null if that fails the message */
    public X12Editing(@Nullable String replacement) {
        super(Isa.ENVELOPES, new X12ReadingRules(), new X12WritingRules(null, UTF_8));
        this.replacement = replacement;
    }

    @Override
    public Optional<String> refusal(String id, int element) {
        if (id.equals(Isa.ID) && (element == Isa.REPETITION || element >= Isa.ELEMENTS)) {
            return Optional.of(element > Isa.ELEMENTS ? "an `ISA` has no such element" : "it is a delimiter");
        }
        return super.refusal(id, element);
    }

    @Override
    public Charset declared(Segment outermost, Segment header) {
        return UTF_8;
    }

    @Override
    public Notation notation(MessageStyle style) {
        return new Separators(InterchangeDelimiters.parse(style.delimiters()));
    }

    private final class Separators implements Notation {

        private final InterchangeDelimiters delimiters;
        private final Syntax syntax;
        /** An ISA holds the inner separators as data. */
        private final Syntax ofIsa;
        private long replaced;

        Separators(InterchangeDelimiters delimiters) {
            this.delimiters = delimiters;
            this.syntax = new Syntax(delimiters.element(), delimiters.repetition(), delimiters.component(),
                    Syntax.NONE);
            this.ofIsa = new Syntax(delimiters.element(), Syntax.NONE, Syntax.NONE, Syntax.NONE);
        }

        @Override
        public Segment read(long id, StringValue text) {
            if (id != ISA) {
                return Segment.of(id, text, syntax, 0);
            }
            List<String> unpadded = EchoedHeader.elementsOf(Segment.of(id, text, ofIsa, 0)).stream()
                    .map(element -> StringUtils.stripEnd(element, " "))
                    .toList();
            return Segment.of(id, StringValue.of(Isa.text(unpadded, delimiters.element())), ofIsa, 0);
        }

        @Override
        public String spell(Value value, Segment segment, Segment header) {
            if (replacement == null || !(value instanceof StringValue text)) {
                return asData(value, segment, delimiters);
            }
            StringBuilder cleaned = new StringBuilder();
            for (int character : text.toString().codePoints().toArray()) {
                boolean isData = delimiters.takesAsData(character);
                cleaned.append(isData ? Character.toString(character) : replacement);
                replaced += isData ? 0 : 1;
            }
            return asData(StringValue.of(cleaned.toString()), segment, delimiters);
        }

        @Override
        public long takeReplaced() {
            long count = replaced;
            replaced = 0;
            return count;
        }

        @Override
        public StringValue written(Segment changed) {
            if (changed.id() != ISA) {
                return changed.text();
            }
            try {
                return StringValue.of(Isa.text(Isa.padded(EchoedHeader.elementsOf(changed)), delimiters.element()));
            } catch (BadFile quotingIt) {
                throw new BadFile("a value is longer than the fixed width of its element");
            }
        }
    }
}
