package dev.clinker.engine.reject;

import com.opencsv.CSVWriter;
import com.opencsv.ICSVWriter;
import dev.clinker.format.Formulas;
import dev.clinker.record.StringValue;
import java.io.BufferedWriter;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** CSV, in UTF-8, that holds strangers' text and that people open in a spreadsheet. */
public final class SpreadsheetCsv implements Flushable {
    /** Some spreadsheets skip leading space, and some take the full-width signs for the plain ones. */
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|[\\s\\p{Z}]*+[-=+@\uFF0D\uFF1D\uFF0B\uFF20]");

    private final BufferedWriter text;
    private final CSVWriter csv;
    private long marks;

    /** Leaves {@code out} open. */
    public SpreadsheetCsv(OutputStream out) {
        this.text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        this.csv = new CSVWriter(text, ICSVWriter.DEFAULT_SEPARATOR, ICSVWriter.DEFAULT_QUOTE_CHARACTER,
                ICSVWriter.DEFAULT_ESCAPE_CHARACTER, "");
    }

    /** For text that is only for people: with an apostrophe before it if it starts as any formula could. */
    public static String defuse(String cell) {
        return FORMULA.matcher(cell).lookingAt() || needsMark(cell) ? "'" + cell : cell;
    }

    /** For data that may be read back: marked as a CSV output marks it, and counted. */
    String mark(String cell) {
        if (!needsMark(cell)) {
            return cell;
        }
        marks++;
        return "'" + cell;
    }

    long marks() {
        return marks;
    }

    private static boolean needsMark(String cell) {
        StringValue text = StringValue.of(cell);
        return Formulas.needsMark(text.bytes(), text.start(), text.end());
    }

    /** Writes the cells as they are. */
    public void writeRow(List<String> cells) throws IOException {
        // A cell at a time, since opencsv makes several copies of whatever it is given.
        for (int i = 0; i < cells.size(); i++) {
            if (i > 0) {
                text.write(ICSVWriter.DEFAULT_SEPARATOR);
            }
            csv.writeNext(new String[]{cells.get(i)}, false);
        }
        text.write(ICSVWriter.DEFAULT_LINE_END);
        // opencsv keeps a failure to itself until asked.
        if (csv.getException() != null) {
            throw csv.getException();
        }
    }

    @Override
    public void flush() throws IOException {
        text.flush();
    }
}
