package dev.clinker.service.job;

import dev.clinker.diagnostic.Suggestions;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.service.job.store.DeclaredOutput;
import dev.clinker.service.job.store.Idempotency;
import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.JobRepository;
import dev.clinker.service.job.store.JobResult;
import dev.clinker.service.job.store.JobStatus;
import dev.clinker.service.plan.PlanService;
import dev.clinker.service.storage.FileStore;
import dev.clinker.service.upload.Part;
import dev.clinker.service.upload.Submission;
import dev.clinker.service.web.Problem;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Makes jobs: checks a request, stores its files, and only then queues it. */
@Component
class JobIntake {
    private final PlanService plans;
    private final JobRepository jobs;
    private final Admission admission;
    private final FileStore store;

    JobIntake(PlanService plans, JobRepository jobs, Admission admission, FileStore store) {
        this.plans = plans;
        this.jobs = jobs;
        this.admission = admission;
        this.store = store;
    }

    Job submit(String owner, Submission submission, @Nullable String key, @Nullable String output) throws IOException {
        CompiledPlan plan = plans.bind(submission.parts()).plan();
        List<DeclaredOutput> outputs = plan.downloads().stream().map(DeclaredOutput::of).toList();
        if (output != null) {
            requireOutput(output, outputs);
        }
        Idempotency idempotency = key == null ? null : new Idempotency(key, submission.fingerprint());
        Optional<Job> earlier = earlier(owner, idempotency);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        List<Part> uploads = submission.parts().all();
        String id = admission.store(owner, uploads, folder -> submission.moveTo(store, folder));
        long bytes = submission.parts().files().stream().mapToLong(Part::size).sum();
        return enqueue(queued(id, owner, plan.name(), outputs, bytes), uploads, idempotency);
    }

    Job retry(String owner, Job ended, List<Part> uploads, @Nullable String key) throws IOException {
        Idempotency idempotency = key == null ? null : new Idempotency(key, "retry " + ended.id());
        Optional<Job> earlier = earlier(owner, idempotency);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        String id = admission.store(owner, uploads, folder -> copyUploads(ended, folder));
        Job job = queued(id, owner, ended.pipeline(), ended.outputs(), ended.result().bytesTotal());
        return enqueue(job, uploads, idempotency);
    }

    void requireRoom(String owner, long bytes) {
        admission.requireRoom(owner, bytes);
    }

    /** A job's row goes before its files, so if it is still there afterwards, the copy is whole. */
    private void copyUploads(Job from, String folder) throws IOException {
        store.copy(from.id(), folder);
        if (jobs.find(from.id()).isEmpty()) {
            throw new NoSuchFileException(from.id());
        }
    }

    /** Of simultaneous requests with one key, the database lets one in; the others answer with its job. */
    private Job enqueue(Job job, List<Part> uploads, @Nullable Idempotency idempotency) {
        if (admission.admit(job, uploads, idempotency)) {
            return job;
        }
        return earlier(job.owner(), idempotency).orElseThrow(() -> new Problem(HttpStatus.CONFLICT,
                "another request with this `Idempotency-Key` is under way; send this one again"));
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

    private static Job queued(String id, String owner, String pipeline, List<DeclaredOutput> outputs, long bytes) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
        return new Job(id, owner, pipeline, JobStatus.QUEUED, now, null, null, null, outputs,
                JobResult.notStarted(bytes));
    }

    private static void requireOutput(String name, List<DeclaredOutput> outputs) {
        List<String> names = outputs.stream().map(DeclaredOutput::name).toList();
        if (!names.contains(name)) {
            String help = Suggestions.didYouMean(name, names).orElse("it has " + Suggestions.list(names));
            throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT,
                    "the pipeline has no output `%s`; %s".formatted(name, help));
        }
    }
}
