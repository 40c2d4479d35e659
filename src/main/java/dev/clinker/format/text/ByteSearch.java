package dev.clinker.format.text;

import static dev.clinker.record.Words.EACH_BYTE;
import static dev.clinker.record.Words.HIGH_BITS;

import dev.clinker.record.Words;
import java.util.Arrays;

/**
 * Finds bytes eight at a time. Tuned: every byte of a text file passes through here. Each search gives the position
 * of the first match in {@code [from, to)}, or {@code to} if there is none.
 */
public final class ByteSearch {

    private ByteSearch() {}

    /** The first CR or LF. */
    public static int lineEnd(byte[] bytes, int from, int to) {
        return lineEndOr(bytes, from, to, (byte) '\n');
    }

    /** The first CR, LF or {@code other}, which is ASCII. */
    public static int lineEndOr(byte[] bytes, int from, int to, byte other) {
        // Long stretches are the rule here, so this passes two words at a time while neither can hold a match.
        int at = from;
        while (at <= to - 2 * Long.BYTES) {
            long first = candidates(Words.get(bytes, at), other);
            long second = candidates(Words.get(bytes, at + Long.BYTES), other);
            if ((first | second) != 0) {
                int inFirst = Long.numberOfTrailingZeros(first);
                at += (inFirst + (inFirst >>> 6) * Long.numberOfTrailingZeros(second)) >>> 3;
                if (bytes[at] == '\n' || bytes[at] == other) {
                    return at;
                }
                break;
            }
            at += 2 * Long.BYTES;
        }
        return lineEndOr(bytes, at, to, other, (byte) '\n');
    }

    /** The first CR, LF, {@code first} or {@code second}, which are ASCII. */
    public static int lineEndOr(byte[] bytes, int from, int to, byte first, byte second) {
        int at = from;
        int lastWord = bytes.length - Long.BYTES;
        while (at < to && lastWord >= 0) {
            // Near the array's end, its last word serves, less the bytes before `at`.
            int loaded = Math.min(at, lastWord);
            long word = Words.get(bytes, loaded) >>> (Byte.SIZE * (at - loaded));
            long marks = mark(word, '\n') | mark(word, '\r') | mark(word, first) | mark(word, second);
            long found = marks & ~word & HIGH_BITS;
            if (found != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(found) >>> 3));
            }
            at += Long.BYTES;
        }
        while (at < to && !isLineEnd(bytes[at]) && bytes[at] != first && bytes[at] != second) {
            at++;
        }
        return Math.min(at, to);
    }

    /** The first byte that is not ASCII. */
    public static int nonAscii(byte[] bytes, int from, int to) {
        int at = from;
        while (at <= to - Long.BYTES && (Words.get(bytes, at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        while (at < to && bytes[at] >= 0) {
            at++;
        }
        return at;
    }

    /** The first byte that is not ASCII, or is a control character up to CR. */
    public static int nonAsciiOrControl(byte[] bytes, int from, int to) {
        int at = from;
        while (at <= to - 2 * Long.BYTES
                && (unusual(Words.get(bytes, at)) | unusual(Words.get(bytes, at + Long.BYTES))) == 0) {
            at += 2 * Long.BYTES;
        }
        for (; at < to && at <= bytes.length - Long.BYTES; at += Long.BYTES) {
            long found = unusual(Words.get(bytes, at));
            if (found != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(found) >>> 3));
            }
        }
        while (at < to && bytes[at] > '\r') {
            at++;
        }
        return Math.min(at, to);
    }

    public static boolean startsWith(byte[] bytes, int from, int to, byte[] prefix) {
        return to - from >= prefix.length && Arrays.equals(bytes, from, from + prefix.length, prefix, 0, prefix.length);
    }

    public static boolean isLineEnd(byte candidate) {
        return candidate == '\n' || candidate == '\r';
    }

    /** Where the next line starts, given a line end at {@code at}, or the end of the text. */
    public static int afterLineEnd(byte[] bytes, int at, int to) {
        boolean pair = at + 1 < to && bytes[at] == '\r' && bytes[at + 1] == '\n';
        return Math.min(to, at + (pair ? 2 : 1));
    }

    /** How many lines end in {@code [from, to)}. */
    public static int countLineEnds(byte[] bytes, int from, int to) {
        int count = 0;
        int at = lineEnd(bytes, from, to);
        while (at < to) {
            count++;
            at = lineEnd(bytes, afterLineEnd(bytes, at, to), to);
        }
        return count;
    }

    /** The lowest bit set is in the first byte that {@link #nonAsciiOrControl} looks for. */
    private static long unusual(long word) {
        return (word | (word - EACH_BYTE * ('\r' + 1))) & HIGH_BITS;
    }

    /** The lowest bit set is in the first byte that is {@code other} or a control character up to CR. */
    private static long candidates(long word, int other) {
        return (mark(word, other) | (word - EACH_BYTE * ('\r' + 1))) & ~word & HIGH_BITS;
    }

    /** Among the ASCII bytes of {@code word}, the lowest one left with its high bit set is the first {@code wanted}. */
    private static long mark(long word, int wanted) {
        return (word ^ (wanted * EACH_BYTE)) - EACH_BYTE;
    }
}
