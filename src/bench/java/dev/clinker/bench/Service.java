package dev.clinker.bench;

import dev.clinker.service.ClinkerApplication;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/** The service, in a process of its own with default settings and an empty data directory. */
final class Service implements AutoCloseable {
    /** The pauses of a marking cycle are left out, since they collect no young objects. */
    private static final Pattern HEAP_AFTER_COLLECTION = Pattern.compile("Pause (?:Young|Full).* \\d+M->(\\d+)M");

    private final Path home = Options.WORK.resolve("service");
    private final Path collections = home.resolve("gc.log");
    private final int port = freePort();
    private final Process process;
    private int collectionsRead;

    /** @param settings that differ from the defaults, such as {@code clinker.limits.files=2} */
    Service(Options options, String... settings) throws IOException, InterruptedException {
        this(options, false, List.of(settings));
    }

    /** With the data directory that the last one left. */
    static Service onSameData(Options options, String... settings) throws IOException, InterruptedException {
        return new Service(options, true, List.of(settings));
    }

    private Service(Options options, boolean keepsData, List<String> settings)
            throws IOException, InterruptedException {
        if (!keepsData) {
            FileUtils.deleteDirectory(home.toFile());
        }
        Files.createDirectories(home);
        List<String> command = new ArrayList<>();
        if (!options.cpus().isEmpty()) {
            command.addAll(List.of("taskset", "--cpu-list", options.cpus()));
        }
        command.addAll(List.of(
                jdkTool("java"),
                "-Xmx" + options.heap(),
                "-Xlog:gc:file=" + collections + "::filecount=0"));
        command.addAll(options.jvmOptions());
        command.addAll(options.classPath().isEmpty()
                ? List.of("-jar", "target/clinker-service.jar")
                : List.of("--enable-native-access=ALL-UNNAMED", "-cp", options.classPath(),
                        ClinkerApplication.class.getName()));
        command.addAll(List.of("--server.port=" + port, "--clinker.data-dir=" + dataDirectory()));
        settings.forEach(setting -> command.add("--" + setting));
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("service.log").toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        Shell.run("curl", "--silent", "--fail", "--retry", "120", "--retry-delay", "1", "--retry-all-errors",
                url() + "/actuator/health/readiness");
    }

    int port() {
        return port;
    }

    String url() {
        return "http://127.0.0.1:" + port;
    }

    Path dataDirectory() {
        return home.resolve("data");
    }

    /** The most megabytes of heap in use after any collection since the last call. */
    int peakHeap() throws IOException {
        String log = Files.readString(collections);
        int peak = HEAP_AFTER_COLLECTION.matcher(log.substring(collectionsRead)).results()
                .mapToInt(collection -> Integer.parseInt(collection.group(1)))
                .max()
                .orElse(0);
        collectionsRead = log.length();
        return peak;
    }

    /** The megabytes of heap that a full collection leaves. */
    int liveHeap() throws IOException, InterruptedException {
        Shell.run(jdkTool("jcmd"), Long.toString(process.pid()), "GC.run");
        return HEAP_AFTER_COLLECTION.matcher(Files.readString(collections)).results()
                .map(collection -> Integer.parseInt(collection.group(1)))
                .toList()
                .getLast();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    private static String jdkTool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
