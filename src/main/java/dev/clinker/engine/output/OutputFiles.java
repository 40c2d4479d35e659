package dev.clinker.engine.output;

import dev.clinker.batch.Batch;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.job.JobContext;
import dev.clinker.engine.source.Uploads;
import dev.clinker.format.FormatWriter;
import dev.clinker.format.ParallelWritePlan;
import dev.clinker.format.Warnings;
import dev.clinker.format.WriteContext;
import dev.clinker.plan.graph.IncomingField;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.OutputNode.Split;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Document;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.SourceFile;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The files of one output: one, or one for each input file, each perhaps split. One is open at a time, and none is
 * opened before it has a row, so no empty file follows a full one. Belongs to the job's thread.
 */
final class OutputFiles {
    private final OutputNode node;
    private final NodeScope scope;
    private final Uploads uploads;
    private final Downloads downloads;
    private final Warnings warnings;

    /** The planned ones until a row brings those of the widened header. */
    private Schema columns;
    private @Nullable Iterator<SourceFile> inputFilesLeft;
    private SourceFile inputFile = SourceFile.NONE;
    private long partNumber;
    private @Nullable Part part;
    private Value lastGroup = Value.NULL;

    private record Part(PendingDownload download, FormatWriter writer) {}

    OutputFiles(OutputNode node, Schema planned, NodeScope scope, Uploads uploads, Downloads downloads) {
        this.node = node;
        this.scope = scope;
        this.uploads = uploads;
        this.downloads = downloads;
        this.warnings = scope.warningsAbout(node.path().text());
        this.columns = planned;
    }

    /** Any thread may use them. */
    Warnings warnings() {
        return warnings;
    }

    /** For a {@link ParallelWritePlan}'s format, and files that no value chooses. The rows stay in one file. */
    void writeEncoded(Schema written, ByteBuilder bytes, int rows) throws IOException {
        columns = written;
        Split split = node.split();
        if (part != null && split != null && isFull(part.download(), split)) {
            endPart(part);
        }
        Part target = part == null ? startPart() : part;
        ((ParallelWritePlan.Writer) target.writer()).writeEncoded(bytes.array(), 0, bytes.length());
        target.download().countRecords(rows);
    }

    /** For an output of one file: as {@link FormatWriter#write(Batch, int)}. */
    int write(Schema written, Batch projected, int from) throws IOException {
        if (part == null) {
            return from;
        }
        columns = written;
        int end = part.writer().write(projected, from);
        part.download().countRecords((long) end - from);
        return end;
    }

    /** Rows of one input file come together, and the files in the order they were read. */
    void write(Schema written, Row incoming, Row projected) throws IOException {
        columns = written;
        if (node.perFileSource() != null) {
            advanceTo(incoming.origin().file());
        }
        Split split = node.split();
        Value group = split == null ? Value.NULL : groupOf(incoming, split);
        Part target = part == null ? startPart() : part;
        if (split != null && isFull(target.download(), split)) {
            target = overflow(target, split, group, projected);
        }
        target.writer().write(projected);
        target.download().countRecords(1);
        lastGroup = group;
    }

    void finish() throws IOException {
        if (node.perFileSource() == null) {
            Optional<Document> frame = scope.incomingFrame(0);
            if (frame.isPresent()) {
                (part == null ? startPart() : part).writer().ensureFrame(frame.get());
            }
            endInputFile();
        } else {
            advanceTo(SourceFile.NONE);
        }
    }

    /** Where a row goes when the open file is full. */
    private Part overflow(Part full, Split split, Value group, Row projected) throws IOException {
        if (split.groupKey() == null || !Values.equal(group, lastGroup)) {
            tryOut(projected);
            endPart(full);
            return startPart();
        }
        String what = "a file is full, but takes more records to keep a group of `group_key` together";
        switch (split.oversizeGroup()) {
            case ERROR -> throw JobFailure.ruleBroken(node, what + ", which `oversize_group: error` forbids")
                    .at(projected.origin());
            case WARN -> warnings.once("oversize_group", () -> what + "; `oversize_group: allow` silences this");
            case ALLOW -> {
            }
        }
        return full;
    }

    /** Fails if the format cannot hold the row, before a file is started for it. */
    private void tryOut(Row projected) throws IOException {
        FormatWriter trial = open(OutputStream.nullOutputStream(), false, Warnings.NONE);
        try {
            trial.write(projected);
        } finally {
            trial.finish();
        }
    }

    /** Ends the files of every input file before this one, those that brought no row too. */
    private void advanceTo(SourceFile file) throws IOException {
        if (inputFilesLeft == null) {
            List<SourceFile> all = uploads.openedBy(Objects.requireNonNull(node.perFileSource()));
            inputFilesLeft = all.iterator();
            inputFile = inputFilesLeft.hasNext() ? inputFilesLeft.next() : SourceFile.NONE;
        }
        while (inputFile.id() != file.id() && inputFile.exists()) {
            endInputFile();
            inputFile = inputFilesLeft.hasNext() ? inputFilesLeft.next() : SourceFile.NONE;
        }
    }

    private void endInputFile() throws IOException {
        endPart(part == null ? startPart() : part);
        partNumber = 0;
    }

    private Part startPart() throws IOException {
        JobContext job = scope.job().context();
        String path = node.path().render(job.id(), job.startedAt(), inputFile.name(), scope.job().bound().variables());
        Split split = node.split();
        partNumber++;
        boolean header = node.includeHeader() && (split == null || split.repeatHeader() || partNumber == 1);
        PendingDownload download = downloads.create(node, scope,
                split == null ? path : split.naming().pathOf(path, partNumber));
        part = new Part(download, open(download.stream(), header, warnings));
        return part;
    }

    private FormatWriter open(OutputStream out, boolean header, Warnings given) throws IOException {
        return node.writePlan().open(new WriteContext(columns, out, header, scope.resources(given)));
    }

    private void endPart(Part ending) throws IOException {
        ending.writer().finish();
        ending.download().complete();
        part = null;
    }

    private static boolean isFull(PendingDownload file, Split split) {
        return file.records() >= split.maxRecords() || (file.records() > 0 && file.bytes() >= split.maxBytes());
    }

    private static Value groupOf(Row row, Split split) {
        return switch (split.groupKey()) {
            case null -> Value.NULL;
            case IncomingField.At column -> row.get(column.position());
            case IncomingField.Named carried -> {
                int position = row.carried().names().indexOf(carried.name());
                yield position < 0 ? Value.NULL : row.carried().values()[position];
            }
        };
    }
}
