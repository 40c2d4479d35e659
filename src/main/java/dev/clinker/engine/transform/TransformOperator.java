package dev.clinker.engine.transform;

import dev.clinker.cxl.eval.Environment;
import dev.clinker.engine.distinct.Distinct;
import dev.clinker.engine.distinct.Memory;
import dev.clinker.engine.distinct.StreamingKeys;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.flow.StepEnvironment;
import dev.clinker.engine.window.Windows;
import dev.clinker.plan.graph.TransformNode;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a transform's program on each row: as it comes, or under a window once all have come. */
public final class TransformOperator implements Operator {

    private final TransformNode node;
    private final NodeScope scope;
    private final Validations validations;
    private final @Nullable Windows windows;
    private final @Nullable Distinct distinct;
    private final @Nullable StreamingKeys streamingKeys;

    public TransformOperator(TransformNode node, NodeScope scope) {
        this.node = node;
        this.scope = scope;
        this.validations = new Validations(node.validations());
        this.windows = node.window() == null ? null : new Windows(node.program(), node.window(), scope);
        int statements = node.program().distinctCount();
        this.streamingKeys = node.program().distinctFollowsState() ? new StreamingKeys(scope) : null;
        this.distinct = statements == 0 || streamingKeys != null
                ? null
                : new Distinct(scope, statements, this::remembering, this::rehearsal);
    }

    @Override
    public Receiver receiver(int input, Step step) {
        return windows == null ? program(step) : windows.receiver(step);
    }

    @Override
    public void inputComplete(int input, Feeder feeder) {
        if (windows == null && node.program().distinctCount() == 0) {
            warn();
        }
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        if (windows != null) {
            feeder.feed(windows.marked(), this::program);
        }
        if (distinct != null) {
            distinct.drain(feeder);
        }
        if (streamingKeys != null) {
            streamingKeys.close();
        }
        if (windows != null) {
            windows.close();
        }
        warn();
    }

    private Receiver program(Step step) {
        if (streamingKeys != null) {
            return remembering(step, streamingKeys);
        }
        return distinct == null ? transforming(step, scope.environment(step)) : distinct.receiver(step);
    }

    private Receiver remembering(Step step, Memory memory) {
        return transforming(step, new StepEnvironment(scope.job(), node.name(), step) {
            @Override
            public boolean firstSeen(int statement, Value[] key) {
                return memory.firstSeen(statement, key);
            }
        });
    }

    private Receiver transforming(Step step, Environment environment) {
        return new Transforming(node, step, new Running(node, windows, environment), validations.checker(environment),
                scope.job().longRows());
    }

    private Consumer<Row> rehearsal(Environment environment) {
        return new Running(node, windows, environment)::all;
    }

    private void warn() {
        validations.warnings().forEach(scope::warn);
    }
}
