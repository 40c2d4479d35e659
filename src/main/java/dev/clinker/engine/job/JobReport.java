package dev.clinker.engine.job;

import dev.clinker.format.ControlNumbersUsed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a run has come, or how it ended.
 *
 * @param bytesRead of the uploads, as they were sent
 * @param files the files that are complete, in the order of their nodes
 * @param checks the rules that have been judged, in the order of their nodes
 * @param warnings the plan's, then the run's
 * @param error why it failed, if it did
 * @param cluster null if it runs on one machine
 */
public record JobReport(
        State state,
        long bytesRead,
        long bytesTotal,
        Records records,
        List<NodeCounts> nodes,
        List<WrittenFile> files,
        List<CheckResult> checks,
        List<JobWarning> warnings,
        @Nullable JobError error,
        @Nullable ClusterUse cluster) {

    /** Only {@code RUNNING} is not final. */
    public enum State {
        RUNNING,
        SUCCEEDED,
        FAILED,
        CANCELLED
    }

    /** Read by all sources, written by all outputs, and rejected anywhere. */
    public record Records(long read, long written, long rejected) {}

    /** Each record that came {@code in} was passed on or used, {@code dropped} or {@code rejected}. */
    public record NodeCounts(String name, long in, long out, long dropped, long rejected, long spilledBytes) {}

    /**
     * What a job has had a cluster do.
     *
     * @param tasks those that have finished
     * @param serverMillis how long the server has worked on the job itself, mostly to join and write its files
     * @param fallbacks the nodes whose rows one task, or the server, has had to take alone
     */
    public record ClusterUse(long tasks, long shuffledBytes, long serverMillis, List<Fallback> fallbacks) {
        public record Fallback(String node, String reason) {}
    }

    /** A file, how many records it holds, and its control numbers if the output numbered any envelopes. */
    public record WrittenFile(OutputFile file, long records, @Nullable ControlNumbersUsed control) {}
}
