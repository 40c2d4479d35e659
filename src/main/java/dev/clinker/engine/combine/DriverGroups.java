package dev.clinker.engine.combine;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.record.Chunk;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.spill.RowCodec;
import dev.clinker.spill.RowDecoder;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hands the sorted partial rows to workers a driver record at a time. A group too large for a chunk goes by a spool.
 */
final class DriverGroups {
    private static final int LARGEST_GROUP = 64 * 1024;
    /** Follows each group in a chunk. No partial row is empty. */
    private static final Row END_OF_GROUP = Row.of();

    private final SortCursor cursor;
    private final SpillSpace space;
    private boolean more;
    /** The group that comes after the last chunk that was cut. */
    private @Nullable Spool large;

    /** Takes the partial rows of one driver record, which it may read several times. */
    @FunctionalInterface
    interface GroupReceiver {
        void accept(Supplier<RowCursor> partials) throws IOException;
    }

    /** @param bytes null for the end of a group */
    private record Encoded(byte @Nullable [] bytes, int start) {
        static final Encoded END = new Encoded(null, 0);
    }

    DriverGroups(SortCursor cursor, SpillSpace space) {
        this.cursor = cursor;
        this.space = space;
        this.more = cursor.advance();
    }

    void feed(Feeder feeder, Function<Step, GroupReceiver> receivers) throws IOException {
        while (more) {
            feeder.feed(this::nextChunk, step -> gathering(receivers.apply(step)));
            Spool group = large;
            if (group != null) {
                feeder.feedRows(cursorOver(List.of(END_OF_GROUP)), step -> reading(group, receivers.apply(step)));
                group.close();
                large = null;
            }
        }
    }

    private @Nullable Chunk nextChunk(int targetBytes) {
        List<Encoded> records = new ArrayList<>();
        long bytes = 0;
        while (more && large == null && bytes < targetBytes) {
            bytes += addGroup(records);
        }
        return records.isEmpty() ? null : new Groups(records, bytes, space.codec());
    }

    /** Gives the bytes that it added. */
    private long addGroup(List<Encoded> records) {
        int first = records.size();
        long driver = PartialRows.driverOrdinal(cursor);
        long bytes = 0;
        while (isAt(driver)) {
            if (bytes > LARGEST_GROUP) {
                large = spool(records.subList(first, records.size()), driver);
                return 0;
            }
            records.add(new Encoded(cursor.bytes(), cursor.keyEnd()));
            bytes += cursor.payloadEnd() - cursor.keyStart();
            more = cursor.advance();
        }
        records.add(Encoded.END);
        return bytes;
    }

    /** Moves what was gathered of a group, and the rest of it, to a spool. */
    private Spool spool(List<Encoded> gathered, long driver) {
        Spool group = space.newSpool();
        RowDecoder decoder = space.codec().newDecoder();
        gathered.forEach(record -> group.add(decode(record, decoder)));
        gathered.clear();
        while (isAt(driver)) {
            group.add(cursor.row());
            more = cursor.advance();
        }
        return group;
    }

    private boolean isAt(long driver) {
        return more && PartialRows.driverOrdinal(cursor) == driver;
    }

    private static Row decode(Encoded record, RowDecoder decoder) {
        byte[] bytes = record.bytes();
        return bytes == null ? END_OF_GROUP : decoder.read(bytes, record.start());
    }

    private static Receiver gathering(GroupReceiver receiver) {
        List<Row> group = new ArrayList<>();
        return row -> {
            if (row.values().length > 0) {
                group.add(row);
            } else {
                receiver.accept(() -> cursorOver(group));
                group.clear();
            }
        };
    }

    /** Ordered, because only the job's thread may read a spool. */
    private static Receiver reading(Spool group, GroupReceiver receiver) {
        return new Receiver() {
            @Override
            public void accept(Row end) throws IOException {
                receiver.accept(group::rows);
            }

            @Override
            public boolean isOrdered() {
                return true;
            }
        };
    }

    private static RowCursor cursorOver(List<Row> rows) {
        Iterator<Row> rest = rows.iterator();
        return () -> rest.hasNext() ? rest.next() : null;
    }

    private record Groups(List<Encoded> records, long bytes, RowCodec codec) implements Chunk {

        @Override
        public RowCursor rows() {
            Iterator<Encoded> rest = records.iterator();
            RowDecoder decoder = codec.newDecoder();
            return () -> rest.hasNext() ? decode(rest.next(), decoder) : null;
        }
    }
}
