package dev.clinker.engine.combine;

import dev.clinker.engine.flow.Cutter;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Chunk;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.RowBuffer;
import dev.clinker.spill.RowCodec;
import dev.clinker.spill.RowDecoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts the waiting driver records into chunks, each record followed by its answer from every {@link Fetch}. */
final class Supplies implements Cutter<Supplies.Supplied> {
    private final PayloadCursor drivers;
    private final Fetch.Answers[] answers;
    private final RowCodec codec;

    Supplies(PayloadCursor drivers, List<Fetch.Answers> answers, RowCodec codec) {
        this.drivers = drivers;
        this.answers = answers.toArray(Fetch.Answers[]::new);
        this.codec = codec;
    }

    @Override
    public @Nullable Supplied nextChunk(int targetBytes) {
        RowBuffer payloads = new RowBuffer(codec, new ByteBuilder(targetBytes));
        // Stops a little short, so that the last record seldom makes the buffer grow.
        int enough = targetBytes - targetBytes / 64;
        while (payloads.byteSize() < enough && drivers.advance()) {
            payloads.add(drivers.bytes(), drivers.payloadStart(), drivers.payloadEnd());
            for (Fetch.Answers ofFetch : answers) {
                ofFetch.copyNext(payloads);
            }
        }
        return payloads.isEmpty() ? null : new Supplied(payloads, answers.length, codec);
    }

    /** Its rows are the driver records. */
    record Supplied(RowBuffer payloads, int fetchCount, RowCodec codec) implements Chunk {

        @Override
        public RowCursor rows() {
            PayloadCursor cursor = payloads.payloads();
            RowDecoder decoder = codec.newDecoder();
            return () -> {
                if (!cursor.advance()) {
                    return null;
                }
                Row driver = decoder.read(cursor.bytes(), cursor.payloadStart());
                for (int i = 0; i < fetchCount; i++) {
                    cursor.advance();
                }
                return driver;
            };
        }

        @Override
        public long bytes() {
            return payloads.byteSize();
        }

        AtHand candidates() {
            return new AtHand(payloads.payloads(), fetchCount);
        }
    }

    /** The candidates of one of a chunk's driver records, starting before the first. Belongs to one thread. */
    static final class AtHand {
        private final PayloadCursor cursor;
        private final int[] starts;
        private final int[] ends;

        private AtHand(PayloadCursor cursor, int fetchCount) {
            this.cursor = cursor;
            this.starts = new int[fetchCount];
            this.ends = new int[fetchCount];
        }

        /** Turns to the next driver record. */
        void advance() {
            cursor.advance();
            for (int i = 0; i < starts.length; i++) {
                cursor.advance();
                starts[i] = cursor.payloadStart();
                ends[i] = cursor.payloadEnd();
            }
        }

        /** Those that one of the fetches found, for whichever record is at hand. */
        Candidates of(int fetch) {
            return new Candidates() {
                @Override
                void start() {
                    startAt(cursor.bytes(), starts[fetch], ends[fetch]);
                }
            };
        }
    }
}
