package dev.clinker.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.DiagnosticText;
import dev.clinker.engine.Engine;
import dev.clinker.engine.Execution;
import dev.clinker.engine.cluster.Cluster;
import dev.clinker.engine.job.JobContext;
import dev.clinker.engine.job.JobLimits;
import dev.clinker.engine.job.JobReport;
import dev.clinker.engine.preview.Preview;
import dev.clinker.plan.Compilation;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.PipelineCompiler;
import dev.clinker.plan.PlanLimits;
import dev.clinker.plan.bind.BindResult;
import dev.clinker.plan.bind.BoundPlan;
import dev.clinker.plan.bind.PlanBinder;
import dev.clinker.plan.bind.Upload;
import dev.clinker.plan.stage.Placement;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOFunction;

/** A pipeline and its uploads, run by the real compiler and engine with no server around them. */
public final class Job {
    /** A memory limit under which chunks are a few bytes long and every node that can spill does. */
    public static final long TINY_MEMORY = 8 * 1024;
    public static final String ID = "0190b7a2-0000-7000-8000-000000000001";
    public static final Instant STARTED_AT = Instant.parse("2031-04-09T17:05:30Z");

    private static final Engine ENGINE = new Engine(3);

    private final String pipeline;
    private final List<Upload> uploads = new ArrayList<>();
    private String vars;
    private long memory = 64 << 20;
    private long disk = 1L << 32;
    private Duration time = Duration.ofMinutes(2);
    private int recordSize = 16 << 20;
    private int files = 10_000;
    private final List<Upload> sent = new ArrayList<>();
    /** Makes one from the scratch directory; null to run on one machine. */
    private IOFunction<Path, Cluster> cluster;

    private Job(String pipeline) {
        this.pipeline = pipeline;
        sent.add(new Upload("pipeline", new BytesInput("pipeline.yaml", pipeline.getBytes(UTF_8))));
    }

    public static Job of(String pipeline) {
        return new Job(pipeline);
    }

    /** @param key {@code PART} or {@code PART/FILE NAME} */
    public Job input(String key, String content) {
        return input(key, content.getBytes(UTF_8));
    }

    public Job input(String key, byte[] content) {
        String[] partAndName = key.split("/", 2);
        String name = partAndName.length == 2 ? partAndName[1] : key + ".dat";
        sent.add(new Upload(partAndName[0], new BytesInput(name, content)));
        try {
            uploads.addAll(Upload.unzipped(List.of(sent.getLast()), Integer.MAX_VALUE, Long.MAX_VALUE));
        } catch (IOException unexpected) {
            throw new UncheckedIOException(unexpected);
        }
        return this;
    }

    public Job vars(String yaml) {
        vars = yaml;
        sent.add(new Upload("vars", new BytesInput("vars", String.valueOf(yaml).getBytes(UTF_8))));
        return this;
    }

    public Job memory(long bytes) {
        memory = bytes;
        return this;
    }

    public Job disk(long bytes) {
        disk = bytes;
        return this;
    }

    public Job time(Duration limit) {
        time = limit;
        return this;
    }

    public Job recordSize(int bytes) {
        recordSize = bytes;
        return this;
    }

    public Job files(int limit) {
        files = limit;
        return this;
    }

    /**
     * Runs it on a {@link LocalCluster}, in three partitions.
     *
     * @param mostSplits splits are of a few bytes, unless that would make more than so many
     */
    public Outcome runOnCluster(int mostSplits, long broadcastBytes) {
        // Tasks compile the pipeline for themselves.
        BoundPlan own = (BoundPlan) bind();
        return runOn(scratch -> new LocalCluster(sizes(mostSplits, broadcastBytes),
                given -> Engine.task(own, ID, STARTED_AT, limits(), scratch, given)));
    }

    /** The same on Spark. */
    public Outcome runOn(RealCluster spark, int mostSplits, long broadcastBytes) {
        return runOn(scratch -> spark.forJob(sent, limits(), sizes(mostSplits, broadcastBytes)));
    }

    private Outcome runOn(IOFunction<Path, Cluster> machines) {
        cluster = machines;
        try {
            Outcome outcome = run();
            assertThat(outcome.report().cluster() == null).as("whether it ran on one machine")
                    .isEqualTo(Placement.whyLocal(plan().sources()).isPresent());
            return outcome;
        } finally {
            cluster = null;
        }
    }

    private Cluster.Sizes sizes(int mostSplits, long broadcastBytes) {
        long bytes = uploads.stream().mapToLong(upload -> upload.input().size()).sum();
        return new Cluster.Sizes(5 + bytes / mostSplits, broadcastBytes, 3);
    }

    public Compilation compile() {
        return new PipelineCompiler(PlanLimits.DEFAULT).compile(pipeline, Upload.files(uploads));
    }

    public CompiledPlan plan() {
        Compilation compilation = compile();
        if (compilation instanceof Compilation.Compiled compiled) {
            return compiled.plan();
        }
        throw new AssertionError(
                DiagnosticText.render("pipeline.yaml", compilation.diagnostics(), compilation.texts()));
    }

    public BindResult bind() {
        return PlanBinder.bind(plan(), uploads, vars);
    }

    /** Runs it to whatever end, and checks that it leaves no scratch file behind. */
    public Outcome run() {
        return run(execution -> {});
    }

    /** Runs it with roomy memory, and checks that tiny memory and a cluster give the same results or error. */
    public Outcome runAtAnyMemory() {
        Outcome roomy = run();
        long before = memory;
        Outcome cramped = memory(TINY_MEMORY).run();
        memory = before;
        assertThat(cramped.report().error()).isEqualTo(roomy.report().error());
        if (roomy.report().error() == null) {
            cramped.isSameResultAs(roomy);
        }
        runOnCluster(7, 0).endsAs(roomy, "on a cluster");
        return roomy;
    }

    /** @param atFirstFile is called when the job creates its first file */
    public Outcome run(Consumer<Execution> atFirstFile) {
        BindResult binding = bind();
        if (!(binding instanceof BoundPlan bound)) {
            throw new AssertionError(binding);
        }
        try {
            Path scratch = Files.createTempDirectory("clinker-test");
            try {
                Outcome outcome = run(bound, scratch, atFirstFile);
                assertThat(scratch).isEmptyDirectory();
                return outcome;
            } finally {
                PathUtils.deleteDirectory(scratch);
            }
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    /** Previews it, as the service does. */
    public Preview preview(Preview.Size size, Path scratch) {
        Compilation compiled = new PipelineCompiler(PlanLimits.DEFAULT)
                .compileForPreview(pipeline, Upload.files(uploads));
        CompiledPlan plan = compiled instanceof Compilation.Compiled lenient ? lenient.plan() : plan();
        return ENGINE.preview((BoundPlan) PlanBinder.bind(plan, uploads, vars), size, limits(), scratch);
    }

    private JobLimits limits() {
        return new JobLimits(memory, disk, 0, time, recordSize, 1L << 32, 10_000_000, files);
    }

    private Outcome run(BoundPlan bound, Path scratch, Consumer<Execution> atFirstFile) throws IOException {
        Map<String, ByteArrayOutputStream> written = new LinkedHashMap<>();
        ByteArrayOutputStream rejects = new ByteArrayOutputStream();
        List<Execution> execution = new ArrayList<>();
        execution.add(ENGINE.prepare(bound, new JobContext(ID, STARTED_AT, limits(), scratch, file -> {
            if (written.isEmpty()) {
                atFirstFile.accept(execution.getFirst());
            }
            return written.computeIfAbsent(file.path(), path -> new ByteArrayOutputStream());
        }, rejects)));
        if (cluster != null) {
            execution.getFirst().on(cluster.apply(scratch));
        }
        JobReport report = execution.getFirst().run();

        Map<String, byte[]> bytes = new LinkedHashMap<>();
        written.forEach((path, content) -> bytes.put(path, content.toByteArray()));
        return new Outcome(report, bytes, rejects.toString(UTF_8));
    }
}
