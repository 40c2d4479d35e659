package dev.clinker.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.stage.Placement;
import dev.clinker.testing.Outcome;
import dev.clinker.testing.RealCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Plays cases on a real Spark cluster, where each must end as it does on one machine: enough of them to have every kind
 * of node, in each way that it is shared out, and every format in and out. {@code -Dspark.cases=all} plays them all.
 */
class SparkCasesIT {
    private static final int MOST_SPLITS = 3;

    private static RealCluster spark;

    @BeforeAll
    static void startDriver(@TempDir Path directory) throws IOException {
        spark = new RealCluster(RealCluster.ofTests(), directory, Map.of("executor.memory", "1g",
                "executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                "driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"));
    }

    @AfterAll
    static void stopDriver() {
        if (spark != null) {
            spark.close();
        }
    }

    @TestFactory
    List<DynamicTest> cases() throws IOException {
        boolean playsAll = "all".equals(System.getProperty("spark.cases"));
        Set<String> covered = new HashSet<>();
        List<DynamicTest> chosen = new ArrayList<>();
        for (Case one : Case.files().stream().flatMap(file -> Case.allIn(file).stream()).toList()) {
            if (one.runsAJob() && (covered.addAll(featuresOf(one)) || playsAll)) {
                chosen.add(dynamicTest(one.name(), () -> play(one)));
            }
        }
        assertThat(covered).as("what the cases cover").containsAll(
                Stream.of("csv", "json", "xml", "fixed_width", "xlsx", "parquet", "hl7", "x12", "edifact", "swift")
                        .flatMap(format -> Stream.of("reads " + format, "writes " + format))
                        .toList());
        return chosen;
    }

    private static void play(Case one) {
        Outcome local = one.job().run();
        one.job().runOn(spark, MOST_SPLITS, 0).endsAs(local, "on Spark");
        if (one.job().plan().nodes().stream().anyMatch(CombineNode.class::isInstance)) {
            one.job().runOn(spark, MOST_SPLITS, Long.MAX_VALUE).endsAs(local, "on Spark, with a broadcast");
        }
    }

    private static List<String> featuresOf(Case one) {
        CompiledPlan plan = one.job().plan();
        if (Placement.whyLocal(plan.sources()).isPresent()) {
            return List.of();
        }
        if (!one.error().isEmpty()) {
            return List.of("fails");
        }
        List<String> features = new ArrayList<>(List.of(plan.settings().errorHandling().strategy().name()));
        plan.nodes().forEach(node -> features.add(node.type() + ": " + Placement.of(node).reason()));
        plan.sources().forEach(source -> features.add("reads " + source.format()));
        plan.outputs().forEach(output -> features.add("writes " + output.format()));
        return features;
    }
}
