package dev.clinker.format.edi.edit;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.MessageText;
import dev.clinker.format.edi.scope.RowQueue;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Copies each message of one file while its reader cuts it into segments. The reader calls it for each segment before
 * it moves on to the next.
 *
 * <p>A message takes the trailers of its envelopes along, which come after it. So the file is read through for those
 * when its first envelope opens.
 */
public final class MessageKeeper implements AutoCloseable {

    /** The levels of envelopes: an interchange or an FHS, and a group or a BHS. */
    public static final int OUTER = 0;
    public static final int INNER = 1;

    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final MessageText text;
    private final Endings endings;
    private final TrailerSearch search;
    private final List<RowQueue> trailers;
    private final @Nullable Envelope[] open = new Envelope[INNER + 1];
    private final ByteBuilder segments = new ByteBuilder();
    private final ByteBuilder ending = new ByteBuilder();
    private @Nullable String preamble;
    private Value style = Value.NULL;
    private long envelopes;
    private long line;
    private long length;

    /** The reader's way to what follows a segment. */
    @FunctionalInterface
    public interface Endings {

        /** Adds the terminator of the segment that was just read, and the blanks after it. */
        void appendEnding(ByteBuilder out) throws IOException;
    }

    /** Reads the whole file anew. */
    @FunctionalInterface
    public interface TrailerSearch {

        void run(TrailerSink found) throws IOException;
    }

    /** Takes a trailer for each envelope that opens; one that is missing is empty. */
    @FunctionalInterface
    public interface TrailerSink {

        void add(int level, StringValue trailer, Endings ending) throws IOException;
    }

    /** The header and the trailer are each a {@link SegmentList}. */
    private record Envelope(IntValue number, StringValue header, StringValue trailer) {}

    public MessageKeeper(MessageText text, Endings endings, TrailerSearch search) {
        SpillSpace spill = text.input().resources().spill();
        this.text = text;
        this.endings = endings;
        this.search = search;
        this.trailers = List.of(new RowQueue(spill), new RowQueue(spill));
    }

    /** Before the reader looks for a segment outside any message. */
    public void passPreamble() throws IOException {
        if (preamble == null) {
            preamble = (text.marked() ? BYTE_ORDER_MARK : "") + endingFrom(endings);
        }
    }

    /** For the messages from here on; see {@link MessageStyle}. */
    public void use(String delimiters, Charset declared, String advice) {
        style = new MessageStyle(delimiters, Objects.requireNonNullElse(text.fixed(), declared), text.fixed() != null,
                Objects.requireNonNull(preamble), advice).toValue();
    }

    public void openEnvelope(int level, Segment header) throws IOException {
        StringValue headerList = listOf(header.text(), endings);
        if (envelopes++ == 0) {
            findTrailers();
        }
        Row trailer = trailers.get(level).poll();
        open[level] = new Envelope(new IntValue(envelopes), headerList,
                trailer == null ? listOf(StringValue.EMPTY, out -> {}) : (StringValue) trailer.get(0));
    }

    public void closeEnvelope(int level) {
        open[level] = null;
    }

    public void begin(Segment header) throws IOException {
        segments.setLength(0);
        for (Envelope envelope : open) {
            if (envelope != null) {
                segments.append(envelope.header());
            }
        }
        line = header.line();
        length = 0;
        add(header);
    }

    public void add(Segment segment) throws IOException {
        StringValue end = endingFrom(endings);
        length += segment.end() - segment.start() + end.byteLength();
        int most = text.input().resources().recordSize();
        if (length > most) {
            throw new LimitExceeded("the message on line " + line + ", which `edit` keeps whole, is longer than " + most
                    + " bytes", "record-size");
        }
        SegmentList.append(segments, segment.text(), end);
    }

    /** The message that has just ended. Once for each. */
    public Value finish() {
        List<Value> numbers = new ArrayList<>();
        for (int level = INNER; level >= OUTER; level--) {
            Envelope envelope = open[level];
            if (envelope != null) {
                segments.append(envelope.trailer());
                numbers.addFirst(envelope.number());
            }
        }
        return new KeptMessage(segments.toStringValue(), style, numbers).toValue();
    }

    @Override
    public void close() {
        trailers.forEach(RowQueue::close);
    }

    private void findTrailers() throws IOException {
        try {
            search.run((level, trailer, end) -> trailers.get(level).add(Row.of(listOf(trailer, end))));
        } catch (BadFile later) {
            // The reader reports it when it comes to that place, after the messages before it.
        }
    }

    private StringValue listOf(StringValue segment, Endings end) throws IOException {
        ByteBuilder list = new ByteBuilder();
        SegmentList.append(list, segment, endingFrom(end));
        return list.toStringValue();
    }

    /** Good until the next call. */
    private StringValue endingFrom(Endings source) throws IOException {
        ending.setLength(0);
        source.appendEnding(ending);
        return StringValue.slice(ending.array(), 0, ending.length());
    }
}
