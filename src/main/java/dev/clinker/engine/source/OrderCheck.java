package dev.clinker.engine.source;

import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.group.SortKeys;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Finds the first record of a file that sorts before the one ahead of it. Workers check their own chunks. */
final class OrderCheck {

    private final SortKeys keys;
    private final Consumer<Origin> whenOutOfOrder;

    /** Of the last record committed. No key sorts before the empty one. */
    private byte[] lastKey = {};

    /** @param whenOutOfOrder throws, on any thread */
    OrderCheck(SortKeys keys, Consumer<Origin> whenOutOfOrder) {
        this.keys = keys;
        this.whenOutOfOrder = whenOutOfOrder;
    }

    /** Checks each row, and hands it on. */
    Receiver before(Step step, Receiver next) {
        return new Checking(step, next);
    }

    private void compare(byte[] earlier, int earlierLength, byte[] key, int length, Origin origin) {
        if (Arrays.compareUnsigned(earlier, 0, earlierLength, key, 0, length) > 0) {
            whenOutOfOrder.accept(origin);
        }
    }

    private final class Checking extends Forwarding {

        private final Step step;
        private final BiConsumer<ByteBuilder, Row> encoder;
        private ByteBuilder key = new ByteBuilder();
        private ByteBuilder previous = new ByteBuilder();

        Checking(Step step, Receiver next) {
            super(next);
            this.step = step;
            this.encoder = keys.at(step)::append;
        }

        @Override
        public void accept(Row row) throws IOException {
            key.setLength(0);
            encoder.accept(key, row);
            Origin origin = row.origin();
            if (previous.length() == 0) {
                byte[] first = key.toByteArray();
                step.inOrder(() -> compare(lastKey, lastKey.length, first, first.length, origin), first.length);
            } else {
                compare(previous.array(), previous.length(), key.array(), key.length(), origin);
            }
            ByteBuilder spare = previous;
            previous = key;
            key = spare;
            super.accept(row);
        }

        @Override
        public void commit() throws IOException {
            if (previous.length() > 0) {
                lastKey = previous.toByteArray();
            }
            super.commit();
        }
    }
}
