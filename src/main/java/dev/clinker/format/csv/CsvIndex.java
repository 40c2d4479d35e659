package dev.clinker.format.csv;

import dev.clinker.batch.Vector;
import dev.clinker.format.Formulas;
import dev.clinker.format.text.ByteSearch;
import java.util.Arrays;

/**
 * Where each cell of a chunk starts, from one pass over its bytes. Tuned: it marks 64 bytes at a time as the bits of a
 * long, and visits only the marks. A record that is not simply the layout's cells, quoted or not, is only noted as
 * irregular, for a {@link CsvScanner} to part.
 */
final class CsvIndex {
    private static final int BLOCK = Long.SIZE;

    private static final int BYTES_OF_A_CELL = 8;

    private final byte[] bytes;
    private final int end;
    private final int width;
    private final byte delimiter;
    /** The delimiter again, in a dialect that has no quote. */
    private final byte quote;
    private final boolean trims;
    private final CsvBounds bounds;

    /**
     * For each regular record, where it starts, and then where a cell would start that followed each of its own. That
     * is inverted for a cell that holds a doubled quote.
     */
    private int[] starts;
    private int size;
    /**
     * By record: where its entries in {@link #starts} start or, inverted, where an irregular one starts in the text.
     */
    private int[] firsts = new int[8 * BLOCK];
    /** By record, how many lines of the chunk lie before it. */
    private int[] linesBefore = new int[8 * BLOCK];
    /** By cell, whether any record has a quote there. */
    private final boolean[] hasQuotes;
    private int records;
    private int lines;

    // The row at hand.
    private int rowStart;
    private int rowFirst;
    private int innerLines;
    private boolean irregular;
    private boolean quoted;
    private int closedAt = -2;
    /** All ones if the cell at hand holds a doubled quote. */
    private int doubled;

    CsvIndex(CsvLayout layout, byte[] bytes, int start, int end) {
        Dialect dialect = layout.dialect();
        this.bytes = bytes;
        this.end = end;
        this.width = layout.width();
        this.delimiter = dialect.delimiterBytes()[0];
        this.quote = dialect.quote() == Dialect.NONE ? delimiter : (byte) dialect.quote();
        this.trims = dialect.trims();
        this.bounds = layout.bounds();
        this.hasQuotes = new boolean[width + 1];
        this.starts = new int[Math.min(end - start, 1 << 20) / BYTES_OF_A_CELL + 4 * BLOCK];
        startRow(start);
        for (int block = start; block < end; block += BLOCK) {
            visit(block, block <= end - BLOCK ? marksOf(bytes, block) : marksOfLast(block));
        }
        if (rowStart < end && !quoted) {
            endRow(end);
        }
    }

    static boolean suits(CsvLayout layout) {
        Dialect dialect = layout.dialect();
        return dialect.delimiterBytes().length == 1 && dialect.escape() == Dialect.NONE && !dialect.skipsSpaces();
    }

    /** Whether no quote is left open. */
    boolean isWhole() {
        return !quoted;
    }

    int records() {
        return records;
    }

    int lines() {
        return lines;
    }

    int linesBefore(int record) {
        return linesBefore[record];
    }

    boolean isRegular(int record) {
        return firsts[record] >= 0;
    }

    /** Where the record starts in the text. */
    int start(int record) {
        return isRegular(record) ? starts[firsts[record]] : ~firsts[record];
    }

    /** Where a cell of a regular record starts, with any quote. */
    int start(int record, int cell) {
        return position(starts[firsts[record] + cell]);
    }

    int end(int record, int cell) {
        return start(record, cell + 1) - 1;
    }

    /**
     * One cell of consecutive records, as slices without their quotes. A slice is empty unless the cell's value is
     * simply those bytes: its first shows that it is not blank, and has no formula's mark.
     */
    void slices(int cell, int firstRecord, int count, long[] slices) {
        if (hasQuotes[cell]) {
            slicesWithQuotes(cell, firstRecord, count, slices);
            return;
        }
        for (int row = 0; row < count; row++) {
            int first = firsts[firstRecord + row];
            if (first < 0) {
                slices[row] = 0;
            } else {
                int from = position(starts[first + cell]);
                int to = starts[first + cell + 1] - 1;
                slices[row] = from < bytes.length && bytes[from] == Formulas.MARK ? 0 : Vector.slice(from, to);
            }
        }
    }

    private void slicesWithQuotes(int cell, int firstRecord, int count, long[] slices) {
        for (int row = 0; row < count; row++) {
            int first = firsts[firstRecord + row];
            int from = first < 0 ? 0 : position(starts[first + cell]);
            int to = first < 0 ? 0 : starts[first + cell + 1] - 1;
            long slice = 0;
            if (from < to) {
                byte lead = bytes[from];
                if (lead == quote) {
                    slice = bytes[from + 1] > Formulas.MARK && bytes[from + 1] != quote
                            ? Vector.slice(from + 1, to - 1)
                            : 0;
                } else if (lead != Formulas.MARK) {
                    slice = Vector.slice(from, to);
                }
            }
            slices[row] = slice;
        }
    }

    private static int position(int entry) {
        return entry ^ (entry >> (Integer.SIZE - 1));
    }

    private void visit(int block, long marks) {
        if (size > starts.length - 3 * BLOCK) {
            makeRoom();
        }
        int[] found = starts;
        int count = size;
        boolean plain = !quoted && doubled == 0;
        for (long rest = marks; rest != 0; rest &= rest - 1) {
            int at = block + Long.numberOfTrailingZeros(rest);
            if (plain && bytes[at] == delimiter) {
                found[count++] = at + 1;
            } else {
                size = count;
                visitOther(at);
                count = size;
                plain = !quoted && doubled == 0;
            }
        }
        size = count;
    }

    private void visitOther(int at) {
        byte mark = bytes[at];
        if (mark == delimiter) {
            if (!quoted) {
                starts[size++] = (at + 1) ^ doubled;
                doubled = 0;
            }
        } else if (mark == quote) {
            visitQuote(at);
        } else if (ByteSearch.isLineEnd(mark) && at >= rowStart) {
            if (!quoted) {
                endRow(at);
            } else if (mark == '\r' || bytes[at - 1] != '\r') {
                innerLines++;
            }
        }
    }

    private void visitQuote(int at) {
        if (quoted) {
            quoted = false;
            closedAt = at;
            byte next = at + 1 < end ? bytes[at + 1] : delimiter;
            irregular |= next != delimiter && next != quote && !ByteSearch.isLineEnd(next);
        } else if (at == closedAt + 1) {
            quoted = true;
            doubled = -1;
        } else {
            int cellStart = position(starts[size - 1]);
            quoted = at == cellStart || (trims && onlySpaces(cellStart, at));
            irregular |= quoted && at != cellStart;
            hasQuotes[Math.min(size - rowFirst - 1, width)] = true;
        }
    }

    private boolean onlySpaces(int from, int to) {
        int at = to;
        while (at > from && bytes[at - 1] == ' ') {
            at--;
        }
        return at == from;
    }

    private void endRow(int at) {
        starts[size++] = (at + 1) ^ doubled;
        boolean blank = bounds.isBlank(bytes, rowStart, at);
        irregular |= size - rowFirst != width + 1;
        if (!blank) {
            if (records == firsts.length) {
                firsts = Arrays.copyOf(firsts, 4 * records);
                linesBefore = Arrays.copyOf(linesBefore, firsts.length);
            }
            firsts[records] = irregular ? ~rowStart : rowFirst;
            linesBefore[records++] = lines;
        }
        size = blank || irregular ? rowFirst : size;
        lines += innerLines + 1;
        startRow(ByteSearch.afterLineEnd(bytes, at, end));
    }

    private void startRow(int start) {
        rowStart = start;
        rowFirst = size;
        innerLines = 0;
        irregular = false;
        doubled = 0;
        starts[size++] = start;
    }

    /** A row with too many cells keeps only its last, so that one of nothing but delimiters takes no more memory. */
    private void makeRoom() {
        if (size - rowFirst > width + 2) {
            irregular = true;
            starts[rowFirst + 1] = starts[size - 1];
            size = rowFirst + 2;
        }
        if (size > starts.length - 3 * BLOCK) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
        }
    }

    private long marksOf(byte[] source, int block) {
        return CellEnds.marks(source, block, delimiter, quote);
    }

    private long marksOfLast(int block) {
        return marksOf(Arrays.copyOfRange(bytes, block, block + BLOCK), 0) & ((1L << (end - block)) - 1);
    }
}
