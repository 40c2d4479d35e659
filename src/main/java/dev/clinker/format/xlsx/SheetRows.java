package dev.clinker.format.xlsx;

import dev.clinker.format.text.Spaces;
import dev.clinker.record.BoolValue;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.NumberText;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.Closeable;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a worksheet that are not blank. Belongs to one thread. */
final class SheetRows implements Closeable {
    static final int MOST_COLUMNS = 16_384;

    private static final int LETTERS = 26;
    private static final Set<String> TRUE = Set.of("1", "true");
    private static final int BYTES_PER_CELL = 64;
    private static final int HALF_A_MILLI_IN_NANOS = 500_000;
    private static final DateTimeFormatter ISO_MOMENT = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart().appendLiteral('T').append(DateTimeFormatter.ISO_LOCAL_TIME).optionalEnd()
            .optionalStart().appendLiteral('Z').optionalEnd()
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);
    /** Some writers spell a double's noise out past the nanosecond. */
    private static final Pattern PAST_NANOS = Pattern.compile("(?<=\\.\\d{9})\\d+");

    private final PartReader part;
    private final Workbook workbook;
    private final long skipped;
    private long number;
    private boolean ended;

    /**
     * @param number as the spreadsheet shows it
     * @param cells up to the last that is not empty
     * @param bytes about how much memory it holds
     */
    record SheetRow(long number, List<Cell> cells, long bytes) {
        Cell cell(int column) {
            return column < cells.size() ? cells.get(column) : Cell.EMPTY;
        }

        boolean isBlank(int column) {
            return Cell.isBlank(cell(column));
        }
    }

    /** Takes over {@code part}, whose rows up to the number {@code skipped} are passed over. */
    SheetRows(PartReader part, Workbook workbook, long skipped) {
        this.part = part;
        this.workbook = workbook;
        this.skipped = skipped;
    }

    /** The column, from 0, that a reference such as {@code AB7} starts with; -1 if it has no letters. */
    static int columnOf(String reference) {
        int letters = 0;
        for (int i = 0; i < reference.length() && reference.charAt(i) >= 'A' && letters <= MOST_COLUMNS; i++) {
            letters = letters * LETTERS + Character.toUpperCase(reference.charAt(i)) - 'A' + 1;
        }
        return letters - 1;
    }

    /** Null after the last. */
    @Nullable
    SheetRow next() throws IOException {
        while (!ended && part.nextElement()) {
            if (part.is("row")) {
                int stated = part.number("r", 0);
                number = stated == 0 ? number + 1 : stated;
                SheetRow row = number > skipped ? readRow() : null;
                if (row != null) {
                    return row;
                }
            }
        }
        ended = true;
        return null;
    }

    @Override
    public void close() throws IOException {
        part.close();
    }

    /** Null if it is blank. */
    private @Nullable SheetRow readRow() throws IOException {
        part.meter().restart(number);
        List<Cell> cells = new ArrayList<>();
        boolean filled = false;
        long textBytes = 0;
        int column = -1;
        int row = part.depth();
        while (part.nextChild(row)) {
            if (part.is("c")) {
                column = columnAfter(column);
                CellStyles.Style style = workbook.styles().get(part.number("s", 0));
                Cell cell = readCell(style);
                if (cell != null) {
                    textBytes += cell instanceof Cell.Text(StringValue text) ? text.byteLength() : 0;
                    filled |= style.quoted() || !Cell.isBlank(cell);
                    put(cells, column, cell);
                }
            }
        }
        part.meter().checkLength(textBytes);
        return filled ? new SheetRow(number, cells, textBytes + (long) BYTES_PER_CELL * cells.size()) : null;
    }

    private static void put(List<Cell> cells, int column, Cell cell) {
        if (!(cell instanceof Cell.Text(StringValue text) && text.isEmpty())) {
            while (cells.size() < column) {
                cells.add(Cell.EMPTY);
            }
            cells.add(cell);
        }
    }

    private int columnAfter(int previous) {
        int stated = columnOf(part.attribute("r"));
        int column = stated < 0 ? previous + 1 : stated;
        if (column <= previous || column >= MOST_COLUMNS) {
            throw Archive.damaged("row " + number + " has a cell out of place");
        }
        return column;
    }

    /** Null for a cell that has only a style. */
    private @Nullable Cell readCell(CellStyles.Style style) throws IOException {
        String type = part.attribute("t");
        boolean formula = false;
        StringValue stored = null;
        Cell inline = null;
        int cell = part.depth();
        while (part.nextChild(cell)) {
            if (part.is("v")) {
                stored = part.text();
            } else if (part.is("is")) {
                inline = new Cell.Text(part.richText());
            } else {
                formula |= part.is("f");
            }
        }
        if (inline != null) {
            return inline;
        }
        if (stored == null || (stored.isEmpty() && !type.equals("str"))) {
            return formula ? new Cell.Uncomputed() : null;
        }
        Cell read = typed(type, stored, style);
        boolean placeholder = formula && workbook.awaitsCalculation() && read instanceof Cell.Numeric result
                && result.value() == 0;
        return placeholder ? new Cell.Uncomputed() : read;
    }

    private Cell typed(String type, StringValue stored, CellStyles.Style style) throws IOException {
        return switch (type) {
            case "s" -> new Cell.Text(workbook.strings().get(part.toNumber(stored.toString())));
            case "b" -> new Cell.Bool(BoolValue.of(TRUE.contains(stored.toString().toLowerCase(Locale.ROOT))));
            case "e" -> new Cell.Fault(stored);
            case "d" -> moment(stored.toString().strip(), style.look());
            case "", "n" -> numeric(Spaces.trim(stored), style);
            default -> new Cell.Text(XlsxEscapes.decode(stored));
        };
    }

    private static Cell numeric(StringValue text, CellStyles.Style style) {
        Value whole = NumberText.parseInt(text.bytes(), text.start(), text.end());
        Value number = whole != null ? whole : NumberText.parseFloat(text.bytes(), text.start(), text.end());
        return number == null ? new Cell.Fault(text) : new Cell.Numeric(number, style);
    }

    /** To the millisecond, as a day number is. A time of day or a duration stays text. */
    private static Cell moment(String stored, NumberFormatKind look) {
        try {
            LocalDateTime rounded = LocalDateTime.parse(PAST_NANOS.matcher(stored).replaceFirst(""), ISO_MOMENT)
                    .plusNanos(HALF_A_MILLI_IN_NANOS).truncatedTo(ChronoUnit.MILLIS);
            long second = rounded.toEpochSecond(ZoneOffset.UTC);
            return DateTimeValue.inRange(second)
                    ? new Cell.Moment(new DateTimeValue(second, rounded.getNano()),
                            stored.contains("T") ? look : NumberFormatKind.DATE)
                    : new Cell.Fault(StringValue.of(stored));
        } catch (DateTimeException noDate) {
            return new Cell.Text(StringValue.of(stored));
        }
    }
}
