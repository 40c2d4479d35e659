package dev.clinker.service.upload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.service.storage.Sha256;
import dev.clinker.service.upload.Spooler.TrailingDigest;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrailingDigestTest {

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 4 << 20, (4 << 20) + 1, 13_000_001})
    void isTheDigestOfTheWholeFile(int size, @TempDir Path directory) throws IOException {
        byte[] content = new byte[size];
        new Random(size).nextBytes(content);
        TrailingDigest digest = new TrailingDigest(directory.resolve("file"));

        try (OutputStream file = Files.newOutputStream(directory.resolve("file"))) {
            for (int start = 0; start < size; start += 65_536) {
                byte[] block = Arrays.copyOfRange(content, start, Math.min(size, start + 65_536));
                file.write(block);
                digest.add(block, block.length);
            }
        }

        assertThat(digest.finish()).isEqualTo(HexFormat.of().formatHex(Sha256.start().digest(content)));
    }
}
