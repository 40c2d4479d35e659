package dev.clinker.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.testing.RealCluster;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import org.apache.spark.launcher.SparkLauncher;

/** A session of Spark SQL with its default settings, in a driver of its own. */
final class SparkSql implements AutoCloseable {
    private static final String DONE = "done";

    private final Process process;

    SparkSql(Path cluster) throws IOException {
        String classes = SparkSql.class.getProtectionDomain().getCodeSource().getLocation().getPath();
        this.process = new SparkLauncher()
                .setSparkHome(cluster.resolve("home").toString())
                .setJavaHome(System.getProperty("java.home"))
                .setMaster(RealCluster.masterOf(cluster))
                .setConf(SparkLauncher.DRIVER_EXTRA_CLASSPATH, classes)
                .setConf(SparkLauncher.EXECUTOR_MEMORY, "2g")
                .setConf("spark.log.level", "WARN")
                .setConf("spark.sql.warehouse.dir", cluster.resolve("warehouse").toString())
                // The shuffle is protected as a job's is.
                .setConf("spark.network.crypto.enabled", "true")
                .setConf("spark.io.encryption.enabled", "true")
                .setAppResource(SparkLauncher.NO_RESOURCE)
                .setMainClass(Session.class.getName())
                .redirectError(cluster.resolve("spark-sql.log").toFile())
                .launch();
    }

    /** Statements that each end in a semicolon. */
    void run(String script) throws IOException {
        for (String statement : script.replaceAll("--.*", "").strip().split(";")) {
            process.outputWriter(UTF_8).append(statement.replace('\n', ' ')).append('\n').flush();
            if (process.inputReader(UTF_8).lines().noneMatch(DONE::equals)) {
                throw new IOException("Spark SQL failed; see spark-sql.log");
            }
        }
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }

    /** Runs a statement for each line of its input. It calls by reflection, since the build has no Spark SQL. */
    public static final class Session {
        private Session() {}

        public static void main(String[] arguments) throws ReflectiveOperationException, IOException {
            Class<?> type = Class.forName("org.apache.spark.sql.SparkSession");
            Object builder = type.getMethod("builder").invoke(null);
            try (Closeable session = (Closeable) builder.getClass().getMethod("getOrCreate").invoke(builder)) {
                BufferedReader statements = new BufferedReader(new InputStreamReader(System.in, UTF_8));
                for (String sql = statements.readLine(); sql != null; sql = statements.readLine()) {
                    type.getMethod("sql", String.class).invoke(session, sql);
                    System.out.println(DONE);
                }
            }
        }
    }
}
