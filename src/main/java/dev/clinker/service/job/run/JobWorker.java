package dev.clinker.service.job.run;

import dev.clinker.engine.Engine;
import dev.clinker.engine.Execution;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.job.JobContext;
import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport;
import dev.clinker.plan.bind.BoundPlan;
import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.JobFiles;
import dev.clinker.service.job.store.JobRepository;
import dev.clinker.service.job.store.JobTransitions;
import dev.clinker.service.job.store.Provenance;
import dev.clinker.service.job.store.SourceInput;
import dev.clinker.service.plan.PlanRefused;
import dev.clinker.service.plan.PlanService;
import dev.clinker.service.reference.PartOpener;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.storage.Workspace;
import dev.clinker.service.upload.Part;
import dev.clinker.service.upload.Parts;
import dev.clinker.service.web.Problem;
import dev.clinker.service.web.Redacted;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;

/**
 * Runs one attempt at a job: compiles the stored pipeline, runs it and publishes the result. What it throws, such as
 * a failure of the database, leaves the job to the next attempt.
 */
@Component
class JobWorker {
    private static final Logger LOG = LoggerFactory.getLogger(JobWorker.class);
    private static final int MAX_ATTEMPTS = 3;
    private static final String INTERRUPTED = "interrupted";
    private static final String PLAN_REFUSED = "plan_refused";

    private final JobRepository jobs;
    private final JobFiles jobFiles;
    private final Publisher publisher;
    private final PlanService plans;
    private final Engine engine;
    private final ClusterRuns cluster;
    private final PartOpener opener;
    private final Workspace workspace;
    private final RunningAttempts running;
    private final JobSignals signals;
    private final Limits limits;

    JobWorker(JobRepository jobs, JobFiles jobFiles, Publisher publisher, PlanService plans, Engine engine,
            ClusterRuns cluster, PartOpener opener, Workspace workspace, RunningAttempts running, JobSignals signals,
            Limits limits) {
        this.jobs = jobs;
        this.jobFiles = jobFiles;
        this.publisher = publisher;
        this.plans = plans;
        this.engine = engine;
        this.cluster = cluster;
        this.opener = opener;
        this.workspace = workspace;
        this.running = running;
        this.signals = signals;
        this.limits = limits;
    }

    void work(JobTransitions.Claim claim) {
        MDC.put("job", claim.jobId());
        try {
            Job job = jobs.find(claim.jobId()).orElse(null);
            if (job == null || !claim.attemptId().equals(job.attemptId())) {
                return;
            }
            if (claim.number() <= MAX_ATTEMPTS) {
                attempt(job);
            } else {
                publisher.publishFailure(job, job.result(), JobError.of(INTERRUPTED, "the server, or the cluster's"
                        + " driver, stopped during each of this job's " + MAX_ATTEMPTS + " attempts; retry it, and tell"
                        + " the operator if it happens again"));
            }
        } finally {
            MDC.remove("job");
        }
    }

    private void attempt(Job job) {
        List<Part> uploads = jobFiles.inputs(job.id());
        if (uploads.isEmpty()) {
            return;
        }
        try (Workspace.Directory results = workspace.borrow(); Workspace.Directory scratch = workspace.borrow()) {
            Parts parts = new Parts(job.owner(), uploads, opener.ofJob(job));
            BoundPlan plan = plans.bind(parts);
            AttemptFiles files = new AttemptFiles(results.path(), () -> signals.signal(job.id()));
            run(job, parts, plan, files, scratch);
        } catch (PlanRefused refused) {
            refuse(job, refused.summary());
        } catch (Problem refused) {
            refuse(job, refused.detail());
        } catch (JobFailure failure) {
            publisher.publishFailure(job, job.result(), failure.toError());
        } catch (IOException failure) {
            publisher.publishStorageFailure(job, job.result(), failure);
        } catch (DataAccessException | TransactionException | ClusterRuns.DriverLost leftToNextAttempt) {
            throw leftToNextAttempt;
        } catch (RuntimeException | LinkageError | StackOverflowError fault) {
            LOG.error("Cannot run the job", Redacted.of(fault));
            publisher.publishFailure(job, job.result(), JobError.of(JobError.INTERNAL_ERROR,
                    "the server failed, through no fault of the job; ask the operator to look at the log"));
        }
    }

    private void run(Job job, Parts parts, BoundPlan plan, AttemptFiles files, Workspace.Directory scratch)
            throws IOException {
        Map<String, List<Long>> records = new HashMap<>();
        try (OutputStream rejects = files.createRejects()) {
            Execution execution = engine.prepare(plan, new JobContext(job.id(), Objects.requireNonNull(job.startedAt()),
                    limits.forEngine(), scratch.path(), files, rejects,
                    (source, count) -> records.computeIfAbsent(source, any -> new ArrayList<>()).add(count)));
            Attempt attempt = new Attempt(job.id(), job.resultsFolder(), execution, files);
            running.add(attempt);
            try {
                JobReport report = cluster.run(execution, job, parts, scratch.path());
                // Not every system can move a directory in which a file is open.
                rejects.close();
                conclude(job, report, files, trace(job, plan, parts, records));
            } finally {
                running.remove(attempt);
            }
        }
    }

    private void conclude(Job job, JobReport report, AttemptFiles files, Publisher.Trace trace) {
        if (report.state() == JobReport.State.CANCELLED) {
            // The job is still ours only if it was this server's shutdown that stopped it.
            publisher.handBack(job);
        } else {
            publisher.publish(job, report, files, trace);
        }
    }

    /** Made anew, since this server may be of a later version than the one that accepted the job. */
    private static Publisher.Trace trace(Job job, BoundPlan plan, Parts parts, Map<String, List<Long>> records) {
        List<SourceInput> readings = SourceInput.of(plan, parts, records);
        Provenance accepted = job.provenance();
        return new Publisher.Trace(Provenance.of(plan, parts, readings.size(), accepted.labels(), accepted.retryOf()),
                readings);
    }

    private void refuse(Job job, String reason) {
        publisher.publishFailure(job, job.result(), JobError.of(PLAN_REFUSED,
                "the server's version or settings have changed since it accepted this job: " + reason));
    }
}
