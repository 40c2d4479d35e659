package dev.clinker.engine.cluster;

import dev.clinker.engine.flow.JobWarnings;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport.NodeCounts;
import dev.clinker.engine.source.SourceOperator;
import dev.clinker.format.SplittableReader;
import dev.clinker.plan.stage.Inlet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a task tells the server. It may quote the user's data.
 *
 * @param summaries by node, its encoded {@link Operator#summary}
 * @param variables as in {@link Wiring}; null unless it has changed them
 * @param rejects the name of their part, if there are any
 * @param readings one for each {@link Work.Read} and {@link Work.Count} that it has finished
 * @param extents one for each {@link Work.Scan}
 */
record TaskReport(
        List<NodeCounts> counts,
        Map<String, byte[]> summaries,
        JobWarnings.Summary warnings,
        byte @Nullable [] variables,
        List<Sent> sent,
        @Nullable String rejects,
        List<SourceOperator.Reading> readings,
        List<SplittableReader.Extent> extents,
        long shuffledBytes,
        @Nullable Failure failure) {

    /**
     * What it has kept for one inlet, or sent to the server.
     *
     * @param part null if it is kept
     */
    record Sent(Inlet inlet, long bytes, @Nullable String part, List<SortRanges.Sample> samples) {}

    /** With the phase and place of its record, by which the first of several is chosen. */
    record Failure(JobError error, int phase, long place) {}
}
