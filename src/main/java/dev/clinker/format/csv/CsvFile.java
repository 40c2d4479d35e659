package dev.clinker.format.csv;

import dev.clinker.format.BadFile;
import dev.clinker.format.ReadContext;
import dev.clinker.format.text.RecordCutter;
import dev.clinker.format.text.TextChunk;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.LimitExceeded;
import java.io.IOException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;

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
                CsvWalk walk = new CsvWalk(chunk, bounds.get());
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
}
