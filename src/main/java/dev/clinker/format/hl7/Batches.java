package dev.clinker.format.hl7;

import dev.clinker.format.BadFile;
import dev.clinker.format.document.Echo;
import dev.clinker.format.edi.HeaderSections;
import dev.clinker.format.edi.segment.ControlNumbers;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.record.IntValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The FHS and BHS that are open around the messages of a file, and the counts that their trailers must have. */
final class Batches {
    /** Private sections, whose values tell one FHS or BHS of a file from another with the same text. */
    static final String FILE_NUMBER = Echo.own("FHS number");
    static final String BATCH_NUMBER = Echo.own("BHS number");

    private final SegmentCutter cutter;
    private final HeaderSections headerSections;
    private @Nullable Segment file;
    private @Nullable Segment batch;
    private long files;
    private long batches;
    private long batchesInFile;
    private long messagesInBatch;
    private List<Segment> headers = List.of();
    private MapValue sections = MapValue.EMPTY;

    Batches(SegmentCutter cutter, HeaderSections headerSections) {
        this.cutter = cutter;
        this.headerSections = headerSections;
    }

    /** Those that are open, outermost first. */
    List<Segment> headers() {
        return headers;
    }

    MapValue sections() {
        return sections;
    }

    void countMessage() {
        messagesInBatch++;
    }

    void openFile(Segment header) {
        requireClosed();
        file = header;
        files++;
        batchesInFile = 0;
        messagesInBatch = 0;
        changed();
    }

    void openBatch(Segment header) {
        requireClosed(batch, "BTS");
        batch = header;
        messagesInBatch = 0;
        batches++;
        batchesInFile++;
        changed();
    }

    void closeBatch(Value count) {
        check(count, messagesInBatch, "messages, but the batch has ");
        batch = null;
        messagesInBatch = 0;
        changed();
    }

    void closeFile(Value count) {
        requireClosed(batch, "BTS");
        if (batchesInFile > 0) {
            check(count, batchesInFile, "batches, but the file has ");
        }
        file = null;
        batchesInFile = 0;
        messagesInBatch = 0;
        changed();
    }

    /** @throws BadFile if a header has had no trailer */
    void requireClosed() {
        requireClosed(batch, "BTS");
        requireClosed(file, "FTS");
    }

    private static void requireClosed(@Nullable Segment header, String trailer) {
        if (header != null) {
            throw new BadFile("line " + header.line() + ": the `" + SegmentId.text(header.id()) + "` has no `" + trailer
                    + "`, so the file may be cut off", header.line());
        }
    }

    private void check(Value count, long actual, String mismatch) {
        String written = ControlNumbers.text(count);
        if (!written.isEmpty() && !ControlNumbers.isCount(count, actual)) {
            throw cutter.fault("counts " + ValueText.quote(written) + " " + mismatch + actual);
        }
    }

    private void changed() {
        headers = Stream.of(file, batch).filter(Objects::nonNull).toList();
        SequencedMap<String, Value> numbers = new LinkedHashMap<>();
        if (file != null) {
            numbers.put(FILE_NUMBER, new IntValue(files));
        }
        if (batch != null) {
            numbers.put(BATCH_NUMBER, new IntValue(batches));
        }
        sections = new MapValue(numbers);
        for (Segment header : headers) {
            sections = headerSections.inside(sections, header, header.text());
        }
    }
}
