package dev.clinker.format;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/**
 * Writes the messages of an output with {@code set}. A message is first put together, from {@link #begin} to the
 * {@link #close} of its outermost block. Any of those calls may throw a {@link RecordFailure}, which leaves no trace
 * of the message. Only {@link #commit} writes to the file and uses up control numbers. Belongs to one thread.
 */
public interface MessageWriter {

    /** The outermost thing that a message is the first of. */
    enum Start {
        FILE,
        INTERCHANGE,
        GROUP,
        MESSAGE
    }

    /** What a message's blocks have appended. */
    @FunctionalInterface
    interface Body {
        /** Hands it over in pieces, each ending where a call of the writer did. */
        void copyTo(Sink sink) throws IOException;
    }

    /** Takes a piece of a body. */
    @FunctionalInterface
    interface Sink {
        void write(byte[] bytes, int start, int end) throws IOException;
    }

    /**
     * Starts a message, and forgets any that was not committed.
     *
     * @param envelope the values of that block
     * @param origin of its first row
     */
    void begin(Start start, Value[] envelope, Origin origin);

    /**
     * Appends what comes before a block's inner blocks.
     *
     * @param values of the level's items; they stay as they are until the block is closed
     */
    void open(int level, Value[] values, ByteBuilder body);

    /** Appends what follows a block's inner blocks. */
    void close(int level, Value[] values, ByteBuilder body);

    /** Comes before the commit of a file's first message. The stream stays open. */
    void startFile(OutputStream out) throws IOException;

    /** Writes the message with whatever stands around it. */
    void commit(Body body) throws IOException;

    /** Ends the file, which may have no message, and gives its control numbers if it has any. */
    Optional<ControlNumbersUsed> endFile() throws IOException;
}
