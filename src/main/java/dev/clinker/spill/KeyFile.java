package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;
import java.util.Arrays;
import java.util.List;

/**
 * A set of keys that is wholly on disk. Each key costs several reads, so it is only for those that must be judged one
 * at a time; a sort is far faster. Belongs to the job's thread.
 *
 * <p>The file is a digital search tree, which never needs rebuilding. A node is the positions of its children, a hash
 * and a key. At each level the next bits of the hash choose the child, and the root's position, 0, means none.
 */
public final class KeyFile implements AutoCloseable {
    private static final int BITS_OF_A_LEVEL = 4;
    private static final int CHILDREN = 1 << BITS_OF_A_LEVEL;
    private static final int HASH_AT = CHILDREN * Long.BYTES;
    private static final int LENGTH_AT = HASH_AT + Long.BYTES;
    private static final int KEY_AT = LENGTH_AT + Integer.BYTES;
    private static final byte[] NO_CHILDREN = new byte[HASH_AT];

    private final SpillSpace space;
    private final SpillFile file;

    public KeyFile(SpillSpace space) {
        this.space = space;
        this.file = space.newFile();
    }

    /** Adds the key, and says whether it is new. */
    public boolean add(ByteBuilder key, long hash) {
        if (file.size() == 0) {
            append(key, hash);
            return true;
        }
        long position = 0;
        for (long path = hash;; path = Long.rotateRight(path, BITS_OF_A_LEVEL)) {
            byte[] node = file.read(position, KEY_AT);
            if (Bytes.getLong(node, HASH_AT) == hash && holds(position, node, key)) {
                return false;
            }
            int childAt = (int) (path & (CHILDREN - 1)) * Long.BYTES;
            long child = Bytes.getLong(node, childAt);
            if (child == 0) {
                file.overwrite(position + childAt, append(key, hash));
                return true;
            }
            position = child;
        }
    }

    @Override
    public void close() {
        file.close();
    }

    private boolean holds(long position, byte[] node, ByteBuilder key) {
        byte[] stored = file.read(position + KEY_AT, Bytes.getInt(node, LENGTH_AT));
        return Arrays.equals(stored, 0, stored.length, key.array(), 0, key.length());
    }

    /** Gives the position of the new node. */
    private long append(ByteBuilder key, long hash) {
        ByteBuilder head = new ByteBuilder(KEY_AT).append(NO_CHILDREN);
        Bytes.appendLong(head, hash);
        Bytes.appendInt(head, key.length());
        long position = file.size();
        space.write(file, List.of(Block.of(head), Block.of(key)));
        return position;
    }
}
