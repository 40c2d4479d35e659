package dev.clinker.engine.output;

import dev.clinker.diagnostic.Span;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.job.JobContext;
import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport.WrittenFile;
import dev.clinker.engine.job.OutputFile;
import dev.clinker.format.BulkStream;
import dev.clinker.format.Compression;
import dev.clinker.format.SharedFile;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.record.LimitExceeded;
import dev.clinker.spill.DiskBudget;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/** All the files that a job writes. Belongs to the job's thread, but any thread may list the complete ones. */
public final class Downloads implements AutoCloseable {
    private final JobContext job;
    private final DiskBudget disk;
    private final Map<String, Integer> ranks = new HashMap<>();
    private final Map<String, String> namesByPath = new HashMap<>();
    private final Map<String, SharedWorkbook> workbooks = new HashMap<>();
    private final Set<PendingDownload> open = new LinkedHashSet<>();
    private final Queue<WrittenFile> complete = new ConcurrentLinkedQueue<>();

    /** @param names of all the downloads, in the order to list them */
    public Downloads(JobContext job, DiskBudget disk, List<String> names) {
        this.job = job;
        this.disk = disk;
        names.forEach(name -> ranks.putIfAbsent(name, ranks.size()));
    }

    /** A new file, compressed if its path says so. */
    public PendingDownload create(String name, String path, String mediaType) throws IOException {
        OutputFile file = describe(name, path, mediaType);
        return opened(new PendingDownload(file, start(file), this::completed));
    }

    /** Likewise for an output, whose file may be one sheet of a workbook that it shares with others. */
    PendingDownload create(OutputNode node, NodeScope scope, String path) throws IOException {
        String mediaType = node.writePlan().mediaType();
        SharedWorkbook workbook = node.writePlan().sharedFile().isEmpty()
                ? null
                : workbooks.computeIfAbsent(node.path().text(), text -> new SharedWorkbook(text, scope));
        if (workbook == null || !workbook.isShared()) {
            return create(node.name(), path, mediaType);
        }
        return opened(new PendingDownload(describe(node.name(), path, mediaType), workbook.start(node.name()),
                sheet -> sheetCompleted(workbook, sheet)));
    }

    private static OutputFile describe(String name, String path, String mediaType) {
        return new OutputFile(name, path, Compression.forPath(path).mediaType(mediaType));
    }

    private PendingDownload opened(PendingDownload download) {
        open.add(download);
        return download;
    }

    private OutputStream start(OutputFile file) throws IOException {
        String name = file.name();
        String path = file.path();
        String other = namesByPath.putIfAbsent(path, name);
        if (other != null) {
            throw new JobFailure(JobError.RULE_BROKEN, "`%s` would write `%s`, which `%s` has written already"
                    .formatted(name, path, other) + "; give each file a `path` of its own");
        }
        if (namesByPath.size() > job.limits().files()) {
            throw new LimitExceeded("the job would write more than " + job.limits().files() + " files", "files");
        }
        return Compression.forPath(path).wrap(charged(job.outputs().create(file)));
    }

    /** The same stream, with its bytes taken from the job's disk budget. */
    public OutputStream charged(OutputStream out) {
        return new ProxyOutputStream(out) {
            @Override
            protected void beforeWrite(int count) {
                disk.reserve(count);
            }
        };
    }

    public List<WrittenFile> complete() {
        return complete.stream()
                .sorted(Comparator.comparing(written -> ranks.getOrDefault(written.file().name(), ranks.size())))
                .toList();
    }

    /** Lets go of the files that a failed job left open. They are never offered, so a fault in this changes nothing. */
    @Override
    public void close() {
        open.forEach(IOUtils::closeQuietly);
    }

    /** The file is written once, and listed for each of its outputs. */
    private void sheetCompleted(SharedWorkbook workbook, PendingDownload sheet) throws IOException {
        if (workbook.complete(sheet)) {
            try (OutputStream out = new BufferedOutputStream(start(sheet.file()), PendingDownload.BUFFER_BYTES)) {
                workbook.join(out);
            }
            workbook.sheets().forEach(this::completed);
        }
    }

    private void completed(PendingDownload download) {
        open.remove(download);
        complete.add(new WrittenFile(download.file(), download.records(), download.controlNumbers()));
    }

    /** The outputs that share one path. Each one's file waits in a spool until all are whole and can be joined. */
    private static final class SharedWorkbook {
        private final List<OutputNode> outputs;
        private final SpillSpace spill;
        private final Map<String, Spool> files = new HashMap<>();
        private final List<PendingDownload> whole = new ArrayList<>();

        /** @param path as the pipeline writes it */
        SharedWorkbook(String path, NodeScope scope) {
            this.outputs = scope.job().plan().outputs().stream()
                    .filter(output -> output.path().text().equals(path) && output.writePlan().sharedFile().isPresent())
                    .sorted(Comparator.comparing(OutputNode::span,
                            Comparator.comparingInt(Span::line).thenComparingInt(Span::column)))
                    .toList();
            this.spill = scope.spill();
        }

        boolean isShared() {
            return outputs.size() > 1;
        }

        /** Takes the file of one output. */
        OutputStream start(String name) {
            Spool file = spill.newSpool();
            files.put(name, file);
            return new OutputStream() {
                @Override
                public void write(int oneByte) {
                    write(new byte[]{(byte) oneByte}, 0, 1);
                }

                @Override
                public void write(byte[] bytes, int start, int length) {
                    file.add(bytes, start, start + length);
                }
            };
        }

        /** Notes that an output's file is whole, and says whether it was the last. */
        boolean complete(PendingDownload sheet) {
            whole.add(sheet);
            return whole.size() == outputs.size();
        }

        List<PendingDownload> sheets() {
            return whole;
        }

        /** Writes the workbook, with its sheets in the order of the pipeline's text. */
        void join(OutputStream out) throws IOException {
            SequencedMap<String, Supplier<InputStream>> sheets = new LinkedHashMap<>();
            for (OutputNode output : outputs) {
                sheets.put(sharedFile(output).sheet(), () -> read(Objects.requireNonNull(files.get(output.name()))));
            }
            sharedFile(outputs.getFirst()).joiner().join(sheets, out);
            files.values().forEach(Spool::close);
        }

        private static SharedFile sharedFile(OutputNode output) {
            return output.writePlan().sharedFile().orElseThrow();
        }

        private InputStream read(Spool file) {
            PayloadCursor blocks = file.payloads();
            return new BulkStream() {
                @Override
                protected @Nullable ByteBuffer nextBlock() {
                    spill.checkpoint();
                    return blocks.advance()
                            ? ByteBuffer.wrap(blocks.bytes(), blocks.payloadStart(),
                                    blocks.payloadEnd() - blocks.payloadStart())
                            : null;
                }
            };
        }
    }
}
