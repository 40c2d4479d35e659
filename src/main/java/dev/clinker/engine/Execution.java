package dev.clinker.engine;

import dev.clinker.engine.check.CheckResults;
import dev.clinker.engine.cluster.Cluster;
import dev.clinker.engine.cluster.Coordinator;
import dev.clinker.engine.cluster.TaskRun;
import dev.clinker.engine.correlation.FailedGroups;
import dev.clinker.engine.flow.Control;
import dev.clinker.engine.flow.Faults;
import dev.clinker.engine.flow.InFlightLimit;
import dev.clinker.engine.flow.JobScope;
import dev.clinker.engine.flow.JobWarnings;
import dev.clinker.engine.flow.Network;
import dev.clinker.engine.flow.Probe;
import dev.clinker.engine.flow.Rejects;
import dev.clinker.engine.flow.Scheduler;
import dev.clinker.engine.job.JobContext;
import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport;
import dev.clinker.engine.job.JobReport.NodeCounts;
import dev.clinker.engine.job.JobReport.State;
import dev.clinker.engine.job.JobWarning;
import dev.clinker.engine.output.Downloads;
import dev.clinker.engine.output.OpenFiles;
import dev.clinker.engine.reject.RejectHandler;
import dev.clinker.engine.source.Uploads;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.bind.BoundPlan;
import dev.clinker.plan.graph.Download;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.stage.Placement;
import dev.clinker.spill.DiskBudget;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** One run of one plan. One thread calls {@link #run}; any may {@link #cancel} it or ask for a {@link #report}. */
public final class Execution {
    private final MemoryPool pool;
    private final Control control;
    private final SpillSpace spill;
    private final JobScope job;
    private final Uploads uploads;
    private final Downloads downloads;
    private final Scheduler scheduler;
    private final CheckResults verdicts = new CheckResults();
    private @Nullable Cluster cluster;
    private volatile @Nullable Coordinator coordinator;
    private volatile @Nullable JobReport ended;

    Execution(BoundPlan bound, JobContext context, Optional<Probe> probe, SpillSpace.Workers workers, MemoryPool pool) {
        CompiledPlan plan = bound.plan();
        MemoryGrant memory = MemoryGrant.of(plan.settings().memoryLimit(), context.limits().memory());
        InFlightLimit inFlight = InFlightLimit.within(memory.bytes(), workers.threads());
        MemoryBudget forNodes = new MemoryBudget(Math.max(0, memory.bytes() - inFlight.bytes()),
                memory.bytes() < context.limits().memory(),
                plan.settings().memoryLimit().isPresent() ? () -> 0 : pool::loan);
        DiskBudget disk = new DiskBudget(context.limits().disk(), context.scratch(), context.limits().minFreeDisk());

        this.control = new Control(context.limits().time());
        this.spill = new SpillSpace(context.scratch(), forNodes, disk, control::checkpoint, workers);
        this.pool = pool;
        this.job = new JobScope(bound, context, control, firstWarnings(bound, memory), spill, probe);
        this.uploads = new Uploads(job);
        this.downloads = new Downloads(context, disk, plan.downloads().stream().map(Download::name).toList());
        this.scheduler = new Scheduler(workers.pool(), inFlight, control, forNodes);
    }

    /** Before it runs: has the cluster do its work, unless the plan needs one machine, of which it then warns. */
    public Execution on(Cluster machines) {
        Placement.whyLocal(job.plan().sources()).ifPresentOrElse(
                reason -> job.warnings().add(new JobWarning(
                        "the job runs on one server, and not on the cluster, because " + reason, null, null)),
                () -> cluster = machines);
        return this;
    }

    /** Runs the job on this thread, once. However it ends, the report says so and nothing is thrown. */
    public JobReport run() {
        JobReport last;
        pool.enter(job.context().limits().memory());
        try {
            runStages();
            last = report(State.SUCCEEDED, null);
        } catch (Control.Stopped | CancellationException stopped) {
            last = report(State.CANCELLED, null);
        } catch (IOException | RuntimeException | Error fault) {
            last = report(State.FAILED, explain(fault));
        } finally {
            // Workers may still be on chunks that nobody will commit.
            control.stop();
            pool.leave(job.context().limits().memory());
        }
        ended = last;
        return last;
    }

    /** Makes {@link #run} return soon. */
    public void cancel() {
        control.stop();
    }

    public JobReport report() {
        JobReport last = ended;
        return last == null ? report(State.RUNNING, null) : last;
    }

    /** In place of {@link #run}. The task's parts count against its disk, as a job's outputs do. */
    TaskRun asTask(TaskRun.Given given) {
        Cluster.PartStore charged = new Cluster.PartStore() {
            @Override
            public OutputStream create(String name) throws IOException {
                return downloads.charged(given.parts().create(name));
            }

            @Override
            public InputStream open(String name) throws IOException {
                return given.parts().open(name);
            }
        };
        return new TaskRun(job, spill, rejects -> network(new FailedGroups(job, spill), rejects),
                new TaskRun.Given(given.shared(), given.work(), given.inputs(), charged));
    }

    private Network network(FailedGroups failedGroups, Rejects rejects) {
        return new Network(job, new Operators(uploads, downloads, failedGroups, verdicts)::forNode, rejects, scheduler);
    }

    private void runStages() throws IOException {
        OpenFiles.checkRoom(job.plan().outputs(), job.context().limits().memory());
        FailedGroups failedGroups = new FailedGroups(job, spill);
        try (spill; downloads; RejectHandler rejects = new RejectHandler(job, failedGroups, downloads, spill)) {
            Network network = network(failedGroups, rejects);
            if (cluster == null) {
                network.run();
            } else {
                Coordinator own = new Coordinator(new Coordinator.Server(job, spill, network, uploads, rejects),
                        cluster);
                coordinator = own;
                own.run();
            }
            rejects.finish();
        }
    }

    private static JobError explain(Throwable fault) {
        JobError error = Faults.explain(fault);
        if (ExceptionUtils.hasCause(fault, LinkageError.class)) {
            return error.withMessage(error.message() + "; a compression library fails so if the server's temporary"
                    + " directory is not writable, or is `noexec`");
        }
        return error;
    }

    private JobReport report(State state, @Nullable JobError error) {
        CompiledPlan plan = job.plan();
        JobReport.Records records = new JobReport.Records(
                sum(plan.sources(), NodeCounts::in),
                sum(plan.outputs(), NodeCounts::out),
                sum(plan.nodes(), NodeCounts::rejected));
        Coordinator onCluster = coordinator;
        List<NodeCounts> nodes = job.nodes().stream().map(node -> node.tally().counts()).toList();
        return new JobReport(state, uploads.bytesRead(), uploads.bytesTotal(), records, nodes, offered(state),
                verdicts.list(), job.warnings().list(), error, onCluster == null ? null : onCluster.use());
    }

    /** An acknowledgment must confirm nothing that was not delivered, so only a job that has succeeded offers one. */
    private List<JobReport.WrittenFile> offered(State state) {
        Set<String> withheld = job.plan().outputs().stream()
                .filter(output -> output.acknowledges() && state != State.SUCCEEDED)
                .map(OutputNode::name)
                .collect(Collectors.toSet());
        return downloads.complete().stream().filter(written -> !withheld.contains(written.file().name())).toList();
    }

    private long sum(List<? extends PlanNode> nodes, ToLongFunction<NodeCounts> count) {
        return nodes.stream().map(node -> job.node(node.name()).tally().counts()).mapToLong(count).sum();
    }

    private static JobWarnings firstWarnings(BoundPlan bound, MemoryGrant memory) {
        JobWarnings warnings = new JobWarnings();
        bound.plan().warnings().forEach(found -> warnings.add(new JobWarning(
                found.help() == null ? found.message() : found.message() + "; " + found.help(), found.node(), null)));
        bound.warnings().forEach(found -> warnings.add(new JobWarning(found.message(), found.node(), null)));
        memory.warning().ifPresent(message -> warnings.add(new JobWarning(message, null, null)));
        return warnings;
    }

    /**
     * The memory that a job gets.
     *
     * @param warning why that is not what its pipeline asked for
     */
    private record MemoryGrant(long bytes, Optional<String> warning) {
        private static final long SMALLEST = 1024 * 1024;

        static MemoryGrant of(OptionalLong asked, long cap) {
            long wanted = asked.orElse(cap);
            long granted = Math.min(Math.max(wanted, SMALLEST), cap);
            if (granted == wanted) {
                return new MemoryGrant(granted, Optional.empty());
            }
            String reason = wanted > cap
                    ? "more than the server's `clinker.limits.job-memory`"
                    : "too little to work in";
            return new MemoryGrant(granted, Optional.of(
                    "`memory.limit` is %s bytes, which is %s; the job gets %s bytes".formatted(wanted, reason,
                            granted)));
        }
    }
}
