package dev.clinker.spill;

import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The result of an {@link ExternalSort}, a record at a time, starting before the first. A record's bytes never change,
 * so they may be kept after moving on. Belongs to the job's thread.
 */
public final class SortCursor implements RowCursor, PayloadCursor {
    private final ExternalSort sort;
    private final RowDecoder decoder;
    private byte[] bytes = {};
    private int keyStart;
    private int keyEnd;
    private int end;
    private byte @Nullable [] previous;
    private int previousStart;
    private int previousEnd;

    SortCursor(ExternalSort sort, RowDecoder decoder) {
        this.sort = sort;
        this.decoder = decoder;
    }

    @Override
    public boolean advance() {
        RunReader record = sort.next();
        if (record == null) {
            return false;
        }
        previous = end == 0 ? null : bytes;
        previousStart = keyStart;
        previousEnd = keyEnd;
        bytes = record.bytes;
        keyStart = record.keyStart();
        keyEnd = record.keyEnd;
        end = record.end;
        return true;
    }

    @Override
    public @Nullable Row next() {
        return advance() ? row() : null;
    }

    /** Decodes the payload, which must be a row. */
    public Row row() {
        return decoder.read(bytes, keyEnd);
    }

    /** Whether the record is the first with its key. */
    public boolean startsKey() {
        return previous == null || !Arrays.equals(previous, previousStart, previousEnd, bytes, keyStart, keyEnd);
    }

    /** The array that holds the key and, right after it, the payload. */
    @Override
    public byte[] bytes() {
        return bytes;
    }

    public int keyStart() {
        return keyStart;
    }

    public int keyEnd() {
        return keyEnd;
    }

    @Override
    public int payloadStart() {
        return keyEnd;
    }

    @Override
    public int payloadEnd() {
        return end;
    }
}
