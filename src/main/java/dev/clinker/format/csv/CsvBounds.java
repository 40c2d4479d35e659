package dev.clinker.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.Formulas;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.RecordBounds;
import dev.clinker.format.text.Spaces;
import dev.clinker.format.text.Utf8;
import dev.clinker.record.StringValue;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where rows end, if it can without parting their cells. It stops only at quotes and line ends, and looks back
 * from a quote to see whether that starts a cell: the one in {@code 27" screen} does not. Belongs to one thread.
 */
final class CsvBounds implements RecordBounds {
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private final Dialect dialect;
    private final int width;
    private final byte[] delimiter;
    private final boolean isPlain;
    private final byte quote;
    private final Quotes ownQuotes;
    /** The header's cells, trimmed; empty if no row is to be taken for it. */
    private final List<StringValue> header;
    /** What a row that repeats the header starts with, inside any quote. */
    private final byte[] headerStart;
    private @Nullable CsvScanner scanner;
    /** Those of the last row. */
    private Quotes quotes;

    CsvBounds(Dialect dialect) {
        this(dialect, List.of(), 1);
    }

    /**
     * @param header the file's, up to its last name. Joined exports have it again, and that is no record.
     * @param width how many cells a record has
     */
    CsvBounds(Dialect dialect, List<String> header, int width) {
        this.width = width;
        this.dialect = dialect;
        this.delimiter = dialect.delimiterBytes();
        this.isPlain = dialect.isPlain();
        this.quote = (byte) (dialect.quote() == Dialect.NONE ? '\n' : dialect.quote());
        this.ownQuotes = new Quotes(dialect);
        this.quotes = ownQuotes;
        this.header = header.size() < 2 ? List.of() : header.stream().map(Spaces::trim).map(StringValue::of).toList();
        this.headerStart = this.header.isEmpty() ? new byte[0] : beforeMarks(this.header.getFirst());
    }

    Dialect dialect() {
        return dialect;
    }

    @Override
    public int findEnd(byte[] bytes, int start, int limit) {
        quotes = ownQuotes;
        quotes.startRow();
        int at = ByteSearch.lineEndOr(bytes, start, limit, quote);
        if (!isPlain && (dialect.escape() != Dialect.NONE || (at < limit && bytes[at] == dialect.quote()))) {
            CsvScanner cells = scanner(bytes);
            quotes = cells.quotes();
            return cells.scan(start, limit);
        }
        while (at < limit && bytes[at] == dialect.quote()) {
            if (at == start || bytes[at - 1] == delimiter[0]) {
                at = quotes.close(bytes, at, limit);
            }
            at = ByteSearch.lineEndOr(bytes, at + 1, limit, quote);
        }
        return at;
    }

    /** Not for a file of one column, whose blank lines only an exact cutter keeps track of. */
    @Override
    public @Nullable RecordBounds forWorker() {
        return width == 1 ? null : new CsvBounds(dialect, header.stream().map(StringValue::toString).toList(), width);
    }

    @Override
    public int linesPassed() {
        return quotes.lines() + 1;
    }

    @Override
    public @Nullable Unclosed unclosed(long recordLine) {
        return quotes.unclosedLine() < 0 ? null : new Unclosed("quote", recordLine + quotes.unclosedLine());
    }

    @Override
    public String adviceOnUnclosed() {
        return "; if quotes are text, set `quote_char: \"\"`, and if a backslash escapes them, `escape_char: '\\'`";
    }

    @Override
    public boolean isBlank(byte[] bytes, int start, int end) {
        return holdsNothing(bytes, start, end) || (!header.isEmpty() && repeatsHeader(bytes, start, end));
    }

    /** Whether the row has only delimiters and space. */
    boolean holdsNothing(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end) {
            boolean atDelimiter = bytes[at] == delimiter[0] && ByteSearch.startsWith(bytes, at, end, delimiter);
            int length = atDelimiter ? delimiter.length : Spaces.lengthAt(bytes, at, end);
            if (length == 0 || bytes[at] == dialect.quote()) {
                return bytes[at] == CTRL_Z && end - start == 1;
            }
            at += length;
        }
        return true;
    }

    /** The start of the row clears nearly every record, so that its cells need not be parted. */
    private boolean repeatsHeader(byte[] bytes, int rowStart, int end) {
        int start = bytes[rowStart] == CTRL_Z ? rowStart + 1 : rowStart;
        if (bytes[start] == BYTE_ORDER_MARK[0] && ByteSearch.startsWith(bytes, start, end, BYTE_ORDER_MARK)) {
            start += BYTE_ORDER_MARK.length;
        }
        int at = start;
        while (at < end && isMark(bytes[at])) {
            at++;
        }
        int after = at + headerStart.length;
        return after < end && (bytes[after] == delimiter[0] || isMark(bytes[after]))
                && ByteSearch.startsWith(bytes, at, end, headerStart) && hasHeaderCells(bytes, start, end);
    }

    private boolean hasHeaderCells(byte[] bytes, int start, int end) {
        if (Utf8.validUpTo(bytes, start, end) < end) {
            return false;
        }
        CsvScanner cells = new CsvScanner(dialect, bytes);
        cells.scan(start, end);
        return cells.filledWidth() == header.size() && IntStream.range(0, header.size())
                .allMatch(cell -> Spaces.trim(cells.asRead(cell)).equals(header.get(cell)));
    }

    private byte[] beforeMarks(StringValue name) {
        int start = name.start();
        while (start < name.end() && isMark(name.bytes()[start])) {
            start++;
        }
        int end = start;
        while (end < name.end() && !isMark(name.bytes()[end])) {
            end++;
        }
        return Arrays.copyOfRange(name.bytes(), start, end);
    }

    /** Whether the character may be added to a name, or doubled, as it is written. */
    private boolean isMark(byte character) {
        return character == dialect.quote() || character == dialect.escape() || character == Formulas.MARK
                || (character == ' ' && delimiter[0] != ' ');
    }

    @SuppressWarnings("ReferenceEquality") // A scanner reads one array.
    private CsvScanner scanner(byte[] bytes) {
        if (scanner == null || scanner.bytes() != bytes) {
            scanner = new CsvScanner(dialect, bytes);
        }
        return scanner;
    }
}
