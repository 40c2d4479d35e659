package dev.clinker.service.plan;

import dev.clinker.format.BadFile;
import dev.clinker.format.Input;
import dev.clinker.format.zip.Unzipper;
import dev.clinker.plan.Compilation;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.PipelineCompiler;
import dev.clinker.plan.bind.BindResult;
import dev.clinker.plan.bind.BoundPlan;
import dev.clinker.plan.bind.PlanBinder;
import dev.clinker.plan.bind.Upload;
import dev.clinker.plan.explain.Explanation;
import dev.clinker.record.LimitExceeded;
import dev.clinker.service.settings.ClusterSettings;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.settings.NameLimits;
import dev.clinker.service.upload.Part;
import dev.clinker.service.upload.Parts;
import dev.clinker.service.web.Problem;
import dev.clinker.service.web.Turns;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;

/** Turns what was sent into a plan, within this server's limits. Each method throws {@link PlanRefused} if need be. */
@Service
public class PlanService {
    private static final int LISTED = 10;
    private static final long HEAP_PER_COMPILE = 512L << 20;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Limits limits;
    private final ClusterSettings cluster;
    private final PipelineCompiler compiler;
    private final RecentPlans recent = new RecentPlans();
    private final Turns turns = new Turns(compilesAtOnce(), PATIENCE,
            "the server has too many pipelines to check just now; ask again shortly");

    PlanService(Limits limits, ClusterSettings cluster) {
        this.limits = limits;
        this.cluster = cluster;
        this.compiler = new PipelineCompiler(limits.forCompiler());
    }

    /**
     * Reads no data, so sources need no upload and variables no value; but what is sent must be of use.
     *
     * @param use runs while other compiles wait, and so must not wait for the client or keep much of the plan
     */
    public <T> T explain(Parts parts, IOFunction<Explanation, T> use) throws IOException {
        Set<Part> zips = zipsAmong(parts);
        return turns.takeOrRefuse(parts.owner(), () -> {
            List<Upload> uploads = uploads(parts, zips);
            CompiledPlan plan = compile(parts, uploads).plan();
            List<BindResult.Problem> problems = PlanBinder.checkSent(plan, uploads, vars(parts));
            if (!problems.isEmpty()) {
                throw problem(problems);
            }
            return use.apply(Explanation.of(plan, cluster.isOn()));
        });
    }

    /** A plan that is ready to run; or a {@link Problem} that names the parts to send, mend or leave out. */
    public BoundPlan bind(Parts parts) throws IOException {
        Set<Part> zips = zipsAmong(parts);
        return turns.take(parts.owner(), () -> {
            List<Upload> uploads = uploads(parts, zips);
            return bind(compile(parts, uploads), parts, uploads);
        });
    }

    /** As {@link #bind(Parts)}, but no failed record ends the run. A job must never find this plan among the recent. */
    public BoundPlan bindForPreview(Parts parts) throws IOException {
        Set<Part> zips = zipsAmong(parts);
        return turns.takeOrRefuse(parts.owner(), () -> {
            List<Upload> uploads = uploads(parts, zips);
            return bind(compileForPreview(parts, uploads), parts, uploads);
        });
    }

    private Compilation.Compiled compile(Parts parts, List<Upload> uploads) throws IOException {
        String yaml = parts.text(parts.pipeline());
        List<Input> files = Upload.files(uploads);
        RecentPlans.Key key = new RecentPlans.Key(yaml, files.stream().map(Input::name).toList());
        Optional<Compilation.Compiled> known = recent.find(key);
        if (known.isPresent()) {
            return known.get();
        }
        Compilation.Compiled compiled = accepted(parts, () -> compiler.compile(yaml, files));
        recent.offer(key, compiled);
        return compiled;
    }

    private Compilation.Compiled compileForPreview(Parts parts, List<Upload> uploads) throws IOException {
        String yaml = parts.text(parts.pipeline());
        return accepted(parts, () -> compiler.compileForPreview(yaml, Upload.files(uploads)));
    }

    private static Compilation.Compiled accepted(Parts parts, Supplier<Compilation> compiling) throws IOException {
        try {
            return switch (compiling.get()) {
                case Compilation.Compiled compiled -> withShortNames(compiled);
                case Compilation.Refused refused -> throw new PlanRefused(parts.pipeline().fileName(), refused);
            };
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        } catch (BadFile inZip) {
            throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT, inZip.message());
        }
    }

    /** A job's row holds these names. */
    private static Compilation.Compiled withShortNames(Compilation.Compiled compiled) {
        CompiledPlan plan = compiled.plan();
        Optional<String> fault = NameLimits.check("pipeline name", plan.name()).or(() -> plan.downloads().stream()
                .flatMap(download -> NameLimits.checkPath(download.path()).stream())
                .findFirst());
        if (fault.isPresent()) {
            throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT, fault.get());
        }
        return compiled;
    }

    private static @Nullable String vars(Parts parts) throws IOException {
        Part vars = parts.vars().orElse(null);
        return vars == null ? null : parts.text(vars);
    }

    private static BoundPlan bind(Compilation.Compiled compiled, Parts parts, List<Upload> uploads) throws IOException {
        return switch (PlanBinder.bind(compiled.plan(), uploads, vars(parts))) {
            case BoundPlan bound -> bound;
            case BindResult.Refused refused -> throw problem(refused.problems());
        };
    }

    /** With this server's limits. */
    public PipelineCompiler compiler() {
        return compiler;
    }

    /**
     * The largest compile takes seconds and much of a small heap. One core stays free, since a job's compile never
     * yields its virtual thread's carrier and the probes need one.
     */
    private static int compilesAtOnce() {
        Runtime machine = Runtime.getRuntime();
        return Math.clamp(machine.maxMemory() / HEAP_PER_COMPILE, 1, Math.max(1, machine.availableProcessors() - 1));
    }

    /**
     * Called before a turn is taken, so that a slow store holds up no other compile. In a declared store, a zip is
     * known by its key, since a look into each of thousands of objects would take minutes.
     */
    public static Set<Part> zipsAmong(Parts parts) throws IOException {
        Set<Part> zips = new HashSet<>();
        for (Part part : parts.files()) {
            if (part.location() instanceof Part.InStore object
                    ? Strings.CI.endsWith(object.key(), ".zip")
                    : Unzipper.mayBeArchive(parts.input(part))) {
                zips.add(part);
            }
        }
        return zips;
    }

    private List<Upload> uploads(Parts parts, Set<Part> zips) throws IOException {
        long inStores = parts.files().stream()
                .filter(part -> part.location() instanceof Part.InStore)
                .mapToLong(Part::size)
                .sum();
        List<Upload> sent = parts.files().stream().map(part -> new Upload(part.name(), parts.input(part))).toList();
        try {
            return Upload.unzipped(sent, limits.files(), limits.uploadSize().toBytes() + inStores,
                    input -> zips.contains(Parts.partOf(input)));
        } catch (BadFile unusable) {
            throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT, unusable.message());
        } catch (LimitExceeded limit) {
            throw new Problem(HttpStatus.CONTENT_TOO_LARGE, String.valueOf(limit.getMessage()));
        }
    }

    private static Problem problem(List<BindResult.Problem> problems) {
        String detail = problems.stream().limit(LISTED).map(BindResult.Problem::message)
                .collect(Collectors.joining("; "));
        String rest = problems.size() > LISTED ? "; `parts` lists %d more".formatted(problems.size() - LISTED) : "";
        return new Problem(HttpStatus.UNPROCESSABLE_CONTENT, detail + rest).with("parts", problems);
    }

    /**
     * The plans of the last few short pipelines. A job is compiled when it is accepted and again when it runs, and for
     * a small job that is a third of the work. A plan is immutable, and holds neither data nor the values of variables.
     */
    private static final class RecentPlans {

        private static final int PLANS = 32;
        private static final int LONGEST_PIPELINE = 16 * 1024;

        /** Soft, because aliases and patterns can make a large plan of a short text. */
        private final SequencedMap<Key, SoftReference<Compilation.Compiled>> plans = new LinkedHashMap<>();

        /** All that the compiler goes by, unless it reads one of the files. */
        record Key(String yaml, List<String> fileNames) {}

        synchronized Optional<Compilation.Compiled> find(Key key) {
            return Optional.ofNullable(plans.get(key)).map(SoftReference::get);
        }

        synchronized void offer(Key key, Compilation.Compiled compiled) {
            boolean readFiles = compiled.texts().size() > 1;
            int length = key.yaml().length() + key.fileNames().stream().mapToInt(String::length).sum();
            if (readFiles || length > LONGEST_PIPELINE) {
                return;
            }
            plans.putLast(key, new SoftReference<>(compiled));
            if (plans.size() > PLANS) {
                plans.pollFirstEntry();
            }
        }
    }
}
