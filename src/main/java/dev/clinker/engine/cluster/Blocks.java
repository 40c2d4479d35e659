package dev.clinker.engine.cluster;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Kind;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.PortableBlock;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;

/** The forms of what travels between the server and its tasks. */
final class Blocks {
    /** Small enough to be no humongous object for the collector. */
    static final int USUAL_BYTES = 256 * 1024;
    /** A place is the number of a partition above so many bits of index, which starts at 1. */
    private static final int INDEX_BITS = 40;
    private static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
            .build()).build();

    private Blocks() {}

    /** One less than the place of a partition's first row. */
    static long beforeFirstPlace(int partition) {
        return (long) partition << INDEX_BITS;
    }

    static int partitionOf(long place) {
        return (int) (place >>> INDEX_BITS);
    }

    static byte[] toJson(Object message) {
        return JSON.writeValueAsBytes(message);
    }

    static <T> T fromJson(byte[] bytes, int start, Class<T> type) {
        return JSON.readValue(bytes, start, bytes.length - start, type);
    }

    static Value valueOf(byte[] encoded) {
        return new ValueDecoder(encoded, 0).read();
    }

    static List<Kind> kindsOf(Schema schema) {
        return schema.columns().stream().map(column -> column.type().kind()).toList();
    }

    /** Starts a record that {@link #sort} can take, and gives what to append its payload to. */
    static ByteBuilder appendKey(ByteBuilder record, ByteBuilder key) {
        ValueEncoder.writeLong(record, key.length());
        return record.append(key.array(), 0, key.length());
    }

    /** Reads the key of such a record, and gives where its payload starts. */
    static int readKey(PayloadCursor record, ByteBuilder key) {
        ValueDecoder in = new ValueDecoder(record.bytes(), record.payloadStart());
        int end = (int) in.readLong() + in.position();
        key.setLength(0);
        key.append(record.bytes(), in.position(), end);
        return end;
    }

    /** Adds such records to a sort. */
    static void sort(PayloadCursor records, SortWriter sort) {
        ByteBuilder key = new ByteBuilder();
        while (records.advance()) {
            int payload = readKey(records, key);
            sort.add(key, records.bytes(), payload, records.payloadEnd());
        }
    }

    /** The records of what a {@link PartWriter} has written. A failure to read is thrown unchecked. */
    static PayloadCursor readPart(InputStream part) {
        DataInputStream in = new DataInputStream(part);
        return PortableBlock.records(Stream.generate(() -> Uncheck.get(() -> readBlock(in)))
                .takeWhile(block -> block.length > 0)
                .iterator());
    }

    private static byte[] readBlock(DataInputStream in) throws IOException {
        byte[] block = new byte[in.readInt()];
        if (block.length > 0) {
            in.readFully(block, PortableBlock.LABEL_BYTES, block.length - PortableBlock.LABEL_BYTES);
        }
        return block;
    }

    /** Writes a part: blocks whose labels are their lengths, and then a 0. There is none unless it has a record. */
    static final class PartWriter implements Closeable {
        private final Cluster.PartStore store;
        /** Each run of a task has names of its own, and only those in the report that counts are read. */
        private final String name = UUID.randomUUID().toString();
        private final PortableBlock block = new PortableBlock();
        private @Nullable OutputStream out;

        PartWriter(Cluster.PartStore store) {
            this.store = store;
        }

        ByteBuilder begin() {
            return block.begin();
        }

        void end() throws IOException {
            block.end();
            if (block.byteSize() >= USUAL_BYTES) {
                flush();
            }
        }

        /** Gives its name, if it has any record. */
        @Nullable
        String finish() throws IOException {
            flush();
            if (out == null) {
                return null;
            }
            out.write(new byte[PortableBlock.LABEL_BYTES]);
            close();
            return name;
        }

        @Override
        public void close() throws IOException {
            OutputStream open = out;
            out = null;
            IOUtils.close(open);
        }

        private void flush() throws IOException {
            if (!block.isEmpty()) {
                OutputStream target = out == null ? store.create(name) : out;
                out = target;
                block.drainTo(block.byteSize(), bytes -> bytes.writeTo(target));
            }
        }
    }

    /** Gathers a task's records into blocks by partition, which wait in a spool until the task has ended. */
    static final class ShuffleWriter {
        private static final int SHARE_OF_MEMORY = 8;

        private final Spool finished;
        private final @Nullable PortableBlock[] blocks;
        /** The most bytes that each has had, for which its buffer keeps room. */
        private final int[] largest;
        private final long room;
        private PortableBlock current = new PortableBlock();
        private int partition;
        private long held;

        ShuffleWriter(SpillSpace space, int partitions) {
            this.finished = space.newSpool();
            this.blocks = new PortableBlock[partitions];
            this.largest = new int[partitions];
            this.room = space.memory().limit() / SHARE_OF_MEMORY;
        }

        ByteBuilder begin(int target) {
            PortableBlock block = blocks[target];
            current = block == null ? new PortableBlock() : block;
            blocks[target] = current;
            partition = target;
            return current.begin();
        }

        /** Gives the size of the record. */
        int end() throws IOException {
            int size = current.end();
            int growth = Math.max(0, current.byteSize() - largest[partition]);
            largest[partition] += growth;
            held += growth;
            if (held > room) {
                flush();
            } else if (current.byteSize() >= USUAL_BYTES) {
                flush(current, partition);
            }
            return size;
        }

        /** Lets go of all buffers. */
        void flush() throws IOException {
            for (int target = 0; target < blocks.length; target++) {
                PortableBlock block = blocks[target];
                if (block != null && !block.isEmpty()) {
                    flush(block, target);
                }
                blocks[target] = null;
                largest[target] = 0;
            }
            held = 0;
        }

        long bytes() {
            return finished.byteSize();
        }

        /** Once it is flushed. */
        Stream<byte[]> blocks() {
            PayloadCursor block = finished.payloads();
            return Stream.generate(() -> block.advance()
                    ? Arrays.copyOfRange(block.bytes(), block.payloadStart(), block.payloadEnd())
                    : new byte[0]).takeWhile(bytes -> bytes.length > 0);
        }

        private void flush(PortableBlock block, int target) throws IOException {
            block.drainTo(target, bytes -> finished.add(bytes.array(), 0, bytes.length()));
        }
    }
}
