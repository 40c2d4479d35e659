package dev.clinker.engine.output;

import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.job.JobContext;
import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport.WrittenFile;
import dev.clinker.engine.job.OutputFile;
import dev.clinker.format.Compression;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.record.LimitExceeded;
import dev.clinker.spill.DiskBudget;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.ProxyOutputStream;

/** All the files that a job writes. Belongs to the job's thread, but any thread may list the complete ones. */
public final class Downloads implements AutoCloseable {
    private final JobContext job;
    private final DiskBudget disk;
    private final Map<String, Integer> ranks = new HashMap<>();
    private final Map<String, String> namesByPath = new HashMap<>();
    private final Map<String, SharedWorkbook> workbooks = new HashMap<>();
    private final Set<Download> open = new LinkedHashSet<>();
    private final Queue<WrittenFile> complete = new ConcurrentLinkedQueue<>();

    /** @param names of all the downloads, in the order to list them */
    public Downloads(JobContext job, DiskBudget disk, List<String> names) {
        this.job = job;
        this.disk = disk;
        names.forEach(name -> ranks.putIfAbsent(name, ranks.size()));
    }

    /** A new file, compressed if its path says so. */
    public Download create(String name, String path, String mediaType) throws IOException {
        OutputFile file = describe(name, path, mediaType);
        return opened(new Download(file, start(file), this::completed));
    }

    /** Likewise for an output, whose file may be one sheet of a workbook that it shares with others. */
    Download create(OutputNode node, NodeScope scope, String path) throws IOException {
        String mediaType = node.writePlan().mediaType();
        SharedWorkbook workbook = node.writePlan().sharedFile().isEmpty()
                ? null
                : workbooks.computeIfAbsent(node.path().text(), text -> new SharedWorkbook(text, scope));
        if (workbook == null || !workbook.isShared()) {
            return create(node.name(), path, mediaType);
        }
        return opened(new Download(describe(node.name(), path, mediaType), workbook.start(node.name()),
                sheet -> sheetCompleted(workbook, sheet)));
    }

    private static OutputFile describe(String name, String path, String mediaType) {
        return new OutputFile(name, path, Compression.forPath(path).mediaType(mediaType));
    }

    private Download opened(Download download) {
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
    private void sheetCompleted(SharedWorkbook workbook, Download sheet) throws IOException {
        if (workbook.complete(sheet)) {
            try (OutputStream out = new BufferedOutputStream(start(sheet.file()), Download.BUFFER_BYTES)) {
                workbook.join(out);
            }
            workbook.sheets().forEach(this::completed);
        }
    }

    private void completed(Download download) {
        open.remove(download);
        complete.add(new WrittenFile(download.file(), download.records(), download.controlNumbers()));
    }
}
