package dev.clinker.engine.build;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.format.MessageWriter.Start;
import dev.clinker.format.Warnings;
import dev.clinker.plan.graph.Building;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.spill.Spool;
import java.io.IOException;

/**
 * Builds each message to nowhere on its way to a gated output. One that fails thus takes its rows' groups with it,
 * before any output has begun.
 */
public final class TrialBuild implements Operator {
    private final Operator gate;
    private final OutputNode node;
    private final Building building;
    private final NodeScope scope;
    private final Messages messages;
    private final MessageAssembler assembler;
    private final Spool sound;

    public TrialBuild(Operator gate, OutputNode node, Building building, NodeScope scope) {
        this.gate = gate;
        this.node = node;
        this.building = building;
        this.scope = scope;
        this.messages = new Messages(node, building, scope);
        this.assembler = new MessageAssembler(building, Messages.writer(building, scope, Warnings.NONE), scope, 0);
        this.sound = scope.spill().newSpool();
    }

    @Override
    public Receiver receiver(int input, Step step) {
        return messages.receiver(step);
    }

    @Override
    public void inputComplete(int input, Feeder feeder) throws IOException {
        try (sound) {
            messages.deliver(this::tryOut, assembler, feeder);
            feeder.feed(sound.chunks(), step -> gate.receiver(input, step));
        }
        gate.inputComplete(input, feeder);
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        gate.drain(feeder);
    }

    /** Each message is tried as the first of a file: what depends on those before it can only be known later. */
    private void tryOut(BlockRows rows, Start start) {
        assembler.assemble(rows, Start.FILE);
        MessageFiles.pathOf(rows.first(), node, building, scope);
        int width = scope.incoming(0).size();
        rows.forEach(row -> sound.add(row.cutTo(width)));
    }
}
