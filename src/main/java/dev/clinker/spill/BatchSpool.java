package dev.clinker.spill;

import dev.clinker.batch.Batch;
import dev.clinker.batch.BatchChunk;
import dev.clinker.batch.BatchCursor;
import dev.clinker.batch.Vector;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Chunk;
import dev.clinker.record.ChunkSource;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Batches in the order they were added, kept as a {@link Spool} keeps rows but column by column, which is several times
 * as fast. They can be read back beside the answers that an {@link Exchange} has for each row. Belongs to the job's
 * thread; its buffers and chunks serve any.
 */
public final class BatchSpool implements AutoCloseable {
    /** A batch that would take more is kept in halves. Rows may share a long string, and each gets a copy here. */
    private static final int LARGEST_RECORD = 256 * 1024;

    private final RowCodec codec;
    private final Spool records;

    /** Makes rows of their answers. Any thread may call it. */
    @FunctionalInterface
    public interface Decoder {
        /** @param answers one for each exchange. Each row's slice holds the bytes of its answer, which are no text. */
        Batch decode(Batch rows, Vector[] answers);
    }

    public BatchSpool(SpillSpace space) {
        this.codec = space.codec();
        this.records = space.newSpool();
    }

    /** Any thread may ask. */
    public Buffer newBuffer(ByteBuilder scratch) {
        return new Buffer(scratch);
    }

    /** Takes the buffer's batches, and leaves it empty for further use. */
    public void add(Buffer buffer) {
        if (buffer.count > 0) {
            records.append(Block.of(buffer.bytes), buffer.count);
        }
        buffer.count = 0;
        if (buffer.bytes.length() > 2 * LARGEST_RECORD) {
            buffer.bytes.clear();
        }
        buffer.bytes.setLength(0);
    }

    /** The rows from the first. */
    public ChunkSource chunks() {
        return chunks(List.of(), (rows, answers) -> rows);
    }

    /** The same, where each exchange has had one request for each row. */
    public ChunkSource chunks(List<Answers> answers, Decoder decoder) {
        return new Cutter(answers.toArray(Answers[]::new), decoder);
    }

    @Override
    public void close() {
        records.close();
    }

    /** The batches of one chunk, encoded by a worker. One thread at a time. */
    public final class Buffer {
        private final BatchCodec encoder = new BatchCodec(codec);
        private final ByteBuilder bytes;
        private int count;

        private Buffer(ByteBuilder bytes) {
            this.bytes = bytes;
        }

        /**
         * @param isLive says, by position, which columns to keep; the others come back null
         * @param grown is told of each growth, and may have the buffer added to the spool
         */
        public void add(Batch batch, IntPredicate isLive, LongConsumer grown) {
            if (batch.size() > 1 && BatchCodec.sizeOf(batch, isLive) > LARGEST_RECORD) {
                add(batch.slice(0, batch.size() / 2), isLive, grown);
                add(batch.slice(batch.size() / 2, batch.size()), isLive, grown);
            } else if (batch.size() > 0) {
                int start = bytes.length();
                Bytes.appendInt(bytes, 0);
                encoder.write(bytes, batch, isLive);
                Block.endRecord(bytes, start);
                count++;
                grown.accept((long) bytes.length() - start);
            }
        }
    }

    /** Some rows of an encoded batch, and for each exchange the slices of their answers. */
    private record Piece(byte[] bytes, int start, int from, int to, long[][] slices) {}

    private final class Cutter implements ChunkSource {
        private final BlockCursor record = records.cursor(LARGEST_RECORD / 4);
        private final Answers[] answers;
        private final Decoder decoder;
        /** Of the batch at the cursor. */
        private int size;
        private int taken;

        Cutter(Answers[] answers, Decoder decoder) {
            this.answers = answers;
            this.decoder = decoder;
        }

        @Override
        public @Nullable Chunk nextChunk(int targetBytes) {
            List<Piece> pieces = new ArrayList<>();
            ByteBuilder block = new ByteBuilder(answers.length == 0 ? 0 : targetBytes / 2);
            long rowBytes = 0;
            while (rowBytes + block.length() < targetBytes && hasRows()) {
                long bytesOfARow = Math.ceilDiv(record.payloadEnd() - record.payloadStart(), size);
                // A batch that is cut is decoded twice, so a chunk may run well past its target to end one.
                Piece piece = take(2L * targetBytes - rowBytes, bytesOfARow, block);
                pieces.add(piece);
                rowBytes += bytesOfARow * (piece.to() - piece.from());
            }
            return pieces.isEmpty() ? null : new Pieces(pieces, block.array(), rowBytes + block.length(), decoder);
        }

        private boolean hasRows() {
            if (taken == size && record.advance()) {
                size = BatchCodec.rowCount(record.bytes(), record.payloadStart());
                taken = 0;
            }
            return taken < size;
        }

        private Piece take(long mostBytes, long bytesOfARow, ByteBuilder block) {
            int most = Math.clamp(mostBytes / bytesOfARow, 1, size - taken);
            long[][] slices = new long[answers.length][most];
            int count = answers.length == 0 ? most : 0;
            for (; count < most && (count == 0 || count * bytesOfARow + block.length() < mostBytes); count++) {
                for (int exchange = 0; exchange < answers.length; exchange++) {
                    Answers answer = answers[exchange];
                    if (!answer.advance()) {
                        throw new IllegalStateException("a row has no answer");
                    }
                    int start = block.length();
                    block.append(answer.bytes(), answer.payloadStart(), answer.payloadEnd());
                    slices[exchange][count] = Vector.slice(start, block.length());
                }
            }
            taken += count;
            return new Piece(record.bytes(), record.payloadStart(), taken - count, taken, slices);
        }
    }

    private final class Pieces implements BatchChunk {
        private final List<Piece> pieces;
        private final byte[] answers;
        private final long bytes;
        private final Decoder decoder;

        Pieces(List<Piece> pieces, byte[] answers, long bytes, Decoder decoder) {
            this.pieces = pieces;
            this.answers = answers;
            this.bytes = bytes;
            this.decoder = decoder;
        }

        @Override
        public BatchCursor batches() {
            BatchCodec reader = new BatchCodec(codec);
            Iterator<Piece> rest = pieces.iterator();
            return () -> rest.hasNext() ? decode(rest.next(), reader) : null;
        }

        @Override
        public long bytes() {
            return bytes;
        }

        private Batch decode(Piece piece, BatchCodec reader) {
            Batch rows = reader.read(piece.bytes(), piece.start()).slice(piece.from(), piece.to());
            Vector[] vectors = new Vector[piece.slices().length];
            for (int exchange = 0; exchange < vectors.length; exchange++) {
                vectors[exchange] = Vector.over(answers, rows.size());
                System.arraycopy(piece.slices()[exchange], 0, vectors[exchange].longs(), 0, rows.size());
            }
            return decoder.decode(rows, vectors);
        }
    }
}
