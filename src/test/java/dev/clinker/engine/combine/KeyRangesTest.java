package dev.clinker.engine.combine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.record.ByteBuilder;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyRangesTest {
    private static final int[] BYTES = {0x00, 0x01, 0x80, 0xFF};

    @Test
    void findsWhatAScanFinds() {
        Random random = new Random(5);
        for (int round = 0; round < 300; round++) {
            byte[] stem = key(random, new byte[0]).toByteArray();
            List<ByteBuilder> lastKeys = Stream.generate(() -> key(random, stem)).limit(round % 20)
                    .sorted(KeyRanges::compare)
                    .toList();
            KeyRanges ranges = new KeyRanges(lastKeys);

            for (int probe = 0; probe < 30; probe++) {
                ByteBuilder key = key(random, stem);
                long before = lastKeys.stream().filter(last -> KeyRanges.compare(last, key) < 0).count();
                assertThat(ranges.firstNotEndingBefore(key)).isEqualTo(before);
            }
        }
    }

    /** Its array may be short, or hold stale bytes past its end. */
    private static ByteBuilder key(Random random, byte[] stem) {
        ByteBuilder key = new ByteBuilder(random.nextInt(12)).append(stem);
        for (int count = random.nextInt(9); count > 0; count--) {
            key.append(BYTES[random.nextInt(BYTES.length)]);
        }
        key.setLength(random.nextInt(key.length() + 1));
        return key;
    }
}
