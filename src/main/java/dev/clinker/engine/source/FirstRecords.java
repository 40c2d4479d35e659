package dev.clinker.engine.source;

import dev.clinker.format.FormatReader;
import dev.clinker.record.Row;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Ends a file early, for a preview. It gives rows and never chunks, so that it can stop at any record. */
final class FirstRecords implements FormatReader {
    private final FormatReader reader;
    private long remaining;
    private boolean readWhole;

    private FirstRecords(FormatReader reader, long records) {
        this.reader = reader;
        this.remaining = records;
    }

    /** The reader itself, if there is no limit. */
    static FormatReader of(FormatReader reader, OptionalLong limit) {
        return limit.isPresent() ? new FirstRecords(reader, limit.getAsLong()) : reader;
    }

    @Override
    public @Nullable Row next() throws IOException {
        if (remaining == 0 || readWhole) {
            return null;
        }
        remaining--;
        Row row = reader.next();
        readWhole = row == null;
        return row;
    }

    @Override
    public void finish() throws IOException {
        if (readWhole) {
            reader.finish();
        }
    }

    @Override
    public Optional<String> warningIfNoRecords() {
        return readWhole ? reader.warningIfNoRecords() : Optional.empty();
    }

    @Override
    public Map<String, String> absences() {
        return readWhole ? reader.absences() : Map.of();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
