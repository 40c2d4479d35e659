package dev.clinker.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BadFile;
import dev.clinker.format.ParallelWritePlan;
import dev.clinker.format.ParallelWritePlan.Encoder;
import dev.clinker.format.WriteContext;
import dev.clinker.record.Schema;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Optional;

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
}
