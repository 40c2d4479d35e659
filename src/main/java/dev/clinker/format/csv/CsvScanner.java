package dev.clinker.format.csv;

import dev.clinker.format.Formulas;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.table.Cells;
import dev.clinker.format.text.Spaces;
import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Parts one row at a time into cells, which stay where they are in the text. Tuned: it allocates only for a cell with
 * a doubled quote or an escape. Belongs to one thread.
 */
final class CsvScanner implements Cells {
    /** Further cells are counted and not kept, so that a row of nothing but delimiters takes no more memory. */
    static final int MOST_CELLS = 100_000;

    private static final int FIRST_CAPACITY = 32;

    private final Dialect dialect;
    private final byte[] bytes;
    private final byte delimiter;
    private final int delimiterLength;
    private final int quote;
    private final boolean hasEscape;
    private final boolean passesSpaces;
    private final Quotes quotes;
    private final CellEnds cellEnds;
    private int[] starts = new int[FIRST_CAPACITY];
    /** The complement of the end, for a cell that holds doubled quotes or escapes. */
    private int[] ends = new int[FIRST_CAPACITY];
    private int width;
    private int strayCell;
    private int spacedDelimiters;

    CsvScanner(Dialect dialect, byte[] bytes) {
        byte[] wholeDelimiter = dialect.delimiterBytes();
        this.dialect = dialect;
        this.bytes = bytes;
        this.delimiter = wholeDelimiter[0];
        this.delimiterLength = wholeDelimiter.length;
        this.quote = dialect.quote();
        this.hasEscape = dialect.escape() != Dialect.NONE;
        this.passesSpaces = dialect.skipsSpaces() || dialect.trims();
        this.quotes = new Quotes(dialect);
        this.cellEnds = new CellEnds(bytes, wholeDelimiter);
    }

    /** Reads the row at {@code start}, and gives the position of its line end, or {@code limit}. */
    int scan(int start, int limit) {
        width = 0;
        strayCell = -1;
        spacedDelimiters = 0;
        quotes.startRow();
        int at = start;
        while (true) {
            at = passesSpaces ? cellStart(at, limit) : at;
            at = at < limit && bytes[at] == quote ? quotedCell(at, limit) : plainCell(at, limit);
            if (at == limit || bytes[at] != delimiter) {
                return at;
            }
            at += delimiterLength;
        }
    }

    /** Adds empty cells to a row that has fewer than {@code wanted}. */
    void padTo(int wanted) {
        while (width < wanted) {
            add(0, 0);
        }
    }

    byte[] bytes() {
        return bytes;
    }

    /** How many cells the row has, kept or not. */
    int width() {
        return width;
    }

    /** How many it has up to the last that is not blank. */
    int filledWidth() {
        int filled = width;
        while (filled > 0 && filled <= MOST_CELLS && isBlank(filled - 1)) {
            filled--;
        }
        return filled;
    }

    /** What the row's quotes and escapes hold: its inner line ends, and any quote that is left open. */
    Quotes quotes() {
        return quotes;
    }

    /** The first cell with text after its closing quote, or -1. Such a cell is kept as it is written. */
    int strayCell() {
        return strayCell;
    }

    /** The row's failure, if one of its cells has text after its closing quote. */
    @Nullable
    RecordFailure strayText() {
        if (strayCell < 0 || strayCell >= count()) {
            return null;
        }
        StringValue text = asRead(strayCell);
        String advice = text.toString().contains("\\" + (char) quote)
                ? "if a backslash escapes quotes, set `escape_char: '\\'`"
                : "a quote inside a quoted cell must be doubled; if quotes are only text, set `quote_char: \"\"`";
        return new RecordFailure(Category.MALFORMED_RECORD, "cell " + (strayCell + 1) + ", " + ValueText.quote(text)
                + ", has text after its closing quote; " + advice).withValue(text);
    }

    /** Whether spaces were dropped after every delimiter, and there is one. */
    boolean isSpacedThroughout() {
        return spacedDelimiters > 0 && spacedDelimiters == width - 1;
    }

    List<String> texts() {
        return IntStream.range(0, count()).mapToObj(cell -> asRead(cell).toString()).toList();
    }

    /**
     * Whether the cell's value is simply its bytes, from {@code starts[cell]} to {@code ends[cell]}. Its first byte
     * shows that it is not blank and has no formula's mark.
     */
    boolean isOrdinary(int cell) {
        return starts[cell] < ends[cell] && bytes[starts[cell]] > Formulas.MARK;
    }

    @Override
    public int count() {
        return Math.min(width, MOST_CELLS);
    }

    @Override
    public Value convert(int cell, Converter converter) {
        return isOrdinary(cell) ? converter.text(bytes, starts[cell], ends[cell]) : convertAny(cell, converter);
    }

    @Override
    public StringValue asRead(int cell) {
        int end = ends[cell];
        StringValue text = end >= 0
                ? StringValue.slice(bytes, starts[cell], end)
                : quotes.unescape(bytes, starts[cell], ~end, isQuoted(cell));
        return Formulas.isMarked(text.bytes(), text.start(), text.end()) && dialect.formulas() == Formulas.ESCAPE
                ? StringValue.slice(text.bytes(), text.start() + 1, text.end())
                : text;
    }

    @Override
    public boolean isBlank(int cell) {
        return ends[cell] >= 0 && Spaces.isBlank(bytes, starts[cell], ends[cell]);
    }

    private Value convertAny(int cell, Converter converter) {
        StringValue text = asRead(cell);
        return isQuoted(cell)
                ? converter.quotedText(text.bytes(), text.start(), text.end())
                : converter.text(text.bytes(), text.start(), text.end());
    }

    private boolean isQuoted(int cell) {
        return starts[cell] > 0 && bytes[starts[cell] - 1] == quote;
    }

    private int plainCell(int start, int limit) {
        if (hasEscape) {
            int end = quotes.endOfEscaped(bytes, start, limit, cellEnds);
            add(start, quotes.escaped() ? ~end : end);
            return end;
        }
        int end = cellEnds.next(start, limit);
        add(start, end);
        return end;
    }

    private int quotedCell(int open, int limit) {
        int close = quotes.close(bytes, open, limit);
        int end = cellEnds.next(close + 1, limit);
        if (Spaces.isBlank(bytes, close + 1, end)) {
            add(open + 1, quotes.escaped() ? ~close : close);
        } else {
            strayCell = strayCell < 0 ? width : strayCell;
            add(open, end);
        }
        return end;
    }

    private int cellStart(int start, int limit) {
        int at = start;
        while (at < limit && bytes[at] == ' ') {
            at++;
        }
        if (dialect.skipsSpaces() && width > 0) {
            spacedDelimiters += at > start ? 1 : 0;
            return at;
        }
        return dialect.trims() && at < limit && bytes[at] == quote ? at : start;
    }

    private void add(int start, int end) {
        if (width < starts.length || grow()) {
            starts[width] = start;
            ends[width] = end;
        }
        width++;
    }

    private boolean grow() {
        if (width >= MOST_CELLS) {
            return false;
        }
        starts = Arrays.copyOf(starts, 2 * width);
        ends = Arrays.copyOf(ends, 2 * width);
        return true;
    }
}
