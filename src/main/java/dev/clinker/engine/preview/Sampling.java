package dev.clinker.engine.preview;

import dev.clinker.batch.Batch;
import dev.clinker.engine.flow.Probe;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.job.JobReport;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;

/** Watches one run. Each table has an equal share of the bytes, as do the rejects, so none can crowd out another. */
public final class Sampling implements Probe {
    private final int rows;
    private final Set<String> neededWhole;
    private final Map<String, Sample> samples = new LinkedHashMap<>();
    private final FirstLines rejects;

    /** @throws LimitExceeded if the columns alone would take more than the size allows */
    public Sampling(CompiledPlan plan, Preview.Size size) {
        Preview.Size share = new Preview.Size(size.rows(), shareOf(size.bytes(), plan));
        this.rows = size.rows();
        this.neededWhole = neededWhole(plan);
        this.rejects = new FirstLines(share.bytes());
        for (PlanNode node : plan.nodes()) {
            tablesOf(node).forEach((name, columns) -> samples.put(name, new Sample(name, columns, share)));
        }
    }

    /** For the run's log of rejects. */
    public OutputStream rejects() {
        return rejects;
    }

    public Preview result(JobReport report) {
        return new Preview(report, samples.values().stream().map(Sample::table).toList(), rejects.lines());
    }

    @Override
    public OptionalLong recordsToRead(SourceNode source) {
        return neededWhole.contains(source.name()) ? OptionalLong.empty() : OptionalLong.of(rows);
    }

    /** A node with no port of its own name, such as a route, shows the rows of all its ports together. */
    @Override
    public Receiver watching(PlanNode node, int port, Step step) {
        List<Sample> watchers = node.ports().contains("")
                ? List.of(sample(node.reference(port)))
                : List.of(sample(node.name()), sample(node.reference(port)));
        return row -> {
            for (Sample sample : watchers) {
                if (sample.wantsMore()) {
                    step.inOrder(() -> sample.add(node.schema(port), row), Batch.sizeOf(row));
                }
            }
        };
    }

    @Override
    public void written(OutputNode node, Schema columns, Row row) {
        sample(node.name()).add(columns, row);
    }

    private Sample sample(String name) {
        return Objects.requireNonNull(samples.get(name));
    }

    private static Map<String, Schema> tablesOf(PlanNode node) {
        Map<String, Schema> tables = new LinkedHashMap<>(Map.of(node.name(), node.schema()));
        IntStream.range(0, node.ports().size()).forEach(port -> tables.put(node.reference(port), node.schema(port)));
        return tables;
    }

    private static long shareOf(long bytes, CompiledPlan plan) {
        long left = bytes;
        long shares = 1;
        for (PlanNode node : plan.nodes()) {
            for (Schema columns : tablesOf(node).values()) {
                left -= Sample.bytesOfColumns(columns);
                shares++;
            }
        }
        if (left < 0) {
            throw new LimitExceeded("the columns of all the nodes take more than %s bytes to list".formatted(bytes),
                    "preview.size");
        }
        return left / shares;
    }

    /** A part of what is looked up would make matches into misses, and a part of what is checked would break rules. */
    private static boolean needsWhole(PlanNode node, int input) {
        return node instanceof CheckNode || (node instanceof CombineNode join && (input != join.driver()
                || !join.choice().orderBy().isEmpty() || join.portOf(join.steps().getFirst().input()).isPresent()));
    }

    /** The nodes that feed such an input. */
    private static Set<String> neededWhole(CompiledPlan plan) {
        Set<String> whole = new HashSet<>();
        for (PlanNode node : plan.nodes().reversed()) {
            for (int input = 0; input < node.inputs().size(); input++) {
                if (whole.contains(node.name()) || needsWhole(node, input)) {
                    whole.add(node.inputs().get(input).node());
                }
            }
        }
        return whole;
    }
}
