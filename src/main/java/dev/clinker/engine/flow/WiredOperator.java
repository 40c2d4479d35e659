package dev.clinker.engine.flow;

import dev.clinker.batch.Batch;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.record.Schema;
import dev.clinker.spill.BatchSpool;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One node's operator, wired to those that read it. Nothing changes once the job has begun. */
final class WiredOperator {
    private final NodeScope scope;
    private final Operator operator;
    private final Rejects rejects;
    private final List<List<Reader>> readersByPort;
    private final boolean makesRecords;

    /**
     * One input of an operator.
     *
     * @param waiting where rows go that come before the input's turn
     */
    record Reader(WiredOperator wired, int input, @Nullable BatchSpool waiting) {

        /** The step for rows from the node above. */
        Step arrive(Task task) {
            BatchSpool spool = waiting;
            if (spool == null) {
                return enter(task);
            }
            return new Step(task, wired, input, false,
                    step -> new BatchSpooling(step, spool, wired.scope.liveInput(input)));
        }

        /** The step for rows whose turn it is. */
        Step enter(Task task) {
            return new Step(task, wired, input, true, step -> wired.operator.receiver(input, step));
        }
    }

    WiredOperator(NodeScope scope, Operator operator, Rejects rejects) {
        this.scope = scope;
        this.operator = operator;
        this.rejects = rejects;
        this.readersByPort = Stream.<List<Reader>>generate(ArrayList::new).limit(node().ports().size()).toList();
        this.makesRecords = node().makesRecords();
    }

    /** The rows as the readers get them. */
    Batch leaving(int port, Batch batch) {
        return makesRecords && port == 0 ? scope.asNewRecords(batch) : batch;
    }

    int portsOfJob() {
        return scope.job().ports();
    }

    void connect(int port, Reader reader) {
        readersByPort.get(port).add(reader);
    }

    Step[] stepsReading(int port, Task task) {
        Stream<Step> watchers = scope.job().probe().stream()
                .map(probe -> new Step(task, this, 0, false, step -> probe.watching(node(), port, step)));
        Stream<Step> readers = readersByPort.get(port).stream().map(reader -> reader.arrive(task));
        return Stream.concat(watchers, readers).toArray(Step[]::new);
    }

    /** How many of each port's steps only watch. */
    int watchers() {
        return scope.job().probe().isPresent() ? 1 : 0;
    }

    PlanNode node() {
        return scope.node();
    }

    Operator operator() {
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
