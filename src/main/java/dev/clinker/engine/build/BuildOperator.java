package dev.clinker.engine.build;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Probe;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.output.Downloads;
import dev.clinker.engine.source.Uploads;
import dev.clinker.format.MessageWriter;
import dev.clinker.format.MessageWriter.Start;
import dev.clinker.plan.graph.Building;
import dev.clinker.plan.graph.OutputNode;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes an output that has {@code set}, once it has all its rows. */
public final class BuildOperator implements Operator {
    /** No preview shows more rows than this. */
    private static final int MOST_ROWS_SHOWN = 10_000;

    private final OutputNode node;
    private final Building building;
    private final NodeScope scope;
    private final Uploads uploads;
    private final Messages messages;
    private final MessageAssembler assembler;
    private final MessageFiles files;
    private final @Nullable Probe probe;
    private long written;

    public BuildOperator(OutputNode node, Building building, NodeScope scope, Uploads uploads, Downloads downloads) {
        MessageWriter writer = Messages.writer(building, scope, scope.warningsAbout(node.path().text()));
        this.node = node;
        this.building = building;
        this.scope = scope;
        this.uploads = uploads;
        this.probe = scope.job().probe().orElse(null);
        this.messages = new Messages(node, building, scope);
        this.assembler = new MessageAssembler(building, writer, scope, probe == null ? 0 : MOST_ROWS_SHOWN);
        this.files = new MessageFiles(node, building, scope, downloads, writer);
    }

    @Override
    public Receiver receiver(int input, Step step) {
        return messages.receiver(step);
    }

    @Override
    public void inputComplete(int input, Feeder feeder) throws IOException {
        messages.deliver(this::write, assembler, feeder);
        files.finish(uploads);
        scope.tally().add(0, written, 0, 0);
    }

    private void write(BlockRows rows, Start start) throws IOException {
        Start actual = files.splitsBefore(rows.first()) ? Start.FILE : start;
        MessageWriter.Body body = assembler.assemble(rows, actual);
        if (start == Start.FILE) {
            files.turnTo(MessageFiles.pathOf(rows.first(), node, building, scope));
        }
        files.write(rows, body, actual == Start.FILE);
        written += rows.count();
        if (probe != null) {
            assembler.shown().forEach(row -> probe.written(node, node.schema(), row));
        }
    }
}
