package dev.clinker.engine.build;

import dev.clinker.format.MessageWriter;
import dev.clinker.record.ByteBuilder;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The text of one message, which waits until the message is known to be sound. A long one goes to a spool. */
final class MessageBody implements MessageWriter.Body {
    private final SpillSpace space;
    private final int mostHeld;
    private final ByteBuilder end = new ByteBuilder();
    private @Nullable Spool start;

    MessageBody(SpillSpace space) {
        this.space = space;
        this.mostHeld = space.blockSize();
    }

    /** For one call of the writer to append to. */
    ByteBuilder end() {
        if (end.length() > mostHeld) {
            start = start == null ? space.newSpool() : start;
            start.add(end.array(), 0, end.length());
            end.setLength(0);
        }
        return end;
    }

    void clear() {
        end.setLength(0);
        if (start != null) {
            start.close();
            start = null;
        }
    }

    @Override
    public void copyTo(MessageWriter.Sink sink) throws IOException {
        if (start != null) {
            PayloadCursor pieces = start.payloads();
            while (pieces.advance()) {
                sink.write(pieces.bytes(), pieces.payloadStart(), pieces.payloadEnd());
            }
        }
        sink.write(end.array(), 0, end.length());
    }
}
