package dev.clinker.format.parquet;

import dev.clinker.record.Value;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Walks the entries of one column of a nested field, a page at a time. Belongs to the thread that opened the file. */
final class ColumnCursor {
    private final Element.Scalar column;
    private final ScalarType type;
    private final PageReader pages;
    private final long[] stored = new long[1];
    private @Nullable DataPage page;
    private int leftInPage;
    private long entriesPassed;
    private int repetition;
    private int definition;

    ColumnCursor(ParquetFile file, Element.Scalar column, ScalarType type) {
        this.column = column;
        this.type = type;
        this.pages = new PageReader(file, column, false);
    }

    PageReader pages() {
        return pages;
    }

    /** Moves to the first entry of the row group that its {@link #pages()} have started. */
    void startChunk() throws IOException {
        loadEntry();
    }

    /** Checks that every entry was taken. */
    void endChunk() {
        if (page != null) {
            throw column.damaged("has more values than its rows");
        }
    }

    /** Of the next entry; 0 after the last. */
    int repetition() {
        return repetition;
    }

    int definition() {
        return definition;
    }

    /** Passes an entry that has no value. */
    void skipAbsent() throws IOException {
        pass(definition < column.present());
        loadEntry();
    }

    /** The next entry's value; null if it has the {@linkplain ScalarType#problem() problem} of its type. */
    @Nullable
    Value take() throws IOException {
        DataPage current = pass(definition == column.present());
        current.read(stored, 0, 1);
        Value value = type.reader().read(stored[0], current.bytes());
        loadEntry();
        return value;
    }

    private DataPage pass(boolean asExpected) {
        if (page == null || !asExpected) {
            throw column.damaged("has other values than its rows");
        }
        leftInPage--;
        entriesPassed++;
        return page;
    }

    private void loadEntry() throws IOException {
        if (page == null || leftInPage == 0) {
            page = null;
            repetition = 0;
            pages.release(entriesPassed);
            if (!pages.hasNext()) {
                return;
            }
            page = pages.next(true);
            leftInPage = page.entries();
        }
        repetition = page.repetitions().next();
        definition = page.definitions().next();
    }
}
