package dev.clinker.conformance;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.clinker.plan.graph.CombineNode;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/**
 * Plays every case as a job would run it; with tiny chunks and spilling forced; and as a cluster would, in splits of a
 * few bytes. Neither may change anything. {@code -Dcases=GLOB} picks other files, such as {@code
 * src/test/resources/cases/ops-*.toml}.
 */
class ConformanceTest {
    private static final int MOST_SPLITS = 200;

    @TestFactory
    List<DynamicNode> cases() throws IOException {
        return Case.files().stream()
                .<DynamicNode>map(file -> dynamicContainer(file.getFileName().toString(),
                        Case.allIn(file).stream().map(one -> dynamicTest(one.name(), () -> play(one)))))
                .toList();
    }

    private static void play(Case one) {
        Expectations expectations = new Expectations(one);
        if (!one.runsAJob()) {
            expectations.checkRefusal(Job.of(one.pipeline()).compile().diagnostics());
            return;
        }
        Outcome roomy = one.job().run();
        expectations.checkJob(roomy);

        one.job().memory(Job.TINY_MEMORY).run().endsAs(roomy, "with tiny memory");
        one.job().runOnCluster(MOST_SPLITS, 0).endsAs(roomy, "on a cluster");
        if (one.job().plan().nodes().stream().anyMatch(CombineNode.class::isInstance)) {
            one.job().runOnCluster(MOST_SPLITS, Long.MAX_VALUE).endsAs(roomy, "on a cluster that broadcasts");
        }
    }
}
