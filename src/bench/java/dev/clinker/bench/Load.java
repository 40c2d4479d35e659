package dev.clinker.bench;

import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Reply;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.awaitility.Awaitility;

/**
 * Many small jobs on a service that has just started. Each client posts a job and checks its output; any other answer
 * ends the run. It shows what the service holds on to as the jobs pile up, what a second owner's heavy use does to the
 * first one's latency, and what is left once all have expired.
 */
public final class Load {
    private static final int CLIENTS = 16;
    private static final int ROUNDS = 10;
    private static final int JOBS_A_ROUND = 2000;
    /** For each of the two measurements of latency, with few enough clients that the cores are not the limit. */
    private static final Duration COMPARISON = Duration.ofSeconds(15);
    private static final int CLIENTS_IN_COMPARISON = 2;
    private static final Duration LONGEST_EXPIRY = Duration.ofMinutes(1);

    private Load() {}

    /** @param latencies of each {@code POST /jobs?output=} */
    private record Sample(Duration elapsed, List<Duration> latencies) {
        static Sample of(List<Sample> rounds) {
            return new Sample(rounds.stream().map(Sample::elapsed).reduce(Duration.ZERO, Duration::plus),
                    rounds.stream().flatMap(round -> round.latencies().stream()).toList());
        }

        String cells() {
            double rate = latencies.size() * 1e9 / elapsed.toNanos();
            return String.format(Locale.ROOT, "%.0f | %.1f | %.1f", rate, millis(0.5), millis(0.99));
        }

        private double millis(double quantile) {
            int rank = (int) Math.ceil(quantile * latencies.size());
            return latencies.stream().sorted().toList().get(rank - 1).toNanos() / 1e6;
        }
    }

    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        Options options = Options.fromProperties();
        String[] keys = {Client.keySetting("first"), Client.keySetting("second")};
        try (Service service = new Service(options, keys)) {
            Client client = new Client(service.port());
            pileUp(service, client.as("first"));
            compare(client.as("first"), client.as("second"));
        }
        try (Service service = Service.onSameData(options, ArrayUtils.add(keys, "clinker.limits.retention=1s"))) {
            Client first = new Client(service.port()).as("first");
            Awaitility.await().atMost(LONGEST_EXPIRY)
                    .until(() -> first.get("/jobs?limit=1").json().get("jobs").isEmpty());
            // The second owner's last jobs end, and expire in the next pass.
            Thread.sleep(Duration.ofSeconds(12));
            System.out.printf(Locale.ROOT, "%nThe database after expiry: %.1f MB%n", databaseMegabytes(service));
        }
    }

    private static void pileUp(Service service, Client client)
            throws IOException, InterruptedException, ExecutionException {
        System.out.println("| Jobs | Jobs a second | Median, ms | 99th percentile, ms | Heap, MB | Database, MB |");
        System.out.println("| ---: | ---: | ---: | ---: | ---: | ---: |");
        List<Sample> rounds = new ArrayList<>();
        for (int round = 1; round <= ROUNDS; round++) {
            AtomicInteger left = new AtomicInteger(JOBS_A_ROUND);
            rounds.add(measure(client, CLIENTS, () -> left.getAndDecrement() > 0));
            System.out.printf(Locale.ROOT, "| %d | %s | %d | %.1f |%n",
                    round * JOBS_A_ROUND, rounds.getLast().cells(), service.liveHeap(), databaseMegabytes(service));
        }
        System.out.printf("| all | %s | | |%n", Sample.of(rounds).cells());
    }

    private static void compare(Client first, Client second) throws InterruptedException, ExecutionException {
        System.out.printf("%n| The first owner | Jobs a second | Median, ms | 99th percentile, ms |%n");
        System.out.println("| --- | ---: | ---: | ---: |");
        System.out.printf("| alone | %s |%n", measure(first, CLIENTS_IN_COMPARISON, during(COMPARISON)).cells());
        LoadingOwner neighbour = new LoadingOwner(second);
        try (neighbour) {
            System.out.printf("| beside the second | %s |%n",
                    measure(first, CLIENTS_IN_COMPARISON, during(COMPARISON)).cells());
        }
        System.out.printf("%nThe second owner: %s%n", neighbour.summary());
    }

    /** Each client runs one job after another, for as long as {@code more} holds. */
    private static Sample measure(Client client, int clients, BooleanSupplier more)
            throws InterruptedException, ExecutionException {
        Callable<List<Duration>> jobs = () -> {
            List<Duration> latencies = new ArrayList<>();
            while (more.getAsBoolean()) {
                latencies.add(runJob(client));
            }
            return latencies;
        };
        long start = System.nanoTime();
        List<Duration> latencies = new ArrayList<>();
        try (ExecutorService threads = Executors.newFixedThreadPool(clients)) {
            for (Future<List<Duration>> some : threads.invokeAll(Collections.nCopies(clients, jobs))) {
                latencies.addAll(some.get());
            }
        }
        return new Sample(Duration.ofNanos(System.nanoTime() - start), latencies);
    }

    private static BooleanSupplier during(Duration time) {
        Instant end = Instant.now().plus(time);
        return () -> Instant.now().isBefore(end);
    }

    private static double databaseMegabytes(Service service) {
        File database = service.dataDirectory().resolve("database").toFile();
        return FileUtils.sizeOfDirectory(database) / (double) FileUtils.ONE_MB;
    }

    private static Duration runJob(Client client) {
        long start = System.nanoTime();
        Reply reply = client.post("/jobs?output=totals", Orders.form());
        Duration latency = Duration.ofNanos(System.nanoTime() - start);
        if (!reply.expect(200).text().equals(Orders.TOTALS)) {
            throw new IllegalStateException("wrong output: " + reply.text());
        }
        return latency;
    }
}
