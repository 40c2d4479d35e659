package dev.clinker.format.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * The options that a fixed-width source and output share.
 *
 * @param unit null if it is not given
 */
public record FixedOptions(LineSeparator lineSeparator, @Nullable Unit unit) {
    static final Keys KEYS = new Keys("fixed-width options");
    private static final Key<LineSeparator> LINE_SEPARATOR = KEYS.withDefault("line_separator",
            Shapes.oneOf(LineSeparator.class).or("cr_lf", LineSeparator.CRLF), LineSeparator.LF,
            "What ends each record. Unless it is `none`, a source takes any line end.");
    private static final OptionalKey<Unit> UNIT = KEYS.optional("unit", Shapes.oneOf(Unit.class),
            "What positions count: characters, by default, or bytes of the file's `encoding`.");

    /** What ends a record. */
    public enum LineSeparator {
        LF("\n"),
        CRLF("\r\n"),
        NONE("");

        final String text;

        LineSeparator(String text) {
            this.text = text;
        }
    }

    /** What positions count. */
    public enum Unit {
        CHARS,
        BYTES
    }

    static FixedOptions read(Fields fields) {
        return new FixedOptions(fields.get(LINE_SEPARATOR), fields.get(UNIT).orElse(null));
    }

    boolean hasLines() {
        return lineSeparator != LineSeparator.NONE;
    }

    PositionUnit counting(Charset charset) {
        if (unit != Unit.BYTES || !bytesDifferFromChars(charset)) {
            return PositionUnit.CODE_POINTS;
        }
        return charset.equals(UTF_8) ? PositionUnit.UTF_8_BYTES : PositionUnit.ENCODED_BYTES;
    }

    /** Whether the file may count bytes although nobody said so. */
    boolean leavesUnitInDoubt(Charset charset) {
        return unit == null && bytesDifferFromChars(charset);
    }

    /** Whether positions are the file's own bytes, as packed numbers need. */
    boolean countsBytes(Charset charset) {
        return unit == Unit.BYTES && !isWide(charset);
    }

    /** Nobody lays out UTF-16 or UTF-32 by bytes. */
    private static boolean isWide(Charset charset) {
        return charset.name().contains("UTF-16") || charset.name().contains("UTF-32");
    }

    private static boolean bytesDifferFromChars(Charset charset) {
        boolean singleByte = charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1;
        return !isWide(charset) && !singleByte;
    }
}
