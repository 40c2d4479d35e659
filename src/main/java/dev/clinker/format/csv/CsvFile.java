package dev.clinker.format.csv;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.clinker.format.BadFile;
import dev.clinker.format.ReadContext;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.Characters;
import dev.clinker.format.text.RecordBounds;
import dev.clinker.format.text.RecordBounds.Unclosed;
import dev.clinker.format.text.RecordCutter;
import dev.clinker.format.text.TextChunk;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.LimitExceeded;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One upload, which is opened anew for each look at it. */
record CsvFile(CsvInput options, ReadContext context) {
    private static final int LOOK_BYTES = 8 * 1024;

    TextInput openTop() throws IOException {
        return TextInput.open(context, options.encoding());
    }

    /** The text from {@code line} on, without the lines that {@code skip_footer} drops. */
    TextInput openAt(long line, Dialect dialect) throws IOException {
        TextInput text = openTop();
        try {
            text.dropLastLines(options.rows().skipFooter(), new CsvBounds(dialect));
            text.skipLines(line - 1);
            return text;
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(text);
            throw failure;
        }
    }

    /**
     * Shows up to {@code count} rows from {@code line} on, for as long as {@code wantsMore} says. A fault in the file
     * ends the look, and is left for the reader to report.
     */
    void look(long line, Supplier<CsvBounds> bounds, int count, Predicate<CsvScanner> wantsMore) throws IOException {
        CsvBounds cutting = bounds.get();
        try (TextInput text = openAt(line, cutting.dialect())) {
            RecordCutter cutter = new RecordCutter(text, cutting);
            int left = count;
            for (TextChunk chunk = cutter.next(LOOK_BYTES); chunk != null; chunk = cutter.next(LOOK_BYTES)) {
                CsvReader.Walk walk = new CsvReader.Walk(chunk, bounds.get());
                while (walk.advance()) {
                    if (!wantsMore.test(walk.cells()) || --left == 0) {
                        return;
                    }
                }
            }
        } catch (BadFile | LimitExceeded leftForTheReader) {
            // The rows before it are all that there is to go by.
        }
    }

    /**
     * The top of a file whose delimiter is not yet known: each row can be looked at under every dialect it may have.
     */
    static final class Preamble {
        private static final byte[] SEP = "sep=".getBytes(US_ASCII);
        private static final List<String> USUAL_DELIMITERS = List.of(",", ";", "\t", "|");

        private final TextInput text;
        private final List<Dialect> candidates;
        private @Nullable Unclosed firstUnclosed;
        private boolean sawOversized;

        /** Moves {@code text} past the lines that {@code skip_rows} drops, and past a {@code sep=} line. */
        Preamble(TextInput text, CsvInput options) throws IOException {
            this.text = text;
            text.skipLines(options.rows().skipRows());
            String announced = announcedDelimiter(text, options);
            String known = announced != null ? announced : options.delimiter();
            this.candidates = (known == null ? USUAL_DELIMITERS : List.of(known)).stream()
                    .filter(delimiter -> !options.isMark(delimiter))
                    .map(options::dialect)
                    .toList();
        }

        /** One row as one dialect parts it. It is valid until the text is next looked at. */
        record Look(Dialect dialect, CsvScanner cells, int end) {}

        TextInput text() {
            return text;
        }

        /** In the order in which they are tried. */
        List<Dialect> candidates() {
            return candidates;
        }

        /** Checks that the next line, which must exist, decodes; and says whether any candidate finds it blank. */
        boolean nextLineIsBlank() throws IOException {
            int end = new RecordCutter(text, RecordBounds.LINES).peekRow();
            text.checkUpTo(end);
            return candidates.stream()
                    .anyMatch(dialect -> new CsvBounds(dialect).isBlank(text.bytes(), text.start(), end));
        }

        /** The next row, or null if under this dialect it does not end within {@code longest} bytes, or is too wide. */
        @Nullable
        Look look(Dialect dialect, int longest) throws IOException {
            CsvBounds bounds = new CsvBounds(dialect);
            int end = bounds.findEnd(text.bytes(), text.start(), text.end());
            while (!text.endsLineAt(end) && end - text.start() <= longest) {
                text.widen();
                end = bounds.findEnd(text.bytes(), text.start(), text.end());
            }
            Unclosed open = bounds.unclosed(text.line());
            firstUnclosed = firstUnclosed == null ? open : firstUnclosed;
            if (open != null || end - text.start() > longest) {
                sawOversized |= open == null;
                return null;
            }
            text.checkUpTo(end);
            CsvScanner cells = new CsvScanner(dialect, text.bytes());
            cells.scan(text.start(), end);
            sawOversized |= cells.width() > CsvScanner.MOST_CELLS;
            return cells.width() > CsvScanner.MOST_CELLS ? null : new Look(dialect, cells, end);
        }

        /** Whether a row that was looked at was too long or too wide. */
        boolean sawOversized() {
            return sawOversized;
        }

        /** For when no row would do: fails if a quote that was left open may be why. */
        void blameUnclosedQuote() {
            if (firstUnclosed != null) {
                String advice = new CsvBounds(candidates.getFirst()).adviceOnUnclosed();
                throw new BadFile(firstUnclosed.describe() + " is not closed" + advice, firstUnclosed.line());
            }
        }

        private static @Nullable String announcedDelimiter(TextInput text, CsvInput options) throws IOException {
            text.fill(SEP.length + 2);
            byte[] bytes = text.bytes();
            int mark = text.start() + SEP.length;
            if (ByteSearch.lineEnd(bytes, text.start(), text.end()) != mark + 1 || bytes[mark] < 0
                    || !Arrays.equals(bytes, text.start(), mark, SEP, 0, SEP.length)) {
                return null;
            }
            String announced = Character.toString(bytes[mark]);
            String says = "the `sep=` on line " + text.line() + " makes " + Characters.describe(announced)
                    + " the delimiter, but ";
            if (options.delimiter() != null && !options.delimiter().equals(announced)) {
                throw new BadFile(says + "`delimiter` is " + Characters.describe(options.delimiter()), text.line());
            }
            if (options.isMark(announced)) {
                throw new BadFile(says + "that is the `quote_char` or the `escape_char`", text.line());
            }
            text.skipLines(1);
            return announced;
        }
    }
}
