package dev.clinker.service.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clinker.service.settings.DataDirectory;
import dev.clinker.service.testing.Servers;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FileStoreTest {

    /** The least that S3 takes. */
    private static final int PART_BYTES = 5 * 1024 * 1024;

    @TempDir
    Path directory;

    enum Kind {
        LOCAL,
        S3
    }

    @ParameterizedTest
    @EnumSource
    void keepsCopiesAndDeletesFilesOfAnySize(Kind kind) throws IOException {
        FileStore store = store(kind);
        Map<String, byte[]> files = Map.of("empty", bytes(0), "small", bytes(10), "large", bytes(2 * PART_BYTES + 1));

        store.moveIn(folderOf(files), "one");
        store.copy("one", "one-more", Map.of("empty", "empty2", "small", "small2", "large", "large2"));

        store.delete("one");
        store.delete("one");

        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            try (InputStream content = Channels.newInputStream(store.open("one-more", file.getKey() + 2))) {
                assertThat(Arrays.mismatch(content.readAllBytes(), file.getValue())).as(file.getKey()).isEqualTo(-1);
            }
        }
        assertThatThrownBy(() -> store.open("one", "small")).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> store.copy("one", "two", Map.of("small", "small")))
                .isInstanceOf(NoSuchFileException.class);
    }

    @ParameterizedTest
    @EnumSource
    void readsFromAnyPlace(Kind kind) throws IOException {
        FileStore store = store(kind);
        byte[] content = bytes(300_000);
        store.moveIn(folderOf(Map.of("file", content)), "one");

        try (SeekableByteChannel channel = store.open("one", "file")) {
            assertThat(channel.size()).isEqualTo(content.length);
            for (int start : new int[]{299_992, 0, 8, 150_000, 1}) {
                assertThat(Channels.newInputStream(channel.position(start)).readNBytes(8))
                        .isEqualTo(Arrays.copyOfRange(content, start, start + 8));
            }
            assertThat(channel.position(content.length).read(ByteBuffer.allocate(1))).isEqualTo(-1);
        }
    }

    private FileStore store(Kind kind) throws IOException {
        return switch (kind) {
            case LOCAL -> new LocalFileStore(new DataDirectory(directory.toString()));
            case S3 -> {
                S3Settings s3 = new S3Settings(Servers.newBucket(), "us-east-1", Servers.s3(), true, "some/where",
                        Servers.S3_KEY, Servers.S3_KEY, false);
                yield new S3FileStore(s3.connect(), s3.bucket(), s3.root(), PART_BYTES);
            }
        };
    }

    private Path folderOf(Map<String, byte[]> files) throws IOException {
        Path folder = Files.createDirectory(directory.resolve("new"));
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Files.write(folder.resolve(file.getKey()), file.getValue());
        }
        return folder;
    }

    private static byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        new Random(count).nextBytes(bytes);
        return bytes;
    }
}
