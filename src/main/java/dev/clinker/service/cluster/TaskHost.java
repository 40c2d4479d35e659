package dev.clinker.service.cluster;

import dev.clinker.engine.Engine;
import dev.clinker.engine.cluster.TaskRun;
import dev.clinker.engine.job.JobLimits;
import dev.clinker.plan.Compilation;
import dev.clinker.plan.PipelineCompiler;
import dev.clinker.plan.bind.BoundPlan;
import dev.clinker.plan.bind.PlanBinder;
import dev.clinker.plan.bind.Upload;
import dev.clinker.service.reference.PartOpener;
import dev.clinker.service.storage.FileStore;
import dev.clinker.service.storage.Store;
import dev.clinker.service.upload.Part;
import dev.clinker.service.upload.Parts;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Runs tasks in an executor, which calls {@link #run} by reflection. Its process serves one attempt at one job. */
public final class TaskHost {
    /** Of the heap, for the budgets of all tasks. Spark has as much, and the rest is for what lies outside both. */
    private static final double SHARE_OF_HEAP = 0.3;
    /** It logs what it dislikes in a user's payment. Held, or its level would be collected with it. */
    private static final Logger SWIFT_LIBRARY = Logger.getLogger("com.prowidesoftware");
    private static @Nullable TaskHost latest;

    private final byte[] description;
    private final RemoteJob job;
    private final FileStore store;
    private final BoundPlan plan;

    private TaskHost(byte[] description) throws IOException {
        this.description = description;
        this.job = RemoteJob.fromJson(description);
        this.store = job.storage().openFileStore();
        this.plan = bind(job, store);
    }

    /**
     * Gives the task's blocks, in an iterator that is also {@link Closeable}.
     *
     * @param job a {@link RemoteJob}
     * @param directory a local one, which all the executor's tasks share
     * @throws IOException with no message or cause that could quote a record, since Spark logs it
     */
    public static Iterator<byte[]> run(byte[] job, byte[] shared, byte[] work, IntFunction<Iterator<byte[]>> inputs,
            Path directory, int tasksAtOnce) throws IOException {
        SWIFT_LIBRARY.setLevel(Level.OFF);
        Blocks blocks = new Blocks(Files.createTempDirectory(directory, "task"));
        try {
            TaskHost host = of(job);
            blocks.take(Engine.task(host.plan, host.job.id(), host.job.startedAt(), host.limitsFor(tasksAtOnce),
                    blocks.scratch,
                    new TaskRun.Given(shared, work, inputs, host.job.partsIn(host.store, blocks.scratch))));
            return blocks;
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(blocks);
            throw new IOException("the task could not read or write the job's files (%s)"
                    .formatted(ExceptionUtils.getRootCause(failure).getClass().getName()));
        }
    }

    private static synchronized TaskHost of(byte[] job) throws IOException {
        if (latest == null || !Arrays.equals(latest.description, job)) {
            latest = new TaskHost(job);
        }
        return latest;
    }

    /** The server has done the same with the same files, so nothing is refused. */
    private static BoundPlan bind(RemoteJob job, FileStore store) throws IOException {
        Map<String, Store> stores = new HashMap<>();
        for (String name : job.storage().stores().keySet()) {
            stores.put(name, job.storage().openStore(name));
        }
        Parts parts = new Parts("", job.parts(), PartOpener.ofJob(job.id(), store,
                folder -> Objects.requireNonNull(job.pieces().get(folder)),
                name -> Objects.requireNonNull(stores.get(name))));
        Set<Part> zips = job.zips().stream().map(job.parts()::get).collect(Collectors.toSet());
        List<Upload> uploads = Upload.unzipped(
                parts.files().stream().map(part -> new Upload(part.name(), parts.input(part))).toList(),
                Integer.MAX_VALUE, Long.MAX_VALUE, input -> zips.contains(Parts.partOf(input)));
        Compilation compiled = new PipelineCompiler(job.planLimits()).compile(parts.text(parts.pipeline()),
                Upload.files(uploads));
        Part vars = parts.vars().orElse(null);
        return (BoundPlan) PlanBinder.bind(((Compilation.Compiled) compiled).plan(), uploads,
                vars == null ? null : parts.text(vars));
    }

    private JobLimits limitsFor(int tasksAtOnce) {
        JobLimits limits = job.limits();
        long share = (long) (Runtime.getRuntime().maxMemory() * SHARE_OF_HEAP / tasksAtOnce);
        return new JobLimits(Math.min(limits.memory(), share), limits.disk(), limits.minFreeDisk(), limits.time(),
                limits.recordSize(), limits.expandedSize(), limits.recordSteps(), limits.files());
    }

    /** What a task has made, and all that it holds until that has been read. */
    private static final class Blocks implements Iterator<byte[]>, Closeable {
        private final Path scratch;
        private @Nullable TaskRun task;
        private Iterator<byte[]> made = Collections.emptyIterator();

        Blocks(Path scratch) {
            this.scratch = scratch;
        }

        void take(TaskRun run) throws IOException {
            task = run;
            made = run.run();
        }

        @Override
        public boolean hasNext() {
            return made.hasNext();
        }

        @Override
        public byte[] next() {
            return made.next();
        }

        @Override
        public void close() throws IOException {
            try {
                IOUtils.close(task);
            } finally {
                PathUtils.deleteDirectory(scratch);
            }
        }
    }
}
