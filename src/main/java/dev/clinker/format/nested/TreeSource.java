package dev.clinker.format.nested;

import dev.clinker.record.Document;
import dev.clinker.record.RecordFailure;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The records of one file as trees. Belongs to one thread. */
public interface TreeSource extends Closeable {

    /** The next record, or null after the last. */
    @Nullable
    Tree next() throws IOException;

    /**
     * One record.
     *
     * @param line where it starts; 0 in a format without lines
     * @param fault why it is a bad record, if it is; {@code root} is then as much as could be read
     * @param document its sections; null if they are those of the whole file
     */
    record Tree(Node.Group root, long line, @Nullable RecordFailure fault, @Nullable Document document) {
        public Tree(Node.Group root, long line, @Nullable RecordFailure fault) {
            this(root, line, fault, null);
        }
    }
}
