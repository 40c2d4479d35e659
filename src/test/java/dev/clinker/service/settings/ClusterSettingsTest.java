package dev.clinker.service.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class ClusterSettingsTest {
    private static final String SECRET = "hunter2";

    @TempDir
    Path home;

    @BeforeEach
    void makeHome() throws IOException {
        Path submit = Files.createFile(Files.createDirectory(home.resolve("bin")).resolve("spark-submit"));
        assertThat(submit.toFile().setExecutable(true)).isTrue();
        writeServiceJar(Version.NUMBER);
        Files.createFile(home.resolve("clinker-spark.jar"));
        Files.writeString(Files.createDirectory(home.resolve("conf")).resolve("spark-defaults.conf"),
                "spark.authenticate.secret " + SECRET + "\nspark.cores.max 4\n");
    }

    @ParameterizedTest
    @CsvSource({"spark-home, nowhere", "jars, nowhere", "split-size, 0B", "running-jobs, 0", "start-timeout, 0s",
            "spark.authenticate.secret, ''", "sprak.authenticate.secret, " + SECRET})
    void aWrongSettingStopsTheStartByNameAlone(String setting, String value) {
        assertThatIllegalStateException().isThrownBy(() -> settingsWith(setting, value))
                .withMessageStartingWith("`clinker.cluster." + setting + "` is refused")
                .withMessageNotContaining(SECRET)
                .withNoCause();
    }

    @Test
    void theServersSettingsForSparkOverrideThoseOfItsHome() throws IOException {
        assertThat(settingsWith("spark.cores.max", "32").sparkProperties())
                .isEqualTo(Map.of("spark.authenticate.secret", SECRET, "spark.cores.max", "32"));
    }

    @Test
    void onlyAStandaloneMasterNeedsASecret() throws IOException {
        Files.delete(home.resolve("conf/spark-defaults.conf"));

        assertThat(settingsWith("master", "yarn").isOn()).isTrue();
        assertThatIllegalStateException().isThrownBy(() -> settingsWith("running-jobs", "1"))
                .withMessageContaining("a standalone master needs one");
    }

    @Test
    void aJarOfAnotherVersionStopsTheStart() throws IOException {
        writeServiceJar("0.1.0");

        assertThatIllegalStateException().isThrownBy(() -> settingsWith("running-jobs", "1"))
                .withMessageContaining("must be of this server's version");
    }

    private void writeServiceJar(String version) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.IMPLEMENTATION_VERSION, version);
        new JarOutputStream(Files.newOutputStream(home.resolve("clinker-service.jar")), manifest).close();
    }

    private ClusterSettings settingsWith(String setting, String value) {
        Map<String, String> all = new HashMap<>(Map.of("clinker.cluster.master", "spark://master.example.com:7077",
                "clinker.cluster.spark-home", home.toString(), "clinker.cluster.jars", home.toString()));
        all.put("clinker.cluster." + setting, value);
        return ClusterSettings.from(new Binder(new MapConfigurationPropertySource(all)));
    }
}
