package dev.clinker.engine.correlation;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.SourceFile;
import dev.clinker.record.StringValue;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The messages that have failed anywhere in a job, for whoever goes through them in the order that they were read. */
public final class FailedMessages {

    private final SortCursor inOrder;
    private @Nullable Row next;

    FailedMessages(GroupSet failed, SpillSpace space) throws IOException {
        SortWriter sort = new SortWriter(space);
        ByteBuilder key = new ByteBuilder();
        RowCursor ids = failed.ids();
        for (Row id = ids.next(); id != null; id = ids.next()) {
            Row message = GroupIds.messageOf((StringValue) id.get(0));
            if (message != null) {
                key.setLength(0);
                KeyEncoder.appendLong(key, number(message, 0));
                KeyEncoder.appendLong(key, number(message, 1));
                sort.add(key, message);
            }
        }
        this.inOrder = sort.sorted();
        this.next = inOrder.next();
    }

    /** @param place of the message in its file; no earlier message may be asked for afterwards */
    public boolean contains(SourceFile file, long place) {
        while (next != null && compare(next, file, place) < 0) {
            next = inOrder.next();
        }
        return next != null && compare(next, file, place) == 0;
    }

    private static int compare(Row message, SourceFile file, long place) {
        int byFile = Long.compare(number(message, 0), file.id());
        return byFile == 0 ? Long.compare(number(message, 1), place) : byFile;
    }

    private static long number(Row message, int position) {
        return ((IntValue) message.get(position)).value();
    }
}
