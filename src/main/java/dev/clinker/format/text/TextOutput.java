package dev.clinker.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BadFile;
import dev.clinker.format.ParallelWritePlan;
import dev.clinker.format.ParallelWritePlan.Encoder;
import dev.clinker.format.WriteContext;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.Optional;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The charset of a text output, and the writer of any format that is a header, encoded rows and a footer.
 *
 * @param byteOrderMark whether the file starts with one
 */
public record TextOutput(Charset charset, boolean byteOrderMark) {
    public static final TextOutput PLAIN = new TextOutput(UTF_8, false);

    private static final String MARK = "\uFEFF";

    public static boolean hasByteOrderMark(Charset charset) {
        return charset.newEncoder().canEncode(MARK);
    }

    /** {@code type} with the charset as its parameter. */
    public String mediaType(String type) {
        return type + ";charset=" + charset.name();
    }

    /** The first character of {@code text} that cannot be written. */
    public Optional<String> firstLacking(String text) {
        return CharsetCheck.firstLacking(charset.newEncoder(), text);
    }

    /** An encoder that also fails a row which holds a character that the charset lacks. */
    public Encoder checking(Encoder encoder, Schema columns) {
        return charset.equals(UTF_8) ? encoder : new CharsetCheck(encoder, columns, charset);
    }

    /**
     * Starts a file.
     *
     * @param encoder from {@link #checking}, for the rows that come one by one
     */
    public ParallelWritePlan.Writer open(WriteContext context, Encoder encoder, Framing framing) throws IOException {
        return open(context.out(), encoder, framing);
    }

    /** The same, for a file whose text all comes encoded. */
    public ParallelWritePlan.Writer openEncoded(OutputStream out, Framing framing) throws IOException {
        return open(out, (row, text) -> {
            throw new IllegalStateException("the file takes no single rows");
        }, framing);
    }

    private ParallelWritePlan.Writer open(OutputStream out, Encoder encoder, Framing framing) throws IOException {
        Optional<String> lacking = firstLacking(framing.header() + framing.footer());
        if (lacking.isPresent()) {
            throw new BadFile("the header holds " + ValueText.quote(lacking.get()) + ", which " + charset.name()
                    + " lacks; rename the column with `mapping`, or choose another `encoding`");
        }
        FramedWriter writer = new FramedWriter(out, charset, encoder, framing);
        writer.writeText(byteOrderMark && !marksItself() ? MARK + framing.header() : framing.header());
        return writer;
    }

    /** The JVM's {@code UTF-16}, for one, always starts with a mark. */
    private boolean marksItself() {
        return "aa".getBytes(charset).length < 2 * "a".getBytes(charset).length;
    }

    /** Fails a row whose text the output's charset cannot hold, before any of it reaches the file. */
    private static final class CharsetCheck implements Encoder {
        private final Encoder encoder;
        private final Schema columns;
        private final CharsetEncoder charset;

        CharsetCheck(Encoder encoder, Schema columns, Charset charset) {
            this.encoder = encoder;
            this.columns = columns;
            this.charset = charset.newEncoder();
        }

        static Optional<String> firstLacking(CharsetEncoder charset, String text) {
            if (charset.canEncode(text)) {
                return Optional.empty();
            }
            return text.codePoints().mapToObj(Character::toString).filter(one -> !charset.canEncode(one)).findFirst();
        }

        @Override
        public void encode(Row row, ByteBuilder out) {
            int start = out.length();
            encoder.encode(row, out);
            Optional<String> lacking = firstLacking(charset,
                    new String(out.array(), start, out.length() - start, UTF_8));
            if (lacking.isPresent()) {
                throw blame(row, lacking.get());
            }
        }

        private RecordFailure blame(Row row, String character) {
            String problem = " holds " + ValueText.quote(character) + ", which " + charset.charset().name()
                    + " lacks; choose another `encoding`";
            int declared = columns.size();
            for (int i = 0; i < declared + row.carried().values().length; i++) {
                String name = i < declared ? columns.column(i).name() : row.carried().names().get(i - declared);
                Value value = i < declared ? row.get(i) : row.carried().values()[i - declared];
                if (ValueText.of(value).contains(character)) {
                    String message = "column `" + name + "`: " + ValueText.quote(value) + problem;
                    return new RecordFailure(Category.UNWRITABLE_RECORD, message).inField(name).withValue(value);
                }
            }
            return new RecordFailure(Category.UNWRITABLE_RECORD, "a field's name" + problem);
        }
    }

    /** Writes encoded rows and a footer in the file's charset. */
    private static final class FramedWriter implements ParallelWritePlan.Writer {
        private final OutputStream out;
        private final Encoder encoder;
        private final Framing framing;
        private final ByteBuilder oneRow = new ByteBuilder();
        /** One for the whole file, since some charsets have a state. Null for UTF-8. */
        private final @Nullable OutputStreamWriter transcoder;
        private boolean empty = true;

        FramedWriter(OutputStream out, Charset charset, Encoder encoder, Framing framing) {
            this.out = out;
            this.encoder = encoder;
            this.framing = framing;
            this.transcoder = charset.equals(UTF_8)
                    ? null
                    : new OutputStreamWriter(shielded(out), charset.newEncoder());
        }

        @Override
        public void write(Row row) throws IOException {
            oneRow.setLength(0);
            encoder.encode(row, oneRow);
            writeEncoded(oneRow.array(), 0, oneRow.length());
            oneRow.clear();
        }

        @Override
        public void writeEncoded(byte[] bytes, int start, int end) throws IOException {
            if (start < end) {
                writeUtf8(bytes, empty ? start + framing.separatorBytes() : start, end);
                empty = false;
            }
        }

        @Override
        public void finish() throws IOException {
            writeText(empty ? framing.footerIfEmpty() : framing.footer());
            if (transcoder != null) {
                transcoder.close();
            }
        }

        void writeText(String text) throws IOException {
            byte[] bytes = text.getBytes(UTF_8);
            writeUtf8(bytes, 0, bytes.length);
        }

        private void writeUtf8(byte[] bytes, int start, int end) throws IOException {
            if (transcoder == null) {
                out.write(bytes, start, end - start);
                return;
            }
            transcoder.write(new String(bytes, start, end - start, UTF_8));
            transcoder.flush();
        }

        /** The transcoder is flushed so that the file's size is known, which must not flush or close the file. */
        private static OutputStream shielded(OutputStream out) {
            return new ProxyOutputStream(out) {
                @Override
                public void flush() {}

                @Override
                public void close() {}
            };
        }
    }
}
