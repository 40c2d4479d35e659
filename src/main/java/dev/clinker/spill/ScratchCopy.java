package dev.clinker.spill;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** A stream's bytes in a scratch file, so that they can be read in any order. Closing it deletes the file. */
public final class ScratchCopy extends ReadOnlyChannel {
    private static final int BLOCK_BYTES = 256 * 1024;

    private final SpillFile file;

    private ScratchCopy(SpillFile file) {
        super(file.size());
        this.file = file;
    }

    /** Reads {@code in} to its end, within the job's limit on disk. */
    public static ScratchCopy of(InputStream in, SpillSpace space) throws IOException {
        SpillFile file = space.newFile();
        try {
            for (byte[] bytes = in.readNBytes(BLOCK_BYTES); bytes.length > 0; bytes = in.readNBytes(BLOCK_BYTES)) {
                space.write(file, List.of(Block.of(bytes)));
            }
            return new ScratchCopy(file);
        } catch (IOException | RuntimeException failure) {
            file.close();
            throw failure;
        }
    }

    @Override
    protected int readAt(long start, ByteBuffer target) {
        int count = (int) Math.min(Math.min(target.remaining(), BLOCK_BYTES), size() - start);
        target.put(file.read(start, count));
        return count;
    }

    @Override
    protected void release() {
        file.close();
    }
}
