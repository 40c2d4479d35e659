package dev.clinker.engine.combine;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.ErrorHandling;
import java.io.IOException;

/** The join of inputs that do not fit in memory. The driver's records wait until all of them have come. */
sealed interface SpilledJoin permits FetchJoin, TrailJoin {

    /** For the driver's records. */
    Receiver receiver(Step step);

    /** Once the driver is complete. */
    void finish(Feeder feeder, Output output) throws IOException;

    /** The positions of the driver's columns that need not wait: only a reject would show them, and none can come. */
    static int[] unneededOfDriver(CombineNode node, NodeScope scope) {
        ErrorHandling errors = scope.job().plan().settings().errorHandling();
        return errors.strategy() == ErrorHandling.Strategy.FAIL_FAST
                ? node.unreadOfDriver().stream().mapToInt(Integer::intValue).toArray()
                : new int[0];
    }
}
