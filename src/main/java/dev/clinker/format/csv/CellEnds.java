package dev.clinker.format.csv;

import static dev.clinker.record.Words.EACH_BYTE;
import static dev.clinker.record.Words.HIGH_BITS;

import dev.clinker.format.text.ByteSearch;
import dev.clinker.record.Words;

/**
 * Finds delimiters and line ends, front to back. Tuned: it marks 64 bytes at a time as the bits of a long, so that the
 * length of a cell costs no branch. Belongs to one thread.
 */
final class CellEnds {
    private static final int BLOCK = Long.SIZE;
    /** Gathers the high bits of a word's bytes in its top byte. */
    private static final long GATHER = 0x0002040810204081L;

    private final byte[] bytes;
    private final byte[] wholeDelimiter;
    private final byte delimiter;
    private int block = -BLOCK;
    /** A bit for each byte of the block that is the delimiter, or a control character up to CR. */
    private long marks;

    CellEnds(byte[] bytes, byte[] delimiter) {
        this.bytes = bytes;
        this.wholeDelimiter = delimiter;
        this.delimiter = delimiter[0];
    }

    /** The first delimiter or line end in {@code [from, limit)}, or {@code limit}. */
    int next(int from, int limit) {
        int offset = from - block;
        long ahead = offset >= 0 && offset < BLOCK ? marks >>> offset : 0;
        int found = from + Long.numberOfTrailingZeros(ahead);
        return ahead != 0 && found < limit && endsCell(bytes[found]) ? found : search(from, limit);
    }

    private int search(int from, int limit) {
        if (wholeDelimiter.length > 1) {
            return searchByteByByte(from, limit);
        }
        for (int at = from; at < limit; at += BLOCK) {
            if (at > bytes.length - BLOCK) {
                return ByteSearch.lineEndOr(bytes, at, limit, delimiter);
            }
            block = at;
            marks = marks(bytes, at, delimiter, delimiter);
            for (long rest = marks; rest != 0; rest &= rest - 1) {
                int found = at + Long.numberOfTrailingZeros(rest);
                if (endsCell(bytes[found])) {
                    return Math.min(found, limit);
                }
            }
        }
        return limit;
    }

    /** For a delimiter of several bytes. It sets no marks, so {@link #next} always comes here. */
    private int searchByteByByte(int from, int limit) {
        int at = Math.min(from, limit);
        while (at < limit && !ByteSearch.isLineEnd(bytes[at])
                && (bytes[at] != delimiter || !ByteSearch.startsWith(bytes, at, limit, wholeDelimiter))) {
            at++;
        }
        return at;
    }

    /** The high bit of each byte that is one of two ASCII characters, each given eight times, or is up to CR. */
    static long marks(long word, long first, long second) {
        long low = word & ~HIGH_BITS;
        long ordinary = ((low ^ first) + ~HIGH_BITS) & ((low ^ second) + ~HIGH_BITS) & Words.atLeast(low, '\r' + 1);
        return ~(ordinary | word) & HIGH_BITS;
    }

    /** The same for the 64 bytes from {@code start} on, as one bit each. */
    static long marks(byte[] bytes, int start, byte first, byte second) {
        long firsts = EACH_BYTE * first;
        long seconds = EACH_BYTE * second;
        long found = 0;
        for (int i = 0; i < BLOCK; i += Long.BYTES) {
            found |= ((marks(Words.get(bytes, start + i), firsts, seconds) * GATHER) >>> 56) << i;
        }
        return found;
    }

    private boolean endsCell(byte candidate) {
        return candidate == delimiter || ByteSearch.isLineEnd(candidate);
    }
}
