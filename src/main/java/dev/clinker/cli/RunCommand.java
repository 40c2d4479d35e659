package dev.clinker.cli;

import dev.clinker.engine.Engine;
import dev.clinker.engine.Execution;
import dev.clinker.engine.job.JobContext;
import dev.clinker.engine.job.JobReport;
import dev.clinker.engine.preview.Preview;
import dev.clinker.plan.bind.BoundPlan;
import dev.clinker.plan.bind.Upload;
import dev.clinker.plan.explain.Explanation;
import dev.clinker.plan.explain.PlanDiagram;
import dev.clinker.plan.explain.PlanText;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.service.plan.PlanView;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Stack;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.json.JsonMapper;

@Command(name = "run", description = "Runs a pipeline on local files.", sortOptions = false, footer = Exit.STATUSES)
final class RunCommand implements Callable<Integer> {
    private static final Duration PROGRESS_INTERVAL = Duration.ofMillis(200);
    private static final long PREVIEW_BYTES = 16 << 20;

    private static final String INPUT_DOC = "Reads this file in place of the source's own; `-` is standard input."
            + " Repeat it for more.";
    private static final String OUTPUT_DOC = "Writes an output here; `-` is standard output. A split output takes a"
            + " folder.";
    private static final String BASE_DIR_DOC = "Where the pipeline's paths start. By default, its own folder.";
    private static final String EXPLAIN_DOC = "Prints the plan and runs nothing: text, json, dot or mermaid.";
    private static final String ROWS_DOC = "With --dry-run, reads this many records of each source and prints each"
            + " output's rows.";

    private final Terminal terminal;

    @Parameters(paramLabel = "PIPELINE", description = "The YAML file.")
    private Path file = Path.of("");

    @Option(names = "--var", paramLabel = "NAME=VALUE", description = "Sets one of `pipeline.vars`.")
    private Map<String, String> vars = new LinkedHashMap<>();

    @Option(names = "--input", paramLabel = "SOURCE=FILE", description = INPUT_DOC)
    private List<String> inputs = new ArrayList<>();

    @Option(names = "--output", paramLabel = "NAME=FILE", description = OUTPUT_DOC)
    private Map<String, Path> outputs = new LinkedHashMap<>();

    @Option(names = "--rejects", paramLabel = "FILE", description = "Writes a line of JSON for each rejected record.")
    private @Nullable Path rejects;

    @Option(names = "--base-dir", paramLabel = "FOLDER", description = BASE_DIR_DOC)
    private @Nullable Path baseDir;

    @Option(names = "--explain", arity = "0..1", preprocessor = TextByDefault.class, description = EXPLAIN_DOC)
    private @Nullable PlanFormat format;

    @Option(names = "--dry-run", description = "Checks the pipeline, and writes nothing.")
    private boolean dryRun;

    @Option(names = "-n", paramLabel = "ROWS", description = ROWS_DOC)
    private @Nullable Integer rows;

    private enum PlanFormat {
        TEXT,
        JSON,
        DOT,
        MERMAID
    }

    /** Keeps {@code --explain pipeline.yaml} from taking the pipeline for a format. */
    static final class TextByDefault implements IParameterPreprocessor {
        @Override
        @SuppressWarnings("JdkObsolete") // The signature is picocli's.
        public boolean preprocess(Stack<String> args, CommandSpec command, ArgSpec option, Map<String, Object> info) {
            boolean attached = "=".equals(info.get("separator"));
            if (!attached && (args.isEmpty() || !EnumUtils.isValidEnumIgnoreCase(PlanFormat.class, args.peek()))) {
                args.push(PlanFormat.TEXT.name());
            }
            return false;
        }
    }

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (rows != null && (!dryRun || rows < 1)) {
            throw Exit.refused("`-n` goes with `--dry-run`, and takes a number from 1");
        }
        BaseDirectory base = new BaseDirectory(baseDir != null ? baseDir : file.toAbsolutePath().resolveSibling(""));
        LocalPipeline pipeline = new LocalPipeline(file, base, rows != null && format == null, terminal);
        try (Scratch scratch = new Scratch(terminal);
                Engine engine = new Engine(Runtime.getRuntime().availableProcessors())) {
            LocalOutputs target = new LocalOutputs(pipeline.plan(), outputs, base, scratch, terminal);
            List<Upload> given = givenInputs(scratch);
            pipeline.check(given, vars);
            if (format != null) {
                terminal.print(describe(Explanation.of(pipeline.plan()), format));
            } else if (rows != null) {
                return preview(engine, pipeline.bind(given, vars), rows, scratch);
            } else if (dryRun) {
                terminal.tell("`%s` is valid".formatted(pipeline.plan().name()));
            } else {
                BoundPlan bound = pipeline.bind(given, vars);
                target.protect(LocalPipeline.foundByPattern(bound, given));
                return run(engine, bound, target, scratch);
            }
            return Exit.SUCCESS;
        }
    }

    private List<Upload> givenInputs(Scratch scratch) throws IOException {
        List<Upload> given = new ArrayList<>();
        for (String input : inputs) {
            String[] sourceAndFile = input.split("=", 2);
            if (sourceAndFile.length < 2) {
                throw Exit.refused("`--input` takes `SOURCE=FILE`, but is `%s`".formatted(input));
            }
            given.add(new Upload(sourceAndFile[0], scratch.input(Path.of(sourceAndFile[1]))));
        }
        return given;
    }

    private static String describe(Explanation plan, PlanFormat format) {
        return switch (format) {
            case TEXT -> PlanText.of(plan);
            case JSON -> JsonMapper.shared().writeValueAsString(PlanView.of(plan)) + "\n";
            case DOT -> PlanDiagram.dot(plan);
            case MERMAID -> PlanDiagram.mermaid(plan);
        };
    }

    private int preview(Engine engine, BoundPlan plan, int count, Scratch scratch) throws IOException {
        Preview preview = engine.preview(plan, new Preview.Size(count, PREVIEW_BYTES), Scratch.limits(),
                scratch.newDirectory());
        requireSuccess(preview.report(), plan);
        List<String> names = plan.plan().outputs().stream().map(OutputNode::name).toList();
        for (Preview.Table table : preview.tables()) {
            if (names.contains(table.name())) {
                terminal.print(Stream.concat(Stream.of("# " + table.name()), table.rows().stream())
                        .collect(Collectors.joining("\n", "", "\n")));
            }
        }
        preview.rejects().forEach(reject -> terminal.tell("rejected: " + reject));
        return statusOf(preview.report());
    }

    private int run(Engine engine, BoundPlan plan, LocalOutputs target, Scratch scratch)
            throws IOException, InterruptedException {
        JobReport report;
        try (OutputStream log = new BufferedOutputStream(openRejects())) {
            Execution execution = engine.prepare(plan, new JobContext(UUID.randomUUID().toString(), Instant.now(),
                    Scratch.limits(), scratch.newDirectory(), target, log));
            Thread job = Thread.ofPlatform().name("clinker-job").start(execution::run);
            while (!job.join(PROGRESS_INTERVAL)) {
                terminal.showProgress(execution.report());
            }
            report = execution.report();
        }
        requireSuccess(report, plan);
        target.commit();
        JobReport.Records records = report.records();
        terminal.tell("%d read, %d written, %d rejected%s".formatted(records.read(), records.written(),
                records.rejected(), records.rejected() > 0 && rejects == null ? "; `--rejects FILE` lists them" : ""));
        return statusOf(report);
    }

    private OutputStream openRejects() throws IOException {
        if (rejects == null) {
            return OutputStream.nullOutputStream();
        }
        return rejects.equals(Terminal.STANDARD)
                ? CloseShieldOutputStream.wrap(terminal.out())
                : Files.newOutputStream(rejects);
    }

    /** The plan's warnings come first, and have been shown in their places. */
    private void requireSuccess(JobReport report, BoundPlan plan) {
        report.warnings().stream()
                .skip(plan.plan().warnings().size())
                .map(warning -> Stream.of("warning", warning.node(), warning.file(), warning.message()))
                .forEach(words -> terminal.tell(words.filter(Objects::nonNull).collect(Collectors.joining(": "))));
        if (report.error() != null) {
            throw Exit.of(report.error());
        }
    }

    private static int statusOf(JobReport report) {
        return report.records().rejected() > 0 ? Exit.REJECTS : Exit.SUCCESS;
    }
}
