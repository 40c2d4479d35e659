package dev.clinker.engine.check;

import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.job.CheckResult;
import dev.clinker.engine.job.JobError;
import dev.clinker.plan.CompiledPlan;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;

/** The results of all the checks of a job. The job's thread adds, and any thread reads. */
public final class CheckResults {
    /** By the number of the node. */
    private final Map<Integer, List<CheckResult>> byNode = new ConcurrentSkipListMap<>();

    public List<CheckResult> list() {
        return byNode.values().stream().flatMap(List::stream).toList();
    }

    /** A broken rule fails the job only when the last check has been judged, so that all of them can be named. */
    void add(NodeScope check, List<CheckResult> results) {
        CompiledPlan plan = check.job().plan();
        byNode.put(check.number(), List.copyOf(results));
        if (byNode.size() < plan.checks().size()) {
            return;
        }
        List<CheckResult> broken = list().stream().filter(CheckResult::failsJob).toList();
        if (!broken.isEmpty()) {
            String node = broken.getFirst().node();
            String details = broken.stream()
                    .map(rule -> "the rule `%s`%s is broken: %s".formatted(rule.name(),
                            rule.node().equals(node) ? "" : " of `" + rule.node() + "`", rule.message()))
                    .collect(Collectors.joining("; "));
            throw new JobFailure(JobError.CHECK_FAILED, details).in(plan.node(node));
        }
    }
}
