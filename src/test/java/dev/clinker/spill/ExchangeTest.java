package dev.clinker.spill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.record.ByteBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExchangeTest {
    private static final int REQUESTS = 20_000;

    @TempDir
    Path directory;

    /** Answers each request with how often its key has come so far, and notes the most that it had to hold. */
    private static final class Counter implements Exchange.Processor {
        long mostKeys;

        @Override
        public long memoryFor(long records, long bytes) {
            return bytes + 32 * records;
        }

        @Override
        public void process(Exchange.Work work, AnswerWriter answers) {
            Map<String, Integer> counts = new HashMap<>();
            Partition.Cursor request = work.requests().cursor();
            while (request.advance()) {
                String key = HexFormat.of().formatHex(request.bytes(), request.keyStart(), request.keyEnd());
                ValueEncoder.writeLong(answers.begin(), counts.merge(key, 1, Integer::sum));
                answers.end();
            }
            assertThat(work.fits() || counts.size() == 1).as("a partition fits, or has one key").isTrue();
            mostKeys = Math.max(mostKeys, counts.size());
        }
    }

    @ParameterizedTest(name = "{0} keys in {1} bytes")
    @CsvSource({"1, 30000", "7, 30000", "5000, 30000", "5000, 50000000"})
    void answersComeInTheOrderOfTheRequests(int keys, long memory) throws IOException {
        Scratch scratch = new Scratch(directory, memory);
        Exchange exchange = new Exchange(scratch.space, 4);
        PartitionBuffer buffer = exchange.newBuffer(new ByteBuilder());
        Random random = new Random(keys);
        int[] counts = new int[keys];
        List<Long> expected = new ArrayList<>();
        for (int request = 0; request < REQUESTS; request++) {
            // Half of them have one key, and some have none.
            int key = random.nextBoolean() ? 0 : random.nextInt(keys);
            if (request % 50 == 0) {
                buffer.skip();
                expected.add(0L);
                exchange.add(buffer);
            } else {
                KeyEncoder.appendLong(buffer.begin(), key);
                buffer.endKey();
                buffer.end();
                expected.add((long) ++counts[key]);
            }
        }
        exchange.add(buffer);

        Counter counter = new Counter();
        List<Long> found = new ArrayList<>();
        try (Answers answers = exchange.answer(counter)) {
            while (answers.advance()) {
                found.add(answers.payloadStart() == answers.payloadEnd()
                        ? 0
                        : new ValueDecoder(answers.bytes(), answers.payloadStart()).readLong());
            }
        }

        assertThat(found).isEqualTo(expected);
        assertThat(counter.mostKeys).isLessThan(memory < 1_000_000 ? 400 : 1400);
        assertThat(scratch.memory.used()).isZero();
        assertThat(scratch.files()).isEmpty();
    }
}
