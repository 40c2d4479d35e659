package dev.clinker.format.fixed;

import dev.clinker.format.FormatReader;
import dev.clinker.record.Row;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hides a reader's chunks, so that one thread parses every record, in order. */
record RowByRow(FixedReader reader) implements FormatReader {

    @Override
    public List<String> carriedFields() {
        return reader.carriedFields();
    }

    @Override
    public @Nullable Row next() throws IOException {
        return reader.next();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
