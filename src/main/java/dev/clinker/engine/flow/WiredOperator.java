package dev.clinker.engine.flow;

import dev.clinker.batch.Batch;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.record.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** One node's operator, wired to those that read it. The wiring does not change once rows flow. */
final class WiredOperator {
    private final NodeScope scope;
    private final IOFunction<NodeScope, Operator> operators;
    private final Rejects rejects;
    /** Each makes the step that takes a task's rows. */
    private final List<List<Function<Task, Step>>> readersByPort;
    private final boolean makesRecords;
    private @Nullable Operator operator;

    WiredOperator(NodeScope scope, IOFunction<NodeScope, Operator> operators, Rejects rejects) {
        this.scope = scope;
        this.operators = operators;
        this.rejects = rejects;
        this.readersByPort = Stream.<List<Function<Task, Step>>>generate(ArrayList::new)
                .limit(node().ports().size())
                .toList();
        this.makesRecords = node().makesRecords();
    }

    /** The rows as the readers get them. */
    Batch leaving(int port, Batch batch) {
        return makesRecords && port == 0 ? scope.asNewRecords(batch) : batch;
    }

    int portsOfJob() {
        return scope.job().ports();
    }

    void connect(int port, Function<Task, Step> reader) {
        readersByPort.get(port).add(reader);
    }

    Step[] stepsReading(int port, Task task) {
        Stream<Step> watchers = scope.job().probe().stream()
                .map(probe -> new Step(task, this, 0, false, step -> probe.watching(node(), port, step)));
        Stream<Step> readers = readersByPort.get(port).stream().map(reader -> reader.apply(task));
        return Stream.concat(watchers, readers).toArray(Step[]::new);
    }

    /** How many of each port's steps only watch. */
    int watchers() {
        return scope.job().probe().isPresent() ? 1 : 0;
    }

    PlanNode node() {
        return scope.node();
    }

    /** Only for the job's thread. */
    Operator operator() throws IOException {
        if (operator == null) {
            operator = operators.apply(scope);
        }
        return operator;
    }

    Rejects rejects() {
        return rejects;
    }

    LongRows longRows() {
        return scope.job().longRows();
    }

    Tally tally() {
        return scope.tally();
    }

    Schema incoming(int input) {
        return node().inputs().isEmpty() ? node().schema() : scope.incoming(input);
    }
}
