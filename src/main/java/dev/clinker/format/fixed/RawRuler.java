package dev.clinker.format.fixed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.record.ByteBuilder;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Counts the bytes of a charset in which characters differ in length. The file is first read in a <em>carrier</em>
 * charset, with one character for each byte and the same line ends, and each record is decoded here.
 */
final class RawRuler extends Ruler {
    private final CharsetDecoder decoder;
    private final Charset carrier;
    private final int[] offsets;
    private final boolean continuous;
    /** The start of the character that the last record ended inside. */
    private byte[] leftOver = {};

    /**
     * @param continuous whether a character or a shift may go on from one record into the next, in which case the
     *        ruler must be shown them all, in order. A record that does not decode that way is tried by itself.
     */
    RawRuler(Charset charset, int longest, boolean continuous) {
        this.continuous = continuous;
        this.decoder = charset.newDecoder();
        this.carrier = carrierOf(charset);
        this.offsets = new int[longest + 1];
    }

    static Charset carrierOf(Charset charset) {
        return isEbcdic(charset) ? Charset.forName("IBM037") : ISO_8859_1;
    }

    static boolean isEbcdic(Charset charset) {
        return charset.canEncode() && "0".getBytes(charset)[0] == (byte) 0xF0;
    }

    @Override
    Text measure(byte[] source, int from, int to) {
        byte[] raw = new String(source, from, to - from, UTF_8).getBytes(carrier);
        Text text = continuous ? decode(raw) : Text.UNDECODABLE;
        if (text == Text.UNDECODABLE) {
            decoder.reset();
            leftOver = new byte[0];
            text = decode(raw);
        }
        return text;
    }

    @Override
    int offset(int position) {
        return offsets[Math.min(position, length)];
    }

    /** The decoder gets one byte more each time, so that it shows where each character ends. */
    private Text decode(byte[] raw) {
        int before = leftOver.length;
        ByteBuffer input = ByteBuffer.wrap(ArrayUtils.addAll(leftOver, raw));
        CharBuffer character = CharBuffer.allocate(2 * (int) Math.ceil(decoder.maxCharsPerByte()));
        ByteBuilder text = new ByteBuilder(raw.length);
        for (int position = 1; position <= raw.length; position++) {
            if (decoder.decode(input.limit(before + position), character.clear(), false).isError()) {
                return Text.UNDECODABLE;
            }
            text.append(character.flip().toString());
            if (position < offsets.length) {
                offsets[position] = input.hasRemaining() ? ~text.length() : text.length();
            }
        }
        turnTo(text.array(), 0, text.length());
        length = raw.length;
        leftOver = Arrays.copyOfRange(input.array(), input.position(), input.limit());
        return before > 0 || input.hasRemaining() ? Text.CUT : Text.SOUND;
    }
}
