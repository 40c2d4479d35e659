package dev.clinker.engine.combine;

import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Row;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.RowBuffer;
import dev.clinker.spill.RowCodec;
import dev.clinker.spill.SortBuffer;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** The partial rows that one chunk sends on to partitions, and those that it ends. Each is encoded as it is given. */
final class RouterBuffers {
    private final Step step;
    private final RowCodec codec;
    private final PartialRows partials;
    private final ExternalSort sort;
    private final Map<RangePartition, RowBuffer> sent = new HashMap<>();
    private final SortBuffer ended;
    private final ByteBuilder key = new ByteBuilder();

    RouterBuffers(Step step, RowCodec codec, PartialRows partials, ExternalSort sort) {
        this.step = step;
        this.codec = codec;
        this.partials = partials;
        this.sort = sort;
        this.ended = new SortBuffer(codec, step.borrowBuffer());
    }

    void send(RangePartition partition, Row partial) {
        RowBuffer buffer = sent.computeIfAbsent(partition, unused -> new RowBuffer(codec));
        int before = buffer.byteSize();
        buffer.add(partial);
        step.buffered(buffer.byteSize() - before);
    }

    void end(Row partial) {
        int before = ended.byteSize();
        partials.writeKey(key, partial);
        ended.add(key, partial);
        step.buffered(ended.byteSize() - before);
    }

    /** A receiver whose buffers these are. */
    Receiver filledBy(Receiver rows) {
        return new Receiver() {
            @Override
            public void accept(Row row) throws IOException {
                rows.accept(row);
            }

            @Override
            public void seal() {
                ended.sort();
            }

            @Override
            public void commit() {
                sent.forEach((partition, buffer) -> partition.waiting().add(buffer));
                sent.clear();
                sort.add(ended);
            }
        };
    }
}
