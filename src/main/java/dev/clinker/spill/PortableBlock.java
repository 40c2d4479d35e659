package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;
import java.io.IOException;
import java.util.Iterator;
import org.apache.commons.io.function.IOConsumer;

/**
 * Records on their way to another machine, gathered into one array. It starts with a label, an int whose meaning is the
 * sender's. Belongs to one thread.
 */
public final class PortableBlock {
    public static final int LABEL_BYTES = Integer.BYTES;

    private final ByteBuilder bytes = new ByteBuilder();
    /** The end of the last whole record. */
    private int wholeEnd = LABEL_BYTES;

    public PortableBlock() {
        Bytes.appendInt(bytes, 0);
    }

    /** The records of one block after another. */
    public static PayloadCursor records(Iterator<byte[]> blocks) {
        return new BlockCursor(() -> {
            byte[] block = blocks.hasNext() ? blocks.next() : null;
            return block == null ? null : new Block(block, LABEL_BYTES, block.length);
        });
    }

    /** Starts a record, and gives what to append it to. One that is never ended leaves no trace. */
    public ByteBuilder begin() {
        bytes.setLength(wholeEnd);
        Bytes.appendInt(bytes, 0);
        return bytes;
    }

    /** Gives the size of the record. */
    public int end() {
        int start = wholeEnd;
        Block.endRecord(bytes, start);
        wholeEnd = bytes.length();
        return wholeEnd - start;
    }

    public boolean isEmpty() {
        return wholeEnd == LABEL_BYTES;
    }

    /** With the label. */
    public int byteSize() {
        return wholeEnd;
    }

    /** Hands over the block, in an array that is used again, and is then empty. */
    public void drainTo(int label, IOConsumer<ByteBuilder> target) throws IOException {
        bytes.setLength(wholeEnd);
        Bytes.putInt(bytes.array(), 0, label);
        wholeEnd = LABEL_BYTES;
        target.accept(bytes);
    }
}
