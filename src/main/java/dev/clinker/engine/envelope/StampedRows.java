package dev.clinker.engine.envelope;

import dev.clinker.batch.Batch;
import dev.clinker.record.Chunk;
import dev.clinker.record.ChunkSource;
import dev.clinker.record.Document;
import dev.clinker.record.Frame;
import dev.clinker.record.MapValue;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of several frames, each with its frame's sections. A chunk's size counts the documents that it holds. */
final class StampedRows implements ChunkSource {
    private final RowCursor rows;
    private final Stamp.Rules rules;
    private final FrameSections sections;
    private @Nullable Frame frame;
    private Stamp stamp;

    private record Stamped(List<Row> stamped, long bytes) implements Chunk {
        @Override
        public RowCursor rows() {
            Iterator<Row> rest = stamped.iterator();
            return () -> rest.hasNext() ? rest.next() : null;
        }
    }

    /** @param rows frame by frame, in the order of {@code sections} */
    StampedRows(RowCursor rows, Stamp.Rules rules, FrameSections sections) {
        this.rows = rows;
        this.rules = rules;
        this.sections = sections;
        this.stamp = new Stamp(rules, MapValue.EMPTY);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Only another instance takes more memory.
    public @Nullable Chunk nextChunk(int targetBytes) throws IOException {
        List<Row> batch = new ArrayList<>();
        long bytes = 0;
        Document counted = null;
        for (Row row = next(); row != null; row = bytes < targetBytes ? next() : null) {
            batch.add(row);
            bytes += Batch.sizeOf(row);
            if (row.origin().document() != counted) {
                counted = row.origin().document();
                bytes += Values.retainedSize(counted.sections());
            }
        }
        return batch.isEmpty() ? null : new Stamped(batch, bytes);
    }

    private @Nullable Row next() throws IOException {
        Row row = rows.next();
        if (row == null) {
            return null;
        }
        Frame own = Frame.of(row.origin());
        if (!own.equals(frame)) {
            frame = own;
            stamp = new Stamp(rules, sections.next());
        }
        return stamp.apply(row);
    }
}
