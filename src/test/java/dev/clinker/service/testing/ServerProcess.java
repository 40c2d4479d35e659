package dev.clinker.service.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** A {@link TestServer} in a process of its own, for tests that kill it. Its gates are worked through its pipes. */
public final class ServerProcess implements AutoCloseable {

    private static final List<byte[]> BALLAST = new ArrayList<>();
    private static final String ANSWER = "answer: ";

    /** A server that is killed leaves its temporary files behind. */
    private final Path temporary = Files.createTempDirectory("clinker-process");
    private final Process process;
    private final StringBuilder log = new StringBuilder();
    private Client client;

    /** What it can be told. Waiting and opening apply to the gate that was held last. */
    public enum Command {
        HOLD_READING,
        HOLD_PUBLISHING,
        HOLD_STORED,
        AWAIT_ARRIVAL,
        OPEN,
        /** On a thread that catches nothing, as Tomcat's own do not. */
        EXHAUST_HEAP
    }

    /** Returns at once; {@link #client()} waits for the start. */
    public ServerProcess(Path dataDirectory, List<String> settings) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Djava.io.tmpdir=" + temporary,
                ServerProcess.class.getName(), dataDirectory.toString()));
        command.addAll(settings);
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        process = builder.start();
    }

    /** Ends when its input does, so that it never outlives the tests. */
    public static void main(String[] args) throws IOException {
        TestServer server = new TestServer(Path.of(args[0]), Arrays.copyOfRange(args, 1, args.length));
        System.out.println(ANSWER + server.client().port());
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        GatedStore.Gate gate = null;
        for (String line = commands.readLine(); line != null; line = commands.readLine()) {
            switch (Command.valueOf(line)) {
                case HOLD_READING -> gate = server.store().holdReading();
                case HOLD_PUBLISHING -> gate = server.store().holdPublishing();
                case HOLD_STORED -> gate = server.store().holdStored();
                case AWAIT_ARRIVAL -> gate.awaitArrival();
                case OPEN -> gate.open();
                case EXHAUST_HEAP -> Thread.ofPlatform().start(ServerProcess::exhaustHeap);
            }
            System.out.println(ANSWER + line);
        }
        Runtime.getRuntime().halt(0);
    }

    public Client client() throws IOException {
        if (client == null) {
            client = new Client(Integer.parseInt(answer()));
        }
        return client;
    }

    public void tell(Command command) throws IOException {
        client();
        process.outputWriter(UTF_8).append(command.name()).append('\n').flush();
        assertThat(answer()).isEqualTo(command.name());
    }

    /** Its exit status, once it has ended by itself for want of heap. */
    public int runOutOfHeap() throws IOException, InterruptedException {
        process.outputWriter(UTF_8).append(Command.EXHAUST_HEAP.name()).append('\n').flush();
        return process.waitFor();
    }

    /** Puts a file in its place. */
    public void spoilTemporaryDirectory() throws IOException {
        FileUtils.deleteDirectory(temporary.toFile());
        Files.createFile(temporary);
    }

    /** @param name such as {@code STOP} */
    public void signal(String name) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().waitFor()).isZero();
    }

    /** As {@code kill -9} does. */
    public void kill() {
        process.destroyForcibly().onExit().join();
        FileUtils.deleteQuietly(temporary.toFile());
    }

    @Override
    public void close() {
        kill();
    }

    private static void exhaustHeap() {
        while (true) {
            BALLAST.add(new byte[1 << 16]);
        }
    }

    private String answer() throws IOException {
        BufferedReader output = process.inputReader(UTF_8);
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.startsWith(ANSWER)) {
                return line.substring(ANSWER.length());
            }
            log.append(line).append('\n');
        }
        throw new IOException("the server ended:\n" + log);
    }
}
