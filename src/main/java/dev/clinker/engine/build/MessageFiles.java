package dev.clinker.engine.build;

import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.job.JobContext;
import dev.clinker.engine.output.Downloads;
import dev.clinker.engine.output.PendingDownload;
import dev.clinker.engine.source.Uploads;
import dev.clinker.format.MessageWriter;
import dev.clinker.plan.graph.Building;
import dev.clinker.plan.graph.IncomingField;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.OutputNode.Split;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.SourceFile;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files of one output. One is open at a time, and none is started before it has a sound message. */
final class MessageFiles {
    private final OutputNode node;
    private final Building building;
    private final NodeScope scope;
    private final Downloads downloads;
    private final MessageWriter writer;
    private final Set<Integer> inputFilesWritten = new HashSet<>();
    private @Nullable PendingDownload file;
    private String path = "";
    private long partNumber;
    private long messages;
    private Value lastGroup = Value.NULL;

    MessageFiles(OutputNode node, Building building, NodeScope scope, Downloads downloads, MessageWriter writer) {
        this.node = node;
        this.building = building;
        this.scope = scope;
        this.downloads = downloads;
        this.writer = writer;
    }

    /**
     * The path, before any splitting, of the message that has this row.
     *
     * @throws RecordFailure if a value cannot stand in a path
     */
    static String pathOf(Row row, OutputNode node, Building building, NodeScope scope) {
        Map<String, Value> columns = new HashMap<>();
        building.fileKeys().forEach(key -> columns.put(key.name(), row.get(key.position())));
        JobContext job = scope.job().context();
        return node.path().render(job.id(), job.startedAt(), row.origin().file().name(),
                scope.job().bound().variables(), columns);
    }

    /** Whether the {@code split} starts another file for the message that has this row. */
    boolean splitsBefore(Row row) {
        return isFull() && (groupKey() == null || !Values.equal(groupOf(row), lastGroup));
    }

    /** Makes the next message start a file, the first with this path. */
    void turnTo(String nextPath) {
        path = nextPath;
        partNumber = 0;
    }

    void write(BlockRows rows, MessageWriter.Body body, boolean startsFile) throws IOException {
        if (!startsFile && isFull()) {
            reportOversizeGroup(rows.first());
        }
        PendingDownload target = file == null || startsFile ? start() : file;
        writer.commit(body);
        target.countRecords(rows.count());
        messages++;
        lastGroup = groupOf(rows.first());
        if (startsFile) {
            inputFilesWritten.add(rows.first().origin().file().id());
        }
    }

    /** An output, or an input file, that gave no message has an empty file, unless only values could name it. */
    void finish(Uploads uploads) throws IOException {
        if (building.fileKeys().isEmpty()) {
            String source = node.perFileSource();
            for (SourceFile input : source == null ? List.of(SourceFile.NONE) : uploads.openedBy(source)) {
                if (source == null ? file == null : !inputFilesWritten.contains(input.id())) {
                    JobContext job = scope.job().context();
                    turnTo(node.path().render(job.id(), job.startedAt(), input.name(),
                            scope.job().bound().variables()));
                    start();
                }
            }
        }
        end();
    }

    private boolean isFull() {
        Split split = node.split();
        return split != null && file != null && (messages >= split.maxRecords() || file.bytes() >= split.maxBytes());
    }

    private IncomingField.@Nullable At groupKey() {
        return node.split() != null && node.split().groupKey() instanceof IncomingField.At column ? column : null;
    }

    private Value groupOf(Row row) {
        IncomingField.At column = groupKey();
        return column == null ? Value.NULL : row.get(column.position());
    }

    private void reportOversizeGroup(Row row) {
        String what = "a file is full, but takes more messages to keep a group of `group_key` together";
        switch (Objects.requireNonNull(node.split()).oversizeGroup()) {
            case ERROR -> throw JobFailure.ruleBroken(node, what + ", which `oversize_group: error` forbids")
                    .at(row.origin());
            case WARN -> scope.warningsAbout(node.path().text())
                    .once("oversize_group", () -> what + "; `oversize_group: allow` silences this");
            case ALLOW -> {
            }
        }
    }

    private PendingDownload start() throws IOException {
        end();
        Split split = node.split();
        partNumber++;
        messages = 0;
        file = downloads.create(node.name(), split == null ? path : split.naming().pathOf(path, partNumber),
                building.format().mediaType());
        writer.startFile(file.stream());
        return file;
    }

    private void end() throws IOException {
        if (file != null) {
            writer.endFile().ifPresent(file::setControlNumbers);
            file.complete();
            file = null;
        }
    }
}
