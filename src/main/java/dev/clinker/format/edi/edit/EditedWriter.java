package dev.clinker.format.edi.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.FormatWriter;
import dev.clinker.format.edi.edit.MessageStyle.Styles;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.write.SegmentOutput;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes each message inside the envelopes that it came in, which it shares with its neighbours if it can. */
final class EditedWriter implements FormatWriter {

    private static final StringValue USUAL_ENDING = StringValue.of("\r");

    private final MessageEditPlan plan;
    private final EditDialect dialect;
    private final Styles styles;
    private final OutputStream out;
    private final SegmentOutput encoded;
    private final ByteBuilder text = new ByteBuilder();
    /** Outermost first. */
    private final List<Envelope> open = new ArrayList<>();

    private boolean begun;
    /** The charset of the whole output, if it has one. */
    private @Nullable Charset fixed;
    /** The last segment of a file may have no ending, and then borrows one if another follows it here. */
    private StringValue latestEnding = USUAL_ENDING;
    private boolean lacksEnding;

    private static final class Envelope {

        private final int file;
        private final Value number;
        private final Segment header;
        private final Charset charset;
        private @Nullable Segment trailer;
        private StringValue ending = StringValue.EMPTY;
        private long envelopes;
        private long messages;

        Envelope(int file, Value number, Segment header, Charset charset) {
            this.file = file;
            this.number = number;
            this.header = header;
            this.charset = charset;
        }

        /** A rule may have given two messages of one envelope different headers. */
        boolean is(int otherFile, Value otherNumber, Segment otherHeader) {
            return file == otherFile && number.equals(otherNumber) && header.text().equals(otherHeader.text());
        }
    }

    EditedWriter(MessageEditPlan plan, OutputStream out) {
        this.plan = plan;
        this.dialect = plan.dialect();
        this.styles = new Styles(dialect);
        this.out = out;
        this.encoded = new SegmentOutput(out, UTF_8);
        this.fixed = plan.encoding();
    }

    @Override
    public void write(Row row) throws IOException {
        KeptMessage message = KeptMessage.from(row.get(0));
        Styles.Known known = styles.of(message);
        if (!begun) {
            begin(known.style());
        }
        SegmentList list = new SegmentList(message.segments());
        int depth = message.envelopes().size();
        int own = list.countRest() - 2 * depth;
        for (int level = 0; level < depth && list.next(); level++) {
            if (plan.repeatsEnvelopes()) {
                enter(level, row.origin().file().id(), message.envelopes().get(level), list, known);
            }
        }
        closeFrom(depth);
        for (int index = 0; index < own && list.next(); index++) {
            append(list.text(), list.ending());
        }
        flush(charsetOf(known.style()));
        if (!open.isEmpty()) {
            open.getLast().messages++;
            keepTrailers(list, known.notation());
        }
    }

    @Override
    public void finish() throws IOException {
        closeFrom(0);
    }

    /** A byte order mark speaks for the whole file, so the first message's charset then does too. */
    private void begin(MessageStyle first) {
        begun = true;
        if (fixed == null) {
            fixed = first.fixedCharset() ? first.charset() : null;
            text.append(first.preamble());
        }
    }

    private Charset charsetOf(MessageStyle style) {
        if (fixed != null) {
            return fixed;
        }
        // UTF-16 and UTF-32 cannot share a file with the others.
        return style.charset().name().startsWith("UTF-") ? UTF_8 : style.charset();
    }

    /** @param list stands on the envelope's header */
    private void enter(int level, int file, Value number, SegmentList list, Styles.Known known) throws IOException {
        Segment header = known.notation().read(list.id(), list.text());
        if (level < open.size() && open.get(level).is(file, number, header)) {
            return;
        }
        closeFrom(level);
        if (level > 0) {
            open.getLast().envelopes++;
        } else if (!known.style().advice().isEmpty()) {
            endLatest();
            text.append(known.style().advice());
        }
        Charset charset = fixed == null ? dialect.ofEnvelopes(charsetOf(known.style())) : fixed;
        append(list.text(), list.ending());
        flush(charset);
        open.add(new Envelope(file, number, header.detached(), charset));
    }

    /** @param list stands on the message's last segment */
    private void keepTrailers(SegmentList list, EditDialect.Notation notation) {
        for (Envelope envelope : open.reversed()) {
            if (list.next() && envelope.trailer == null) {
                envelope.trailer = notation.read(list.id(), list.text().detached());
                envelope.ending = list.ending().detached();
            }
        }
    }

    private void closeFrom(int level) throws IOException {
        while (open.size() > level) {
            Envelope envelope = open.removeLast();
            Segment trailer = Objects.requireNonNull(envelope.trailer);
            long messages = dialect.countsMessages(trailer.id()) ? envelope.messages : -1;
            long count = envelope.envelopes > 0 ? envelope.envelopes : messages;
            append(Trailers.recounted(trailer, count, envelope.header, dialect), envelope.ending);
            flush(envelope.charset);
        }
    }

    private void append(StringValue segment, StringValue ending) {
        endLatest();
        text.append(segment).append(ending);
        lacksEnding = ending.isEmpty();
        latestEnding = lacksEnding ? latestEnding : ending;
    }

    private void endLatest() {
        if (lacksEnding) {
            text.append(latestEnding);
            lacksEnding = false;
        }
    }

    private void flush(Charset charset) throws IOException {
        if (charset.equals(UTF_8)) {
            text.writeTo(out);
        } else {
            String characters = text.toString();
            encoded.switchTo(charset);
            encoded.write(StringUtils.left(characters.strip(), 3), characters);
        }
        text.setLength(0);
    }
}
