package dev.clinker.engine.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.spill.DiskBudget;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShuffleWriterTest {
    private static final int MEMORY = 8 << 20;
    private static final int PARTITIONS = 64;

    @Test
    void theBuffersThatLongRecordsHaveGrownCountAgainstItsMemory(@TempDir Path directory) throws IOException {
        try (SpillSpace space = new SpillSpace(directory, new MemoryBudget(MEMORY), new DiskBudget(1 << 30),
                () -> {})) {
            Blocks.ShuffleWriter shuffle = new Blocks.ShuffleWriter(space, PARTITIONS);
            for (int partition = 0; partition < PARTITIONS; partition++) {
                shuffle.begin(partition).repeat((byte) 'x', Blocks.USUAL_BYTES);
                shuffle.end();
            }

            assertThat(IntStream.range(0, PARTITIONS).map(partition -> shuffle.begin(partition).array().length).sum())
                    .isLessThan(MEMORY / 4);
            shuffle.flush();
            assertThat(shuffle.blocks()).hasSize(PARTITIONS);
        }
    }
}
