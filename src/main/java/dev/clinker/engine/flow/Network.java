package dev.clinker.engine.flow;

import dev.clinker.format.BadFile;
import dev.clinker.plan.graph.Port;
import dev.clinker.plan.stage.Inlet;
import dev.clinker.plan.stage.Stage;
import dev.clinker.plan.stage.Stages;
import dev.clinker.record.LimitExceeded;
import dev.clinker.spill.BatchSpool;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;

/**
 * A job's operators and the wires between them. On one machine it {@linkplain #run runs} the whole plan; a cluster's
 * task wires only a part. Belongs to the job's thread.
 */
public final class Network {
    private final JobScope job;
    private final Scheduler scheduler;
    private final Map<String, WiredOperator> byName = new HashMap<>();

    /** An operator is made when it is first needed. */
    public Network(JobScope job, IOFunction<NodeScope, Operator> operators, Rejects rejects, Scheduler scheduler) {
        this.job = job;
        this.scheduler = scheduler;
        job.nodes().forEach(scope -> byName.put(scope.node().name(), new WiredOperator(scope, operators, rejects)));
    }

    /** Wires everything as the plan says, and runs its stages. */
    public void run() throws IOException {
        Stages stages = job.plan().stages();
        Map<Inlet, BatchSpool> spools = new HashMap<>();
        for (NodeScope scope : job.nodes()) {
            Operator operator = operator(scope.node().name());
            for (int input = 0; input < scope.node().inputs().size(); input++) {
                Inlet inlet = new Inlet(scope.node().name(), input);
                if (stages.isSpooled(inlet)) {
                    BatchSpool spool = new BatchSpool(scope.spill());
                    IntPredicate isLive = scope.liveInput(input);
                    spools.put(inlet, spool);
                    connect(inlet, false, step -> new BatchSpooling(step, spool, isLive));
                } else {
                    connect(inlet, true, step -> operator.receiver(inlet.input(), step));
                }
            }
        }

        for (Stage stage : stages.inOrder()) {
            switch (stage.producer()) {
                case Stage.Drain drain -> at(drain.node(), Operator::drain);
                case Stage.Replay(Inlet inlet) -> replay(inlet, Objects.requireNonNull(spools.get(inlet)));
            }
            for (Inlet inlet : stage.completes()) {
                complete(inlet);
            }
        }
    }

    public Operator operator(String node) throws IOException {
        return wired(node).operator();
    }

    /** Has these receivers take the rows that come to an inlet, which count as the node's input. */
    public void connect(Inlet inlet, Function<Step, Receiver> receivers) {
        connect(inlet, true, receivers);
    }

    /** Has them take the rows that leave by a port, in place of any node. */
    public void tap(Port port, Function<Step, Receiver> receivers) {
        WiredOperator wired = wired(port.node());
        wired.connect(port.index(), task -> new Step(task, wired, 0, false, receivers));
    }

    public void complete(Inlet inlet) throws IOException {
        at(inlet.node(), (operator, feeder) -> operator.inputComplete(inlet.input(), feeder));
    }

    /** Does some work as a node, to which any fault of a file or limit is then put down. */
    public void at(String node, IOBiConsumer<Operator, Feeder> work) throws IOException {
        Operator operator = operator(node);
        as(node, feeder -> work.accept(operator, feeder));
    }

    /** As {@link #at}, for work that does not need the operator. */
    public void as(String node, IOConsumer<Feeder> work) throws IOException {
        WiredOperator wired = wired(node);
        try {
            work.accept(new Feeder(scheduler, wired));
        } catch (BadFile | LimitExceeded fault) {
            throw JobFailure.in(wired.node(), fault);
        } finally {
            wired.tally().refresh();
        }
    }

    private void connect(Inlet inlet, boolean countsInput, Function<Step, Receiver> receivers) {
        WiredOperator reader = wired(inlet.node());
        Port port = reader.node().inputs().get(inlet.input());
        wired(port.node()).connect(port.index(), task -> new Step(task, reader, inlet.input(), countsInput, receivers));
    }

    private void replay(Inlet inlet, BatchSpool waiting) throws IOException {
        Operator operator = operator(inlet.node());
        try (waiting) {
            scheduler.run(waiting.chunks(), task -> new Step(task, wired(inlet.node()), inlet.input(), true,
                    step -> operator.receiver(inlet.input(), step)));
        }
    }

    private WiredOperator wired(String node) {
        return Objects.requireNonNull(byName.get(node));
    }
}
