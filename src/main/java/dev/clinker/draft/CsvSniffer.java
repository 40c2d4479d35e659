package dev.clinker.draft;

import com.opencsv.CSVReader;
import com.opencsv.CSVReaderBuilder;
import com.opencsv.RFC4180ParserBuilder;
import com.opencsv.exceptions.CsvValidationException;
import dev.clinker.format.BadFile;
import java.io.IOException;
import java.io.StringReader;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds the delimiter under which a file's first rows agree best on how many cells they have. */
final class CsvSniffer {
    /** A comma comes last because it loses ties: it is the likeliest to be part of the values. */
    private static final String USUAL = "\t;|,";
    /** These count only if every row agrees. */
    private static final String UNUSUAL = "\u001f\u0001^~: ";
    private static final Pattern ANNOUNCEMENT = Pattern.compile("sep=([\\p{ASCII}&&[^\\r\\n]])[\\r\\n]");
    private static final Pattern COMMA_OUTSIDE_NUMBER = Pattern.compile("(?<!\\d),|,(?!\\d)");
    /** Text may have a stray zero byte, but a binary file is dense with control characters. */
    private static final int CHARS_PER_STRAY_CONTROL = 50;
    private static final int MOST_CHARS = 256 * 1024;
    private static final int MOST_LINES = 2_000;
    private static final int MOST_LINES_IN_A_ROW = 100;
    /** Each one costs opencsv time that is quadratic in the lines that it swallows. */
    private static final int MOST_UNCLOSED_QUOTES = 3;

    private CsvSniffer() {}

    /**
     * The first rows under one delimiter.
     *
     * @param announced whether the first line is a {@code sep=}
     * @param rows by their lines, without the blank ones
     */
    record Finding(char delimiter, boolean announced, SequencedMap<Long, List<String>> rows) {
        /** The commonest number of cells above one; of several, the one seen first. */
        int width() {
            List<Integer> widths = rows.values().stream().map(List::size).filter(width -> width > 1).toList();
            return widths.stream()
                    .max(Comparator.comparingInt(width -> Collections.frequency(widths, width)))
                    .orElse(1);
        }

        /** The same, without the empty cells that rows which end in a delimiter have. */
        int tableWidth() {
            return Math.min(width(), rows.values().stream().mapToInt(TableTop::filledWidth).max().orElse(1));
        }

        long agreeing() {
            int width = width();
            return width == 1 ? 0 : rows.values().stream().filter(row -> row.size() == width).count();
        }

        boolean partsFirstRow() {
            return !rows.isEmpty() && rows.firstEntry().getValue().size() > 1;
        }
    }

    /** Empty if none of the usual delimiters makes a table. */
    static Optional<Finding> find(String text) {
        long controls = text.chars().filter(character -> character < ' ' && !Character.isWhitespace(character)).count();
        if (text.indexOf('\0') >= 0 && controls > text.length() / CHARS_PER_STRAY_CONTROL) {
            throw new BadFile("the file has zero bytes, so it is neither text nor a workbook nor Parquet; if it is "
                    + "text in UTF-16 or UTF-32, say so with `encoding`");
        }
        Matcher announcement = ANNOUNCEMENT.matcher(text);
        if (announcement.lookingAt() && !announcement.group(1).equals("\"")) {
            return Optional.of(look(text, announcement.group(1).charAt(0), true));
        }
        return lookUnderEach(text, USUAL)
                .filter(found -> found.partsFirstRow() || found.agreeing() * 2 >= found.rows().size())
                .filter(found -> found.agreeing() > 0 && !isDecimalComma(found, text))
                .max(Comparator.comparingLong(Finding::agreeing));
    }

    /** An unusual delimiter, or else a single column. */
    static Finding lastResort(String text) {
        return lookUnderEach(text, UNUSUAL)
                .filter(found -> found.agreeing() > 1 && found.agreeing() == found.rows().size())
                .findFirst()
                .or(() -> lookUnderEach(text, "," + USUAL).filter(found -> found.width() == 1).findFirst())
                .orElseGet(() -> look(text, UNUSUAL.charAt(0), false));
    }

    /** Whether the commas only stand in numbers: of one column under its name, or of columns aligned by spaces. */
    private static boolean isDecimalComma(Finding found, String text) {
        boolean oneColumn = !found.partsFirstRow() && found.width() == 2;
        return found.delimiter() == ',' && !COMMA_OUTSIDE_NUMBER.matcher(text).find()
                && (oneColumn || text.contains("  "));
    }

    private static Stream<Finding> lookUnderEach(String text, String delimiters) {
        return delimiters.chars().mapToObj(delimiter -> look(text, (char) delimiter, false));
    }

    private static Finding look(String text, char delimiter, boolean announced) {
        SequencedMap<Long, List<String>> rows = new LinkedHashMap<>();
        List<String> lines = StringUtils.left(text, MOST_CHARS).lines().limit(MOST_LINES).toList();
        int next = announced ? 1 : 0;
        int unclosed = 0;
        while (next < lines.size() && rows.size() < TableTop.ROWS && unclosed < MOST_UNCLOSED_QUOTES) {
            List<String> ahead = lines.subList(next, Math.min(lines.size(), next + MOST_LINES_IN_A_ROW));
            long line = next + 1L;
            try {
                next += ahead.getFirst().isBlank() ? 1 : readRow(ahead, delimiter, cells -> rows.put(line, cells));
            } catch (IOException | CsvValidationException unclosedQuote) {
                // In a title that is harmless, and elsewhere the job's own reader will name it.
                rows.put(line, List.of(ahead.getFirst()));
                unclosed++;
                next++;
            }
        }
        return new Finding(delimiter, announced, rows);
    }

    /** Passes on the row that starts these lines unless it is blank, and gives how many lines it takes. */
    private static int readRow(List<String> lines, char delimiter, Consumer<List<String>> rows)
            throws IOException, CsvValidationException {
        String text = lines.getFirst().contains("\"") ? String.join("\n", lines) : lines.getFirst();
        try (CSVReader reader = new CSVReaderBuilder(new StringReader(text))
                .withCSVParser(new RFC4180ParserBuilder().withSeparator(delimiter).build())
                .withVerifyReader(false)
                .build()) {
            List<String> cells = List.of(reader.readNext());
            if (!TableTop.isBlank(cells)) {
                rows.accept(cells);
            }
            return (int) reader.getLinesRead();
        }
    }
}
