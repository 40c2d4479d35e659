package dev.clinker.format.edi;

import dev.clinker.format.edi.scope.RowQueue;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.IntValue;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The segments of a message that must be read to its end before any is given out. Those of a long one wait on disk.
 * Once one is taken, all are before another is added.
 */
public final class SegmentQueue implements AutoCloseable {
    private final RowQueue waiting;
    private Syntax syntax = Syntax.WITHOUT_SEPARATORS;

    public SegmentQueue(SpillSpace spill) {
        this.waiting = new RowQueue(spill);
    }

    /** @param segment in an array of its own, and with the syntax of the others */
    public void add(Segment segment) {
        syntax = segment.syntax();
        waiting.add(Row.of(new IntValue(segment.id()), segment.text(), new IntValue(segment.line())));
    }

    /** The first segment, or null if there is none. */
    public @Nullable Segment poll() throws IOException {
        Row row = waiting.poll();
        if (row == null) {
            return null;
        }
        long id = ((IntValue) row.get(0)).value();
        long line = ((IntValue) row.get(2)).value();
        return Segment.of(id, (StringValue) row.get(1), syntax, line);
    }

    /** Leaves it empty, and ready for more. */
    @Override
    public void close() {
        waiting.close();
    }
}
