package dev.clinker.engine.preview;

import dev.clinker.batch.Batch;
import dev.clinker.engine.flow.Probe;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.job.JobReport;
import dev.clinker.engine.job.OutputFile;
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

/**
 * Watches one run. Each table, each output's file and the rejects have an equal share of the bytes, so none can crowd
 * out another.
 */
public final class Sampling implements Probe {
    private static final int MOST_BYTES_OF_A_FILE = 16 * 1024;

    private final int rows;
    private final long bytesOfFile;
    private final Map<String, FirstFile> files = new LinkedHashMap<>();
    private final Set<String> neededWhole;
    private final Map<String, Sample> samples = new LinkedHashMap<>();
    private final FirstBytes rejects;

    private record FirstFile(OutputFile file, FirstBytes start) {
        Preview.Written written() {
            return new Preview.Written(file.name(), file.path(), start.text(), start.isCut());
        }
    }

    /** @throws LimitExceeded if the columns alone would take more than the size allows */
    public Sampling(CompiledPlan plan, Preview.Size size) {
        Preview.Size share = new Preview.Size(size.rows(), shareOf(size.bytes(), plan));
        this.rows = size.rows();
        this.bytesOfFile = Math.min(share.bytes(), MOST_BYTES_OF_A_FILE);
        this.neededWhole = neededWhole(plan);
        this.rejects = new FirstBytes(share.bytes());
        for (PlanNode node : plan.nodes()) {
            tablesOf(node).forEach((name, columns) -> samples.put(name, new Sample(name, columns, share)));
        }
    }

    /** For the run's log of rejects. */
    public OutputStream rejects() {
        return rejects;
    }

    /** For the run's files. Those of rejects, and the later ones of a split output, go nowhere. */
    public OutputStream create(OutputFile file) {
        if (!samples.containsKey(file.name()) || files.containsKey(file.name())) {
            return OutputStream.nullOutputStream();
        }
        FirstBytes start = new FirstBytes(bytesOfFile);
        files.put(file.name(), new FirstFile(file, start));
        return start;
    }

    public Preview result(JobReport report) {
        return new Preview(report, samples.values().stream().map(Sample::table).toList(),
                files.values().stream().map(FirstFile::written).toList(), rejects.lines());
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
        long shares = 1L + plan.outputs().size();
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
