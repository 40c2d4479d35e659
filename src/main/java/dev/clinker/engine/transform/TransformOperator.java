package dev.clinker.engine.transform;

import dev.clinker.engine.distinct.Distinct;
import dev.clinker.engine.distinct.DistinctEnvironment;
import dev.clinker.engine.distinct.SeenKeys;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Partitioner;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.window.Windows;
import dev.clinker.plan.graph.Grouping;
import dev.clinker.plan.graph.TransformNode;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyHash;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a transform's program on each row: as it comes, or once all have come if it has a window or a distinct. */
public final class TransformOperator implements Operator {
    private final TransformNode node;
    private final NodeScope scope;
    private final Validations validations;
    private final @Nullable Windows windows;
    private final @Nullable Distinct distinct;
    private final SeenKeys seenKeys;

    public TransformOperator(TransformNode node, NodeScope scope) {
        this.node = node;
        this.scope = scope;
        this.validations = new Validations(node.validations());
        this.windows = node.window() == null ? null : new Windows(node.program(), node.window(), node.frame(), scope);
        this.seenKeys = new SeenKeys(scope);
        int statements = node.program().distinctCount();
        this.distinct = statements == 0 || node.program().distinctFollowsState()
                ? null
                : new Distinct(scope, statements, environment -> new ProgramRunner(node, windows, environment));
    }

    @Override
    public Receiver receiver(int input, Step step) {
        return windows == null ? afterWindows(step) : windows.receiver(step);
    }

    @Override
    public void inputComplete(int input, Feeder feeder) {
        if (!node.isBlocking()) {
            end();
        }
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        if (windows != null) {
            windows.feed(feeder, this::afterWindows);
        }
        if (distinct != null) {
            distinct.drain(feeder, this::program);
        }
        if (windows != null) {
            windows.close();
        }
        end();
    }

    /** Only if it has a window or a {@code distinct}. */
    public Partitioner partitioner(Step step, KeyHash hasher) {
        Grouping window = node.window();
        return window == null
                ? Objects.requireNonNull(distinct).partitioner(step, hasher)
                : Partitioner.byColumns(window.keys(), hasher);
    }

    @Override
    public Value summary() {
        return validations.misses();
    }

    @Override
    public void absorb(Value summary) {
        validations.absorb(summary);
    }

    private Receiver afterWindows(Step step) {
        return distinct == null ? program(step, seenKeys.environment(step)) : distinct.receiver(step);
    }

    private Receiver program(Step step, DistinctEnvironment environment) {
        return new TransformReceiver(node, step, new ProgramRunner(node, windows, environment),
                validations.checker(environment), scope);
    }

    private void end() {
        seenKeys.close();
        validations.warnings().forEach(scope::warn);
    }
}
