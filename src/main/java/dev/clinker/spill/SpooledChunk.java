package dev.clinker.spill;

import dev.clinker.record.Chunk;
import dev.clinker.record.RowCursor;
import java.util.List;

/** Some consecutive records of a spool. */
public final class SpooledChunk implements Chunk {
    private final RowCodec codec;
    private final List<Block> blocks;

    SpooledChunk(RowCodec codec, List<Block> blocks) {
        this.codec = codec;
        this.blocks = blocks;
    }

    @Override
    public RowCursor rows() {
        return new BlockCursor(blocks).asRows(codec);
    }

    public PayloadCursor payloads() {
        return new BlockCursor(blocks);
    }

    @Override
    public long bytes() {
        return blocks.stream().mapToLong(Block::size).sum();
    }
}
