package dev.clinker.spill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.record.ByteBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyFileTest {

    @ParameterizedTest(name = "hash bits {0}")
    @ValueSource(longs = {-1, 0x11})
    void agreesWithASet(long hashBits, @TempDir Path directory) throws IOException {
        Scratch scratch = new Scratch(directory, 0);
        Random random = new Random(7);
        Set<String> expected = new HashSet<>();
        try (KeyFile file = new KeyFile(scratch.space)) {
            for (int i = 0; i < 400; i++) {
                String text = Integer.toString(random.nextInt(60)).repeat(random.nextInt(4));
                ByteBuilder key = new ByteBuilder().append(text);

                assertThat(file.add(key, scratch.space.keyHash().of(key) & hashBits)).isEqualTo(expected.add(text));
            }
        }

        scratch.assertNothingHeld();
    }
}
