package dev.clinker.service.job;

import dev.clinker.plan.bind.BoundPlan;
import dev.clinker.service.job.JobService.JobOptions;
import dev.clinker.service.job.store.DeclaredOutput;
import dev.clinker.service.job.store.Delivery;
import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.JobFiles;
import dev.clinker.service.job.store.JobRepository;
import dev.clinker.service.job.store.JobRepository.Idempotency;
import dev.clinker.service.job.store.JobResult;
import dev.clinker.service.job.store.JobStatus;
import dev.clinker.service.job.store.Provenance;
import dev.clinker.service.job.store.SourceInput;
import dev.clinker.service.plan.PlanService;
import dev.clinker.service.reference.PartOpener;
import dev.clinker.service.reference.References;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.storage.FileStore;
import dev.clinker.service.storage.Sha256;
import dev.clinker.service.upload.Part;
import dev.clinker.service.upload.Parts;
import dev.clinker.service.upload.Submission;
import dev.clinker.service.web.Problem;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Makes jobs: checks a request, stores its files, and only then queues it. */
@Component
class JobIntake {
    private final PlanService plans;
    private final References references;
    private final PartOpener opener;
    private final JobRepository jobs;
    private final JobFiles files;
    private final Admission admission;
    private final FileStore store;
    private final Limits limits;

    /** What a new job is made of. */
    private record Recipe(Parts parts, Map<String, Delivery> deliveries, Map<String, String> labels,
            @Nullable String retryOf, IOConsumer<String> fillFolder) {}

    JobIntake(PlanService plans, References references, PartOpener opener, JobRepository jobs, JobFiles files,
            Admission admission, FileStore store, Limits limits) {
        this.plans = plans;
        this.references = references;
        this.opener = opener;
        this.jobs = jobs;
        this.files = files;
        this.admission = admission;
        this.store = store;
        this.limits = limits;
    }

    Job submit(Submission submission, JobOptions options) throws IOException {
        String owner = submission.parts().owner();
        return once(owner, options, submission::fingerprint, () -> {
            References.Resolved sent = references.resolve(submission);
            return new Recipe(sent.parts(), sent.deliveries().orElse(Map.of()), options.labels(), null,
                    folder -> submission.moveTo(store, folder));
        });
    }

    /** @throws NoSuchFileException if the ended job is deleted meanwhile */
    Job retry(Job ended, Submission changes, JobOptions options) throws IOException {
        String retry = "retry " + ended.id();
        return once(changes.parts().owner(), options,
                () -> changes.parts().all().isEmpty() ? retry : Sha256.of(retry + changes.fingerprint()),
                () -> changed(ended, changes, options));
    }

    void requireRoom(String owner, long bytes) {
        admission.requireRoom(owner, bytes);
    }

    /** A repeated request gets the first one's job, even if what it refers to has gone since. */
    private Job once(String owner, JobOptions options, IOSupplier<String> fingerprint, IOSupplier<Recipe> recipe)
            throws IOException {
        Idempotency idempotency = null;
        if (options.idempotencyKey() != null) {
            String labels = JsonMapper.shared().writeValueAsString(new TreeMap<>(options.labels()));
            idempotency = new Idempotency(options.idempotencyKey(),
                    options.labels().isEmpty() ? fingerprint.get() : Sha256.of(fingerprint.get() + labels));
        }
        Optional<Job> earlier = earlier(owner, idempotency);
        if (earlier.isPresent()) {
            requireOutput(options, earlier.get().outputs());
            return earlier.get();
        }
        Admission.Rows rows = store(recipe.get(), options);
        if (admission.admit(rows, idempotency)) {
            return rows.job();
        }
        // Of simultaneous requests with one key, the database lets one in; the others answer with its job.
        return earlier(owner, idempotency).orElseThrow(() -> new Problem(HttpStatus.CONFLICT,
                "another request with this `Idempotency-Key` is under way; send this one again"));
    }

    private Admission.Rows store(Recipe recipe, JobOptions options) throws IOException {
        Parts parts = recipe.parts();
        BoundPlan plan = plans.bind(parts);
        List<DeclaredOutput> outputs = references.declare(parts.owner(), plan.plan(), recipe.deliveries());
        requireOutput(options, outputs);
        List<SourceInput> readings = SourceInput.of(plan, parts, Map.of());
        Provenance provenance = Provenance.of(plan, parts, readings.size(), recipe.labels(), recipe.retryOf());
        long bytes = parts.files().stream().mapToLong(Part::size).sum();

        String id = admission.store(parts.owner(), parts.all(), JobRepository.bytesOf(outputs, provenance),
                recipe.fillFolder());
        Job job = new Job(id, parts.owner(), plan.plan().name(), JobStatus.QUEUED,
                Instant.now().truncatedTo(ChronoUnit.MICROS), null, null, null, outputs, provenance,
                JobResult.notStarted(bytes));
        return new Admission.Rows(job, parts.all(), readings);
    }

    /** The uploads that are reused are copied, so that the ended job's other uploads go when it does. */
    private Recipe changed(Job ended, Submission changes, JobOptions options) throws IOException {
        String owner = changes.parts().owner();
        Parts old = new Parts(ended.owner(), files.inputs(ended.id()), opener.ofJob(ended));
        if (old.all().isEmpty()) {
            throw new NoSuchFileException(ended.id());
        }
        Parts withPipeline = changes.parts().named(Part.PIPELINE).isPresent() ? changes.parts() : old;
        References.Resolved sent = references.resolve(changes, () -> withPipeline.text(withPipeline.pipeline()));

        List<Part> parts = new ArrayList<>();
        Map<Part, Part> originals = new HashMap<>();
        Map<String, String> copies = new HashMap<>();
        for (Part part : reused(ended, old.all(), sent.parts().all())) {
            references.checkReused(owner, part);
            Part reused = part;
            if (part.location() instanceof Part.Uploaded(String stored)) {
                String copy = Integer.toString(changes.parts().all().size() + copies.size());
                copies.put(stored, copy);
                reused = part.at(new Part.Uploaded(copy));
                originals.put(reused, part);
            }
            parts.add(reused);
        }
        parts.addAll(sent.parts().all());
        Parts merged = new Parts(owner, parts, part -> originals.containsKey(part)
                ? old.opener().open(originals.get(part))
                : sent.parts().opener().open(part));
        if (merged.files().size() > limits.files()) {
            String what = "with those that are reused, there are more than %d files".formatted(limits.files());
            throw Problem.overLimit(HttpStatus.CONTENT_TOO_LARGE, what, "files");
        }
        return new Recipe(merged, sent.deliveries().orElse(ended.deliveries()),
                Labels.merge(ended.provenance().labels(), options.labels()), ended.id(), folder -> {
                    changes.moveTo(store, folder);
                    store.copy(ended.id(), folder, copies);
                });
    }

    /**
     * A part that is sent replaces the old ones of its name, and what its source used to pick from {@code files}. New
     * versions of some of the {@code files} replace only those; any other name among them replaces all.
     */
    private List<Part> reused(Job ended, List<Part> old, List<Part> sent) {
        Set<String> replaced = sent.stream().map(Part::name).collect(Collectors.toCollection(HashSet::new));
        Set<String> newVersions = namesOfFiles(sent);
        if (namesOfFiles(old).containsAll(newVersions)) {
            replaced.remove(Part.FILES);
        }
        Set<Integer> superseded = files.readOnlyBy(ended.id(), replaced);
        return IntStream.range(0, old.size())
                .filter(place -> !superseded.contains(place))
                .mapToObj(old::get)
                .filter(part -> !replaced.contains(part.name()))
                .filter(part -> !(part.name().equals(Part.FILES) && newVersions.contains(part.fileName())))
                .toList();
    }

    private static Set<String> namesOfFiles(List<Part> parts) {
        return parts.stream()
                .filter(part -> part.name().equals(Part.FILES))
                .map(Part::fileName)
                .collect(Collectors.toSet());
    }

    private Optional<Job> earlier(String owner, @Nullable Idempotency idempotency) {
        if (idempotency == null) {
            return Optional.empty();
        }
        return jobs.findByKey(owner, idempotency.key()).map(found -> {
            if (!found.fingerprint().equals(idempotency.fingerprint())) {
                throw new Problem(HttpStatus.CONFLICT, ("this `Idempotency-Key` made job `%s`, from other content;"
                        + " use a new key for a new job").formatted(found.job().id()));
            }
            return found.job();
        });
    }

    private static void requireOutput(JobOptions options, List<DeclaredOutput> outputs) {
        if (options.output() != null) {
            DeclaredOutput.named(options.output(), outputs);
        }
    }
}
