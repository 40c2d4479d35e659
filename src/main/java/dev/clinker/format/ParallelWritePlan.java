package dev.clinker.format;

import dev.clinker.batch.Batch;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import java.io.IOException;

/** A format in which a row's bytes depend on no other row, so that many threads can encode them. */
public interface ParallelWritePlan extends WritePlan {

    /** A new encoder, for one thread. One is made for each chunk. */
    Encoder encoder(Schema columns, Warnings warnings);

    @Override
    Writer open(WriteContext context) throws IOException;

    /** Turns rows into bytes that only a {@link Writer} of the same plan and columns understands. */
    @FunctionalInterface
    interface Encoder {

        /** @throws RecordFailure if the format cannot hold the row; the caller takes back what was appended */
        void encode(Row row, ByteBuilder out);

        /** The same for one row of a batch. A format that can spell it straight from the vectors does. */
        default void encode(Batch batch, int row, ByteBuilder out) {
            encode(batch.row(row), out);
        }
    }

    /** A writer that also takes rows that are already encoded. */
    interface Writer extends FormatWriter {

        /** Writes one or more whole rows. */
        void writeEncoded(byte[] bytes, int start, int end) throws IOException;
    }
}
