package dev.clinker.format;

import dev.clinker.record.Value;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A reader whose file several machines can share. Each opens it from the top, and then turns to its own split. */
public interface SplittableReader extends ChunkedReader {
    /**
     * Consecutive whole records.
     *
     * @param start in the format's own unit, a byte or a row group; likewise {@code end}, which is exclusive
     * @param line the one that it starts on
     */
    record Split(long start, long end, long bytes, long recordsBefore, long line) {}

    /**
     * Asks about the records that start in a range of bytes.
     *
     * @param exact whether one is known to start at {@code from}; if not, the next line is taken for one
     */
    record Scan(long from, long until, boolean exact) {}

    /**
     * What a scan has found.
     *
     * @param end where the record after its last starts; meaningless if it met a fault
     */
    record Extent(long start, long end, long records, long lines, boolean metFault) {}

    /** Finds the splits of one file. It outlives its reader. */
    interface Splitter {
        /** Those that it needs now, which may run anywhere and all at once; none once it knows the splits. */
        default List<Scan> scansNeeded() {
            return List.of();
        }

        default void add(Scan scan, Extent found) {}

        /** In order, and at least one. */
        List<Split> splits();
    }

    /** Before any reading. Empty if this file can only be read whole. */
    Optional<Splitter> splitter(long splitBytes) throws IOException;

    /** In place of any reading. */
    default Extent scan(Scan scan) throws IOException {
        throw new IllegalStateException("the format needs no scan");
    }

    /** Before any reading. It then gives only these records, numbered as in the whole file, and is not finished. */
    void turnTo(Split split) throws IOException;

    /** After its split: what {@link #finish} needs to know of it. */
    default Value summary() {
        return Value.NULL;
    }

    /** Takes another reader's {@link #summary}, so that this one can finish the file without reading it. */
    default void absorb(Value summary) {}
}
