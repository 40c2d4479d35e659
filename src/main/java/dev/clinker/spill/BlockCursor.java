package dev.clinker.spill;

import dev.clinker.record.RowCursor;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of one block after another, as bytes or as rows. */
final class BlockCursor implements PayloadCursor {
    private final Blocks blocks;
    private byte[] bytes = {};
    private int start;
    private int end;
    private int blockEnd;

    @FunctionalInterface
    interface Blocks {

        /** The next block, which is not empty, or null after the last. */
        @Nullable
        Block next();
    }

    BlockCursor(Blocks blocks) {
        this.blocks = blocks;
    }

    BlockCursor(List<Block> blocks) {
        Iterator<Block> rest = blocks.iterator();
        this.blocks = () -> rest.hasNext() ? rest.next() : null;
    }

    RowCursor asRows(RowCodec codec) {
        RowDecoder decoder = codec.newDecoder();
        return () -> advance() ? decoder.read(bytes, start) : null;
    }

    @Override
    public boolean advance() {
        if (end == blockEnd && !startBlock()) {
            return false;
        }
        start = end + Block.HEADER;
        end = Block.recordEnd(bytes, end);
        return true;
    }

    @Override
    public byte[] bytes() {
        return bytes;
    }

    @Override
    public int payloadStart() {
        return start;
    }

    @Override
    public int payloadEnd() {
        return end;
    }

    private boolean startBlock() {
        Block block = blocks.next();
        if (block == null) {
            return false;
        }
        bytes = block.bytes();
        end = block.start();
        blockEnd = block.end();
        return true;
    }
}
