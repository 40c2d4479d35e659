package dev.clinker.service.settings;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The Spark cluster that large jobs go to: {@code clinker.cluster.*}. No request or pipeline can change any of it.
 *
 * @param master null if all jobs run on this server
 * @param jars the directory of {@link #SERVICE_JAR} and {@link #SPARK_JAR}
 * @param runningJobs drivers at once on this server
 * @param startTimeout the longest wait while no task runs
 * @param spark Spark's own settings, without their {@code spark.}; they may hold secrets
 */
public record ClusterSettings(
        @Nullable String master,
        @Nullable String sparkHome,
        @Nullable String jars,
        @DefaultValue("5GB") DataSize minInputSize,
        @DefaultValue("128MB") DataSize splitSize,
        @DefaultValue("64MB") DataSize broadcastSize,
        @DefaultValue("2") int runningJobs,
        @DefaultValue("10m") Duration startTimeout,
        @DefaultValue Map<String, String> spark) {

    private static final String PREFIX = "clinker.cluster";
    private static final String SECRET = "spark.authenticate.secret";
    private static final String SERVICE_JAR = "clinker-service.jar";
    private static final String SPARK_JAR = "clinker-spark.jar";

    /** A wrong setting stops the start. */
    public static ClusterSettings from(Binder binder) {
        ClusterSettings settings = SecretSettings
                .bind(binder, PREFIX, Bindable.of(ClusterSettings.class),
                        setting -> refusal(setting, "it is not a setting of the cluster, or has a wrong value"))
                .orElseGet(() -> binder.bindOrCreate(PREFIX, ClusterSettings.class));
        if (settings.isOn()) {
            settings.check();
        }
        return settings;
    }

    public boolean isOn() {
        return master != null && !master.isBlank();
    }

    public Path home() {
        return Path.of(Objects.requireNonNull(sparkHome)).toAbsolutePath();
    }

    public Path serviceJar() {
        return Path.of(Objects.requireNonNull(jars), SERVICE_JAR).toAbsolutePath();
    }

    public Path sparkJar() {
        return Path.of(Objects.requireNonNull(jars), SPARK_JAR).toAbsolutePath();
    }

    /** Those of the home's {@code spark-defaults.conf}, overridden by {@link #spark}. */
    public Properties sparkProperties() throws IOException {
        Properties all = new Properties();
        Path defaults = home().resolve("conf/spark-defaults.conf");
        if (Files.exists(defaults)) {
            all.load(new StringReader(Files.readString(defaults)));
        }
        spark.forEach((key, value) -> all.setProperty("spark." + key, value));
        return all;
    }

    /** Leaves out Spark's settings. */
    @Override
    public String toString() {
        return "the cluster " + master;
    }

    private void check() {
        require(sparkHome != null && Files.isExecutable(home().resolve("bin/spark-submit")), "spark-home",
                "it must be a directory that has `bin/spark-submit`");
        require(jars != null && Files.isRegularFile(serviceJar()) && Files.isRegularFile(sparkJar()), "jars",
                "it must be a directory that has `%s` and `%s`".formatted(SERVICE_JAR, SPARK_JAR));
        require(Version.NUMBER.equals(versionOf(serviceJar())), "jars",
                "its `%s` must be of this server's version, %s".formatted(SERVICE_JAR, Version.NUMBER));
        require(splitSize.toBytes() > 0, "split-size", "it must be at least a byte");
        require(runningJobs > 0, "running-jobs", "it must be at least 1");
        require(startTimeout.isPositive(), "start-timeout", "it must be longer than nothing");
        // Spark makes a secret for itself under any other kind of master.
        require(!Objects.requireNonNull(master).startsWith("spark://")
                || !Uncheck.get(this::sparkProperties).getProperty(SECRET, "").isBlank(), SECRET,
                "a standalone master needs one, here or in the home's `conf/spark-defaults.conf`");
    }

    /** Executors of another version could give other results. */
    private static @Nullable String versionOf(Path jar) {
        try (JarFile file = new JarFile(jar.toFile())) {
            Manifest manifest = file.getManifest();
            return manifest == null
                    ? null
                    : manifest.getMainAttributes().getValue(Attributes.Name.IMPLEMENTATION_VERSION);
        } catch (IOException noJar) {
            return null;
        }
    }

    private static void require(boolean holds, String setting, String otherwise) {
        if (!holds) {
            throw refusal(PREFIX + "." + setting, otherwise);
        }
    }

    private static RuntimeException refusal(String setting, String reason) {
        return new IllegalStateException("`%s` is refused: %s".formatted(setting, reason));
    }
}
