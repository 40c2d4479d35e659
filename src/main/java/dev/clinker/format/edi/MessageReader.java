package dev.clinker.format.edi;

import dev.clinker.format.BadFile;
import dev.clinker.format.ChunkedReader;
import dev.clinker.record.Chunk;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Hands out a file's records in chunks. A chunk may end anywhere, since each draft stands by itself. */
final class MessageReader implements ChunkedReader {
    private static final int ROW_BY_ROW_BYTES = 16 * 1024;

    private final MessageSource messages;
    private final Drafter drafter;
    private final SourceFile file;
    private RowCursor current = () -> null;
    private long records;

    /** Kept for the next call, so that the records before it come first however the chunks fall. */
    private @Nullable RuntimeException fault;

    MessageReader(MessageSource messages, Drafter drafter, SourceFile file) {
        this.messages = messages;
        this.drafter = drafter;
        this.file = file;
    }

    @Override
    public @Nullable Chunk nextChunk(int targetBytes) throws IOException {
        List<Draft> drafts = new ArrayList<>();
        long bytes = 0;
        while (bytes < targetBytes || drafts.isEmpty()) {
            Draft draft = nextDraft();
            if (draft == null) {
                break;
            }
            records++;
            drafts.add(draft);
            bytes += draft.bytes();
        }
        if (drafts.isEmpty() && fault != null) {
            throw fault;
        }
        return drafts.isEmpty() ? null : new Drafts(drafts, bytes);
    }

    @Override
    public long recordsCut() {
        return records;
    }

    @Override
    public @Nullable Row next() throws IOException {
        Row row = current.next();
        if (row != null) {
            return row;
        }
        Chunk chunk = nextChunk(ROW_BY_ROW_BYTES);
        if (chunk == null) {
            return null;
        }
        current = chunk.rows();
        return current.next();
    }

    @Override
    public List<String> carriedFields() {
        return drafter.carriedFields();
    }

    @Override
    public Optional<String> warningIfNoRecords() {
        return drafter.warningIfNoRecords();
    }

    @Override
    public Map<String, String> absences() {
        return drafter.absences();
    }

    @Override
    public void close() throws IOException {
        try (messages) {
            drafter.close();
        }
    }

    private @Nullable Draft nextDraft() throws IOException {
        try {
            return fault == null ? drafter.next(records + 1) : null;
        } catch (RejectedMessage rejected) {
            return rejected.draft(file, records + 1);
        } catch (BadFile | LimitExceeded fatal) {
            fault = fatal;
            return null;
        }
    }

    private record Drafts(List<Draft> drafts, long bytes) implements Chunk {
        @Override
        public RowCursor rows() {
            Iterator<Draft> rest = drafts.iterator();
            return () -> rest.hasNext() ? rest.next().toRow() : null;
        }
    }
}
