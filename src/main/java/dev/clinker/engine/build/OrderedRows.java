package dev.clinker.engine.build;

import dev.clinker.record.IntValue;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.OrderedTasks;
import dev.clinker.spill.RowDecoder;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows as {@link BlockOrder} has sorted them, each marked with the tier that it opens. Messages are put together
 * on the job's thread, so workers decode the rows a little ahead of it.
 */
final class OrderedRows implements AutoCloseable {
    private static final int PARTS_AHEAD = 3;
    /** Decoded rows take several times the bytes of their records. */
    private static final int PARTS_OF_A_BLOCK = 4;
    private static final Value[] TIERS = LongStream.range(0, Byte.MAX_VALUE).mapToObj(IntValue::new)
            .toArray(Value[]::new);

    private final SortCursor sorted;
    private final int[] tiersOfKey;
    private final int tierOfRow;
    private final SpillSpace space;
    private final OrderedTasks<List<Row>> decoding;
    private final long[] previousKey;
    private Iterator<Row> atHand = Collections.emptyIterator();
    private boolean started;
    private boolean ended;

    /** Where a row's record is, and the tier that it opens. */
    private static final class Encoded {
        private final byte[] bytes;
        private final int start;
        private final int tier;

        Encoded(byte[] bytes, int start, int tier) {
            this.bytes = bytes;
            this.start = start;
            this.tier = tier;
        }
    }

    /**
     * @param tiersOfKey for each ordinal in a row's key, its tier
     * @param tierOfRow what a row opens if its key is that of the row before
     */
    OrderedRows(SortCursor sorted, int[] tiersOfKey, int tierOfRow, SpillSpace space) {
        this.sorted = sorted;
        this.tiersOfKey = tiersOfKey;
        this.tierOfRow = tierOfRow;
        this.space = space;
        this.decoding = new OrderedTasks<>(space.workers().pool());
        this.previousKey = new long[tiersOfKey.length];
    }

    /** The outermost tier in which the row starts a block; past the last if it starts none. */
    static int tierOpenedBy(Row row) {
        return (int) ((IntValue) row.get(row.values().length - 1)).value();
    }

    /** Null after the last. A row has one more value than it came with, for {@link #tierOpenedBy}. */
    @Nullable
    Row next() throws IOException {
        while (!atHand.hasNext()) {
            decodeAhead();
            if (decoding.size() == 0) {
                return null;
            }
            atHand = decoding.takeOldest().iterator();
        }
        return atHand.next();
    }

    @Override
    public void close() {
        decoding.close();
    }

    private void decodeAhead() {
        while (!ended && decoding.size() < PARTS_AHEAD) {
            List<Encoded> part = new ArrayList<>();
            long room = space.blockSize() / PARTS_OF_A_BLOCK;
            while (room > 0 && sorted.advance()) {
                part.add(new Encoded(sorted.bytes(), sorted.payloadStart(), openedTier()));
                room -= sorted.payloadEnd() - sorted.payloadStart();
            }
            ended = room > 0;
            decoding.start(() -> decode(part));
            // A record that is longer than a block has no others waiting behind it.
            if (room < -space.blockSize()) {
                return;
            }
        }
    }

    /** Where the key first differs from that of the row before. */
    private int openedTier() {
        int opened = tierOfRow;
        for (int i = previousKey.length - 1; i >= 0; i--) {
            long firstRow = KeyEncoder.readLong(sorted.bytes(), sorted.keyStart() + i * Long.BYTES);
            opened = firstRow == previousKey[i] ? opened : tiersOfKey[i];
            previousKey[i] = firstRow;
        }
        opened = started ? opened : 0;
        started = true;
        return opened;
    }

    private List<Row> decode(List<Encoded> part) {
        RowDecoder decoder = space.codec().newDecoder();
        List<Row> rows = new ArrayList<>(part.size());
        for (Encoded encoded : part) {
            Row row = decoder.read(encoded.bytes, encoded.start);
            // Nobody else holds the array yet.
            row.values()[row.values().length - 1] = TIERS[encoded.tier];
            rows.add(row);
        }
        return rows;
    }
}
