package dev.clinker.service.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clinker.service.settings.Access;
import dev.clinker.service.settings.DataDirectory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.env.MockEnvironment;

class StoresTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            directory=HERE/in                                               | `owners`
            owners=ada                                                      | set `directory` or `s3`
            owners=ada directory=HERE/none                                  | does not exist
            owners=ada directory=HERE                                       | every owner's jobs
            owners=ada s3.bucket=own s3.access-key=a s3.secret-key=hidden   | every owner's jobs
            owners=ada s3.bucket=other                                      | `access-key`
            owners=ada s3.bucket=other s3.access-key=a s3.secret-kye=hidden | secret-kye
            """)
    void aWrongSettingStopsTheStart(String settings, String reason) throws IOException {
        Files.createDirectory(directory.resolve("in"));
        MockEnvironment environment = new MockEnvironment();
        for (String setting : settings.replace("HERE", directory.toString()).split(" ")) {
            environment.setProperty("clinker.stores.landing." + setting.split("=")[0], setting.split("=")[1]);
        }
        DataDirectory data = new DataDirectory(directory + "/data");
        S3Settings own = new S3Settings("own", "us-east-1", null, false, "jobs", "a", "b", false);

        assertThatThrownBy(() -> new Stores(environment, new Access(true), data, own))
                .hasMessageContaining(reason).hasMessageNotContaining("hidden").hasNoCause();
    }

    @Test
    void aFileThatChangesWhileItIsReadIsNoticed() throws IOException {
        Path file = Files.writeString(directory.resolve("a.csv"), "first");
        Store store = new DirectoryStore(directory.toRealPath());
        try (SeekableByteChannel content = store.open(store.find("a.csv").orElseThrow(), IllegalStateException::new)) {
            assertThat(content.read(ByteBuffer.allocate(2))).isEqualTo(2);
            Files.writeString(file, "second");

            assertThatThrownBy(() -> content.read(ByteBuffer.allocate(2))).isInstanceOf(IllegalStateException.class);
        }
    }
}
