package dev.clinker.service.job.store;

import dev.clinker.engine.job.CheckResult;
import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport;
import dev.clinker.engine.job.JobReport.NodeCounts;
import dev.clinker.engine.job.JobReport.Records;
import dev.clinker.engine.job.JobWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a job has done so far. It is stored as JSON in the job's row, so a new component must bear being absent, and
 * texts that may quote data of any length are cut short.
 *
 * @param outputCount how many files {@link JobFiles} has for the job; 0 unless it succeeded
 * @param rejectBytes the size of the file {@link #REJECTS} in the results' folder; 0 if there is none
 * @param cluster null unless it has run on one
 */
public record JobResult(
        long bytesRead,
        long bytesTotal,
        Records records,
        List<NodeCounts> nodes,
        List<CheckResult> checks,
        List<JobWarning> warnings,
        @Nullable JobError error,
        int outputCount,
        long rejectBytes,
        JobReport.@Nullable ClusterUse cluster) {

    public static final String REJECTS = "rejects";

    private static final int LONGEST_TEXT = 4000;
    private static final int CHARACTERS_OF_WARNINGS = 200_000;

    public JobResult {
        checks = Objects.requireNonNullElse(checks, List.of());
        warnings = shortened(warnings);
        error = error == null ? null : shortened(error);
    }

    public static JobResult notStarted(long bytesTotal) {
        return new JobResult(0, bytesTotal, new Records(0, 0, 0), List.of(), List.of(), List.of(), null, 0, 0, null);
    }

    /** The counts of a run, with no files. */
    public static JobResult of(JobReport report) {
        return new JobResult(report.bytesRead(), report.bytesTotal(), report.records(), report.nodes(),
                report.checks(), report.warnings(), report.error(), 0, 0, report.cluster());
    }

    public JobResult withFiles(int outputs, long bytesOfRejects) {
        return new JobResult(bytesRead, bytesTotal, records, nodes, checks, warnings, error, outputs, bytesOfRejects,
                cluster);
    }

    /** It comes first, where no shortening loses it. */
    public JobResult withWarning(String message) {
        List<JobWarning> all = new ArrayList<>(warnings);
        all.addFirst(new JobWarning(message, null, null));
        return new JobResult(bytesRead, bytesTotal, records, nodes, checks, all, error, outputCount, rejectBytes,
                cluster);
    }

    public JobResult withoutError() {
        return new JobResult(bytesRead, bytesTotal, records, nodes, checks, warnings, null, outputCount, rejectBytes,
                cluster);
    }

    /** The same counts, with no files. */
    public JobResult failedWith(JobError cause) {
        return new JobResult(bytesRead, bytesTotal, records, nodes, checks, warnings, cause, 0, 0, cluster);
    }

    /** The last warning is always kept, so a list that has been shortened stays as it is. */
    private static List<JobWarning> shortened(List<JobWarning> warnings) {
        List<JobWarning> kept = new ArrayList<>();
        int characters = 0;
        for (JobWarning warning : warnings) {
            String message = shortened(warning.message());
            characters += message.length();
            int left = warnings.size() - kept.size();
            if (characters > CHARACTERS_OF_WARNINGS && left > 1) {
                kept.add(new JobWarning(left + " more warnings are left out", null, null));
                break;
            }
            kept.add(new JobWarning(message, warning.node(), warning.file()));
        }
        return List.copyOf(kept);
    }

    private static JobError shortened(JobError error) {
        return new JobError(error.code(), shortened(error.message()), error.node(), error.file(), error.row(),
                error.line(), error.field() == null ? null : shortened(error.field()),
                error.value() == null ? null : shortened(error.value()), error.span());
    }

    /** A message has its place at the start and its advice at the end. */
    private static String shortened(String text) {
        return StringUtils.abbreviateMiddle(text, "…", LONGEST_TEXT);
    }
}
