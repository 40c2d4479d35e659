package dev.clinker.spill;

import dev.clinker.batch.Batch;
import dev.clinker.batch.BatchChunk;
import dev.clinker.batch.BatchCursor;
import dev.clinker.batch.Vector;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.ChunkSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The answer to each request of an {@link Exchange}, in the order of the requests. Belongs to the exchange's thread.
 */
public final class Answers implements PayloadCursor, AutoCloseable {
    /** Of the memory, for a block from every partition at once. */
    private static final int SHARE_OF_MEMORY = 8;
    private static final int LEAST_BLOCK = 256;

    private final List<Spool> spools = new ArrayList<>();
    private final MemoryBudget.Reservation blocks;
    private final BlockCursor routes;
    /** By route. That of a skipped request stays at an empty record. */
    private final BlockCursor[] cursors = new BlockCursor[PartitionBuffer.NOWHERE + 1];
    private BlockCursor current = new BlockCursor(List.of());
    private int route;

    /** Takes over the spools. */
    Answers(SpillSpace space, Spool routes, @Nullable Spool[] byPartition) {
        int blockBytes = Math.clamp(space.memory().limit() / SHARE_OF_MEMORY / byPartition.length, LEAST_BLOCK,
                space.blockSize());
        this.routes = routes.cursor(space.blockSize());
        spools.add(routes);
        Arrays.fill(cursors, current);
        for (int number = 0; number < byPartition.length; number++) {
            Spool answers = byPartition[number];
            if (answers != null) {
                spools.add(answers);
                cursors[number] = answers.cursor(blockBytes);
            }
        }
        this.blocks = space.memory().open("the answers of an exchange");
        blocks.reserveAnyway(spools.stream().mapToLong(spool -> Math.min(spool.byteSize(), blockBytes)).sum());
    }

    @Override
    public boolean advance() {
        if (route == routes.payloadEnd()) {
            if (!routes.advance()) {
                return false;
            }
            route = routes.payloadStart();
        }
        current = cursors[routes.bytes()[route++] & 0xFF];
        current.advance();
        return true;
    }

    @Override
    public byte[] bytes() {
        return current.bytes();
    }

    @Override
    public int payloadStart() {
        return current.payloadStart();
    }

    @Override
    public int payloadEnd() {
        return current.payloadEnd();
    }

    /**
     * The answers that are not empty, each as a row that {@code decoder} makes on a worker.
     *
     * @param width of those rows
     */
    public ChunkSource chunks(int width, BatchSpool.Decoder decoder) {
        return targetBytes -> {
            ByteBuilder block = new ByteBuilder(targetBytes + targetBytes / 8);
            LongStream.Builder slices = LongStream.builder();
            while (block.length() < targetBytes && advance()) {
                if (payloadEnd() > payloadStart()) {
                    int start = block.length();
                    slices.add(Vector.slice(start, block.append(bytes(), payloadStart(), payloadEnd()).length()));
                }
            }
            return block.length() == 0 ? null : new Gathered(block.array(), slices.build().toArray(), width, decoder);
        };
    }

    @Override
    public void close() {
        spools.forEach(Spool::close);
        blocks.close();
    }

    private record Gathered(byte[] block, long[] slices, int width, BatchSpool.Decoder decoder) implements BatchChunk {
        @Override
        public BatchCursor batches() {
            return new BatchCursor() {
                private int given;

                @Override
                public @Nullable Batch next() {
                    int size = Math.min(slices.length - given, Batch.rowsFor(width));
                    if (size == 0) {
                        return null;
                    }
                    Vector answers = Vector.over(block, size);
                    System.arraycopy(slices, given, answers.longs(), 0, size);
                    given += size;
                    return decoder.decode(Batch.of(size), new Vector[]{answers});
                }
            };
        }

        @Override
        public long bytes() {
            return block.length;
        }
    }
}
