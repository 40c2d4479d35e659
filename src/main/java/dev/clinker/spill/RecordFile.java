package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs of records on disk, each known by where it lies, for what is too large to copy. Any thread may use it. */
public final class RecordFile implements AutoCloseable {
    private final SpillSpace space;
    private final SpillFile file;

    /** The positions of a run's first record and of the end of its last. */
    public record Extent(long start, long end) {}

    public RecordFile(SpillSpace space) {
        this.space = space;
        this.file = space.newFile();
    }

    /** Adds what is left of the cursor. */
    public synchronized Extent add(PayloadCursor records) {
        long start = file.size();
        RowBuffer buffer = new RowBuffer(space.codec());
        while (records.advance()) {
            buffer.add(records.bytes(), records.payloadStart(), records.payloadEnd());
            if (buffer.byteSize() >= space.blockSize()) {
                space.write(file, List.of(buffer.block()));
                buffer.rewind();
            }
        }
        space.write(file, List.of(buffer.block()));
        return new Extent(start, file.size());
    }

    /** Adds a run of one value, and gives its position. */
    public long add(Value value) {
        ByteBuilder bytes = new ByteBuilder();
        ValueEncoder.write(bytes, value);
        RowBuffer one = new RowBuffer(space.codec());
        one.add(bytes.array(), 0, bytes.length());
        return add(one.payloads()).start();
    }

    public Value read(long position) {
        space.checkpoint();
        return new ValueDecoder(file.readRecords(position, Block.HEADER).bytes(), Block.HEADER).read();
    }

    /** Once nothing more is added. It reads little at first, since many readers want only the first records. */
    public PayloadCursor read(Extent extent) {
        return new BlockCursor(new BlockCursor.Blocks() {
            private long position = extent.start();

            @Override
            public @Nullable Block next() {
                if (position == extent.end()) {
                    return null;
                }
                long wanted = Math.clamp(position - extent.start(), 1024, Math.max(1024, space.blockSize()));
                Block block = file.readRecords(position, (int) Math.min(wanted, extent.end() - position));
                position += block.size();
                return block;
            }
        });
    }

    @Override
    public synchronized void close() {
        file.close();
    }
}
