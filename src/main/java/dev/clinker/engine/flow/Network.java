package dev.clinker.engine.flow;

import dev.clinker.engine.flow.WiredOperator.Reader;
import dev.clinker.format.BadFile;
import dev.clinker.plan.graph.Port;
import dev.clinker.plan.stage.Inlet;
import dev.clinker.plan.stage.Stage;
import dev.clinker.plan.stage.Stages;
import dev.clinker.record.LimitExceeded;
import dev.clinker.spill.BatchSpool;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.IOFunction;

/** A job's operators, wired as its plan says. Runs the stages, on the job's thread. */
public final class Network {
    private final Stages stages;
    private final Scheduler scheduler;
    private final Map<String, WiredOperator> byName = new HashMap<>();
    private final Map<Inlet, Reader> readers = new HashMap<>();

    public Network(JobScope job, IOFunction<NodeScope, Operator> operators, Rejects rejects, Scheduler scheduler)
            throws IOException {
        this.stages = job.plan().stages();
        this.scheduler = scheduler;
        for (NodeScope scope : job.nodes()) {
            WiredOperator wired = new WiredOperator(scope, operators.apply(scope), rejects);
            byName.put(scope.node().name(), wired);
            connectInputs(wired, scope);
        }
    }

    public void run() throws IOException {
        for (Stage stage : stages.inOrder()) {
            switch (stage.producer()) {
                case Stage.Drain drain -> at(drain.node(), Operator::drain);
                case Stage.Replay replay -> replay(Objects.requireNonNull(readers.get(replay.inlet())));
            }
            for (Inlet inlet : stage.completes()) {
                at(inlet.node(), (operator, feeder) -> operator.inputComplete(inlet.input(), feeder));
            }
        }
    }

    private void connectInputs(WiredOperator wired, NodeScope scope) {
        List<Port> inputs = wired.node().inputs();
        for (int input = 0; input < inputs.size(); input++) {
            Inlet inlet = new Inlet(wired.node().name(), input);
            Reader reader = new Reader(wired, input,
                    stages.isSpooled(inlet) ? new BatchSpool(scope.spill()) : null);
            readers.put(inlet, reader);
            wired(inputs.get(input).node()).connect(inputs.get(input).index(), reader);
        }
    }

    private void replay(Reader reader) throws IOException {
        try (BatchSpool waiting = Objects.requireNonNull(reader.waiting())) {
            scheduler.run(waiting.chunks(), reader::enter);
        }
    }

    private void at(String node, IOBiConsumer<Operator, Feeder> work) throws IOException {
        WiredOperator wired = wired(node);
        try {
            work.accept(wired.operator(), new Feeder(scheduler, wired));
        } catch (BadFile | LimitExceeded fault) {
            throw JobFailure.in(wired.node(), fault);
        } finally {
            wired.tally().refresh();
        }
    }

    private WiredOperator wired(String node) {
        return Objects.requireNonNull(byName.get(node));
    }
}
