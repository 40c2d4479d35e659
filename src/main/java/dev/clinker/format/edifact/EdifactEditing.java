package dev.clinker.format.edifact;

import static java.nio.charset.StandardCharsets.US_ASCII;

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

/** How EDIFACT messages are edited. */
public final class EdifactEditing extends InterchangeEditing {

    public EdifactEditing() {
        super(Unb.ENVELOPES, new EdifactReadingRules(), new EdifactWritingRules(null, null));
    }

    @Override
    public int controlPosition(Segment header) {
        return header.id() == SegmentId.of(Unb.ID) ? unb(header).controlPosition() : super.controlPosition(header);
    }

    @Override
    public Charset declared(Segment outermost, Segment header) {
        return unb(outermost).charset(US_ASCII);
    }

    @Override
    public Notation notation(MessageStyle style) {
        InterchangeDelimiters delimiters = InterchangeDelimiters.parse(style.delimiters());
        return new Releases(delimiters, new ReleaseSyntax(delimiters));
    }

    /** Good for all but its delimiters. */
    private static Unb unb(Segment header) {
        Syntax syntax = header.syntax();
        return new Unb(EchoedHeader.elementsOf(header),
                new InterchangeDelimiters(syntax.component(), syntax.element(), '.', Syntax.NONE, Syntax.NONE,
                        Syntax.NONE));
    }

    private record Releases(InterchangeDelimiters delimiters, Syntax syntax) implements Notation {

        @Override
        public Segment read(long id, StringValue text) {
            return Segment.of(id, text, syntax, 0);
        }

        @Override
        public String spell(Value value, Segment segment, Segment header) {
            return asData(value, segment, delimiters);
        }
    }
}
