package dev.clinker.cli;

import dev.clinker.diagnostic.DiagnosticText;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.engine.job.JobLimits;
import dev.clinker.format.Input;
import dev.clinker.plan.Compilation;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.PipelineCompiler;
import dev.clinker.plan.PlanLimits;
import dev.clinker.plan.bind.BindResult;
import dev.clinker.plan.bind.BoundPlan;
import dev.clinker.plan.bind.PlanBinder;
import dev.clinker.plan.bind.Upload;
import dev.clinker.plan.graph.FileChoice;
import dev.clinker.plan.graph.FileMatcher;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.graph.Variable;
import dev.clinker.record.Kind;
import dev.clinker.service.upload.Part;
import dev.clinker.service.upload.Parts;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;

/** A compiled pipeline file, and the local files and variables that a request would have sent with it. */
final class LocalPipeline {
    /** The names of the parts of a form that cannot feed a source of that name. */
    private static final Set<String> RESERVED = Set.of(Part.PIPELINE, Part.VARS, Part.FILES);

    private final Path file;
    private final BaseDirectory base;
    private final Compilation.Compiled compiled;
    private final List<Upload> ownFiles;

    /** Reports the diagnostics, and throws {@link Exit} if there is an error among them. */
    LocalPipeline(Path file, BaseDirectory base, boolean forPreview, Terminal terminal) throws IOException {
        this.file = file;
        this.base = base;
        String yaml = read(file);
        List<Input> offered = base.filesForCompiler(yaml);
        PipelineCompiler compiler = new PipelineCompiler(PlanLimits.DEFAULT);
        Compilation compilation = forPreview
                ? compiler.compileForPreview(yaml, offered)
                : compiler.compile(yaml, offered);
        if (!compilation.diagnostics().isEmpty()) {
            terminal.tell(DiagnosticText.render(file.toString(), compilation.diagnostics(), compilation.texts()));
        }
        if (!(compilation instanceof Compilation.Compiled accepted)) {
            throw Exit.refused("the pipeline is refused");
        }
        compiled = accepted;
        ownFiles = offered.stream()
                .filter(input -> accepted.plan().usesFile(input.name()))
                .map(input -> new Upload(Upload.FILES, input))
                .toList();
    }

    CompiledPlan plan() {
        return compiled.plan();
    }

    /** Checks what was given, and misses nothing that was not. */
    void check(List<Upload> given, Map<String, String> vars) {
        given.forEach(upload -> requireSource(upload.part()));
        requireNone(PlanBinder.checkSent(plan(), List.of(), asYaml(vars)));
    }

    /** @param given the files of {@code --input}, which a source reads in place of its own */
    BoundPlan bind(List<Upload> given, Map<String, String> vars) throws IOException {
        check(given, vars);
        List<Upload> uploads = new ArrayList<>(ownFiles);
        for (SourceNode source : plan().sources()) {
            List<Input> files = given.stream()
                    .filter(upload -> upload.part().equals(source.name()))
                    .map(Upload::input)
                    .toList();
            String part = RESERVED.contains(source.name()) ? Upload.FILES : source.name();
            for (Input input : files.isEmpty() ? filesOf(source) : files) {
                uploads.add(new Upload(part, input));
            }
        }
        JobLimits limits = Scratch.limits();
        List<Upload> unzipped = Upload.unzipped(uploads, limits.files(), limits.expandedSize());
        return switch (PlanBinder.bind(plan(), unzipped, asYaml(vars))) {
            case BoundPlan bound -> bound;
            case BindResult.Refused refused -> throw refusal(refused.problems());
        };
    }

    /** The real paths of the files that sources found by a pattern, and nobody named, each with its source. */
    static Map<Path, String> foundByPattern(BoundPlan bound, List<Upload> given) throws IOException {
        Map<Path, String> found = new HashMap<>();
        for (SourceNode source : bound.plan().sources()) {
            boolean isNamed = source.matcher() instanceof FileMatcher.ByPath
                    || source.matcher() instanceof FileMatcher.ByPaths
                    || given.stream().anyMatch(upload -> upload.part().equals(source.name()));
            for (Input input : bound.files(source)) {
                if (!isNamed && input instanceof LocalFile local) {
                    found.put(local.path().toRealPath(), source.name());
                }
            }
        }
        return found;
    }

    private static String read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw Exit.refused("there is no file `%s`".formatted(file));
        }
        if (Files.size(file) > 2L * PlanLimits.DEFAULT.pipelineSize()) {
            throw Exit.refused("`%s` is too large to be a pipeline".formatted(file));
        }
        try {
            return Parts.decode(Files.newInputStream(file));
        } catch (CharacterCodingException undecodable) {
            throw Exit.refused("`%s` has bytes that are not text in UTF-8; save it as UTF-8".formatted(file));
        }
    }

    private List<Input> filesOf(SourceNode source) throws IOException {
        List<Input> files = new ArrayList<>();
        for (Path found : base.filesOf(source)) {
            if (!Files.isSameFile(found, file) && !plan().usesFile(base.nameOf(found))) {
                files.add(LocalFile.of(found));
            }
        }
        if (files.isEmpty() && source.files().onNoMatch() == FileChoice.OnNoMatch.ERROR) {
            throw Exit.refused("source `%s` finds no `%s` in `%s`; name its file with `--input %s=FILE`".formatted(
                    source.name(), source.matcher().written().orElse(source.name() + ".*"), base.resolve(""),
                    source.name()));
        }
        return files;
    }

    private void requireSource(String name) {
        List<String> names = plan().sources().stream().map(SourceNode::name).toList();
        if (!names.contains(name)) {
            throw Exit.refused("`--input` names `%s`, which is not a source; %s".formatted(name,
                    Suggestions.didYouMean(name, names).orElse("the pipeline has " + Suggestions.list(names))));
        }
    }

    /** A shell has only text, so the declared type says what a value is: {@code 007} may be a string. */
    private String asYaml(Map<String, String> vars) {
        Set<String> unquoted = plan().settings().variables().stream()
                .filter(variable -> Set.of(Kind.INT, Kind.FLOAT, Kind.BOOL).contains(variable.type().kind()))
                .map(Variable::name)
                .collect(Collectors.toSet());
        StringJoiner yaml = new StringJoiner(", ", "{", "}");
        vars.forEach((name, value) -> yaml.add(quoted(name) + ": "
                + (unquoted.contains(name) && value.matches("[-+.\\w]+") ? value : quoted(value))));
        return yaml.toString();
    }

    private static String quoted(String text) {
        return '"' + StringEscapeUtils.escapeJson(text) + '"';
    }

    private static void requireNone(List<BindResult.Problem> problems) {
        if (!problems.isEmpty()) {
            throw refusal(problems);
        }
    }

    private static Exit refusal(List<BindResult.Problem> problems) {
        return Exit
                .refused(problems.stream().map(BindResult.Problem::message).collect(Collectors.joining("\nerror: ")));
    }
}
