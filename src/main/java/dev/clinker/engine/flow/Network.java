package dev.clinker.engine.flow;

import dev.clinker.engine.flow.Station.Entrance;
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
    private final Map<String, Station> stations = new HashMap<>();
    private final Map<Inlet, Entrance> entrances = new HashMap<>();

    public Network(JobScope job, IOFunction<NodeScope, Operator> operators, Rejects rejects, Scheduler scheduler)
            throws IOException {
        this.stages = job.plan().stages();
        this.scheduler = scheduler;
        for (NodeScope scope : job.nodes()) {
            Station station = new Station(scope, operators.apply(scope), rejects);
            stations.put(scope.node().name(), station);
            connectInputs(station, scope);
        }
    }

    public void run() throws IOException {
        for (Stage stage : stages.inOrder()) {
            switch (stage.producer()) {
                case Stage.Drain drain -> at(drain.node(), Operator::drain);
                case Stage.Replay replay -> replay(Objects.requireNonNull(entrances.get(replay.inlet())));
            }
            for (Inlet inlet : stage.completes()) {
                at(inlet.node(), (operator, feeder) -> operator.inputComplete(inlet.input(), feeder));
            }
        }
    }

    private void connectInputs(Station station, NodeScope scope) {
        List<Port> inputs = station.node().inputs();
        for (int input = 0; input < inputs.size(); input++) {
            Inlet inlet = new Inlet(station.node().name(), input);
            Entrance entrance = new Entrance(station, input,
                    stages.isSpooled(inlet) ? new BatchSpool(scope.spill()) : null);
            entrances.put(inlet, entrance);
            station(inputs.get(input).node()).connect(inputs.get(input).index(), entrance);
        }
    }

    private void replay(Entrance entrance) throws IOException {
        try (BatchSpool waiting = Objects.requireNonNull(entrance.waiting())) {
            scheduler.run(waiting.chunks(), entrance::enter);
        }
    }

    private void at(String node, IOBiConsumer<Operator, Feeder> work) throws IOException {
        Station station = station(node);
        try {
            work.accept(station.operator(), new Feeder(scheduler, station));
        } catch (BadFile | LimitExceeded fault) {
            throw JobFailure.in(station.node(), fault);
        } finally {
            station.tally().refresh();
        }
    }

    private Station station(String node) {
        return Objects.requireNonNull(stations.get(node));
    }
}
