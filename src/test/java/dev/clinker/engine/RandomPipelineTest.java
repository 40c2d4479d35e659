package dev.clinker.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport.NodeCounts;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.Port;
import dev.clinker.plan.graph.ReshapeNode;
import dev.clinker.plan.graph.RouteNode;
import dev.clinker.plan.graph.TransformNode;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds of every pipeline that compiles. Try more of them with {@code -Dpipelines=2000}. */
class RandomPipelineTest {

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("pipelines", 30));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void endsAlikeInAnyMemoryAndAccountsForEveryRecord(long seed) {
        RandomPipeline pipeline = new RandomPipeline(seed);
        try {
            check(pipeline.job(), Job.TINY_MEMORY << (seed % 3 * 2));
        } catch (AssertionError failure) {
            throw new AssertionError(failure.getMessage() + "\nin\n" + pipeline, failure);
        }
    }

    private static void check(Job job, long little) {
        Outcome outcome = job.run();
        JobError error = outcome.report().error();
        if (error != null) {
            // Which of several failures comes first may depend on the memory.
            assertThat(List.of(error, job.runOnCluster(9, 0).error(), job.memory(little).run().error()))
                    .extracting(JobError::code)
                    .isSubsetOf("type_coercion_failure", "aggregate_finalize", "combine_output_row",
                            "mutation_conflict");
            return;
        }
        job.runOnCluster(9, little).endsAs(outcome, "on a cluster");
        job.memory(little).run().isSameResultAs(outcome);
        job.runOnCluster(4, 0).endsAs(outcome, "on a cluster with little memory");
        CompiledPlan plan = job.plan();
        List<String> rejectedAt = outcome.rejects().stream().map(reject -> reject.get("node").asString()).toList();
        for (PlanNode node : plan.nodes()) {
            NodeCounts counts = outcome.counts(node.name());
            assertThat(rejectedAt).as("rejects of %s", counts).filteredOn(node.name()::equals)
                    .hasSize((int) counts.rejected());
            checkWhatCameIn(node, plan, outcome);
            checkWhatLeft(node, outcome);
        }
    }

    private static void checkWhatCameIn(PlanNode node, CompiledPlan plan, Outcome outcome) {
        List<String> above = node.inputs().stream().map(Port::node).toList();
        if (!above.isEmpty() && above.stream().allMatch(name -> plan.node(name).ports().size() == 1)) {
            assertThat(outcome.counts(node.name()).in()).as("records into %s", node.name())
                    .isEqualTo(above.stream().mapToLong(name -> outcome.counts(name).out()).sum());
        }
    }

    private static void checkWhatLeft(PlanNode node, Outcome outcome) {
        NodeCounts counts = outcome.counts(node.name());
        long left = counts.out() + counts.dropped() + counts.rejected();
        if (node instanceof OutputNode) {
            assertThat(outcome.report().files().stream().filter(file -> file.file().name().equals(node.name()))
                    .mapToLong(file -> file.records()).sum()).as("written by %s", counts).isEqualTo(counts.out());
        }
        if (multiplies(node)) {
            assertThat(left).as("%s", counts).isGreaterThanOrEqualTo(counts.in());
        } else if (node instanceof CombineNode combine) {
            assertThat(combine.rules().match() == CombineNode.Match.ALL || left <= counts.in()).as("%s", counts)
                    .isTrue();
        } else if (!(node instanceof AggregateNode)) {
            assertThat(left).as("%s", counts).isEqualTo(counts.in());
        }
    }

    private static boolean multiplies(PlanNode node) {
        return node instanceof ReshapeNode
                || (node instanceof RouteNode route && route.inclusive())
                || (node instanceof TransformNode transform && transform.program().fansOut());
    }
}
