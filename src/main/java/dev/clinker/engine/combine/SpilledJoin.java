package dev.clinker.engine.combine;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import java.io.IOException;

/** The join of inputs that do not fit in memory. The driver's records wait until all of them have come. */
sealed interface SpilledJoin permits FetchJoin, TrailJoin {

    /** For the driver's records. */
    Receiver receiver(Step step);

    /** Once the driver is complete. */
    void finish(Feeder feeder, Output output) throws IOException;
}
