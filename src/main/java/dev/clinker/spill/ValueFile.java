package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Value;
import java.util.List;

/** Large values on disk, known by their positions. The job's thread adds; once it has finished, any may read. */
public final class ValueFile implements AutoCloseable {
    private final SpillSpace space;
    private final SpillFile file;

    public ValueFile(SpillSpace space) {
        this.space = space;
        this.file = space.newFile();
    }

    /** Gives the value's position. */
    public long add(Value value) {
        ByteBuilder record = new ByteBuilder();
        Bytes.appendInt(record, 0);
        ValueEncoder.write(record, value);
        Block.endRecord(record, 0);
        long position = file.size();
        space.write(file, List.of(Block.of(record)));
        return position;
    }

    public Value read(long position) {
        space.checkpoint();
        return new ValueDecoder(file.readRecords(position, Block.HEADER).bytes(), Block.HEADER).read();
    }

    @Override
    public void close() {
        file.close();
    }
}
