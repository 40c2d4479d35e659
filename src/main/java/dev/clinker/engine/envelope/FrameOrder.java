package dev.clinker.engine.envelope;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Sorting;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.ChunkSource;
import dev.clinker.record.Frame;
import dev.clinker.record.Origin;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.Arrays;

/** Brings the rows of each frame together. */
final class FrameOrder {
    private static final int FRAME_BYTES = 2 * Long.BYTES;

    private FrameOrder() {}

    /** The rows frame by frame, in first-seen order, and otherwise as they came. Closes {@code rows}. */
    static ChunkSource firstSeen(Spool rows, SpillSpace space, Feeder feeder) throws IOException {
        ExternalSort byFrame = space.newSort();
        try (rows) {
            feeder.feed(rows.chunks(), step -> new Sorting(step, space, byFrame, (key, row) -> {
                appendFrame(key, row.origin());
                KeyEncoder.appendLong(key, step.nextOrdinal());
            }));
        }
        SortFeed byFirstPlace = new SortFeed(space);
        SortCursor cursor = byFrame.cursor();
        ByteBuilder frame = new ByteBuilder();
        ByteBuilder firstPlace = new ByteBuilder();
        while (cursor.advance()) {
            int place = cursor.keyStart() + FRAME_BYTES;
            if (!Arrays.equals(frame.array(), 0, frame.length(), cursor.bytes(), cursor.keyStart(), place)) {
                frame.setLength(0);
                frame.append(cursor.bytes(), cursor.keyStart(), place);
                firstPlace.setLength(0);
                firstPlace.append(cursor.bytes(), place, cursor.keyEnd());
            }
            byFirstPlace.addPayloadOf(firstPlace, cursor);
        }
        return byFirstPlace.finish().chunks();
    }

    /** Appends a key that is the same just for the rows of one frame. */
    static void appendFrame(ByteBuilder key, Origin origin) {
        Frame frame = Frame.of(origin);
        KeyEncoder.appendLong(key, frame.file());
        KeyEncoder.appendLong(key, frame.number());
    }
}
