package dev.clinker.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.spill.OrderedTasks;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class EngineTest {
    @Test
    void whatAJobMadeOnItsOwnThreadIsLetGoWhileAnotherJobHoldsTheWorkers() throws IOException {
        Semaphore slowJobMayEnd = new Semaphore(0);
        try (Engine engine = new Engine(1); OrderedTasks<byte[]> fastJob = new OrderedTasks<>(engine::execute)) {
            engine.execute(slowJobMayEnd::acquireUninterruptibly);
            try {
                List<WeakReference<byte[]>> chunks = new ArrayList<>();
                for (int i = 0; i < 1000; i++) {
                    fastJob.start(() -> new byte[1024]);
                    chunks.add(new WeakReference<>(fastJob.takeOldest()));
                }
                System.gc();

                assertThat(chunks).filteredOn(chunk -> !chunk.refersTo(null)).hasSizeLessThanOrEqualTo(1);
            } finally {
                slowJobMayEnd.release();
            }
        }
    }
}
