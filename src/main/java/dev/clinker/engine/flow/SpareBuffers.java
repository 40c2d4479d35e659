package dev.clinker.engine.flow;

import dev.clinker.record.ByteBuilder;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** Buffers that committed tasks have left, one for each chunk of the limit at most. Any thread may use it. */
final class SpareBuffers {
    private final Queue<ByteBuilder> spare;
    private final long largest;

    SpareBuffers(InFlightLimit limit) {
        this.spare = new ArrayBlockingQueue<>(limit.chunks());
        this.largest = limit.allowance();
    }

    /** An empty one. */
    ByteBuilder take() {
        return Objects.requireNonNullElseGet(spare.poll(), ByteBuilder::new);
    }

    void give(ByteBuilder buffer) {
        if (buffer.array().length <= largest) {
            buffer.setLength(0);
            spare.offer(buffer);
        }
    }
}
