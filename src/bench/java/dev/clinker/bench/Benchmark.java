package dev.clinker.bench;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs each workload as a job and in its rival, in turns, checks that they agree, and prints a table. */
public final class Benchmark {
    private final Options options;
    private final @Nullable Service service;
    private final Data data;
    private final Map<String, Double> ratiosToDuckDb = new LinkedHashMap<>();

    private Benchmark(Options options, @Nullable Service service, Data data) {
        this.options = options;
        this.service = service;
        this.data = data;
    }

    public static void main(String[] arguments) throws Exception {
        Options options = Options.fromProperties();
        try (Service service = options.jobs() ? new Service(options) : null) {
            for (int rows : options.rows()) {
                System.out.printf("%n%,d rows, -Xmx%s, the median of %d after %d to warm up%n%n",
                        rows, options.heap(), options.pairs(), options.warmUps());
                try (Data data = new Data(options.data(), rows)) {
                    new Benchmark(options, service, data).run();
                }
            }
        }
    }

    private void run() throws Exception {
        System.out.println("| Workload | Rival | Ratio | Job | Round trip | Copy | Peak heap | SHA-256 |");
        System.out.println("| --- | --- | --- | --- | --- | --- | --- | --- |");
        for (Workload workload : options.workloads()) {
            measure(workload);
        }
        if (!ratiosToDuckDb.isEmpty()) {
            double meanLog = ratiosToDuckDb.values().stream().mapToDouble(Math::log).average().orElseThrow();
            Map.Entry<String, Double> worst = Collections.max(ratiosToDuckDb.entrySet(), Map.Entry.comparingByValue());
            System.out.printf(Locale.ROOT, "%nAgainst DuckDB: geometric mean %.2f, worst %.2f (`%s`)%n",
                    Math.exp(meanLog), worst.getValue(), worst.getKey());
        }
    }

    private void measure(Workload workload) throws Exception {
        List<Path> inputs = new ArrayList<>();
        for (String name : workload.inputs()) {
            inputs.add(data.input(name));
        }
        Path output = data.output("job.out");
        Rival.Trial trial = options.rivals() && workload.rival() != null
                ? workload.rival().prepare(workload, data)
                : null;
        List<JobRun> jobs = new ArrayList<>();
        List<Double> rivalSeconds = new ArrayList<>();
        for (int i = 0; i < options.warmUps() + options.pairs(); i++) {
            if (service != null) {
                jobs.add(JobRun.of(service, workload, inputs, output));
                // Or the download's unwritten pages would slow down whoever syncs next.
                sync(output);
            }
            if (trial != null) {
                long start = System.nanoTime();
                trial.run();
                rivalSeconds.add(secondsSince(start));
            }
        }

        String rival = trial == null ? "" : workload.rival().name() + " " + seconds(median(rivalSeconds::get));
        String ratio = "";
        if (service != null && trial != null) {
            trial.check(output);
            double median = median(run -> jobs.get(run).seconds() / rivalSeconds.get(run));
            ratio = String.format(Locale.ROOT, "%.2f", median);
            if (workload.rival() instanceof DuckDb) {
                ratiosToDuckDb.put(workload.name(), median);
            }
        }
        String job = service == null ? "| | | |" : jobCells(jobs, copySeconds(inputs, output), service.peakHeap());
        System.out.printf("| `%s` | %s | %s | %s |%n", workload.name(), rival, ratio, job);
    }

    private String jobCells(List<JobRun> jobs, double copySeconds, int peakHeap) {
        if (jobs.stream().map(JobRun::sha256).distinct().count() > 1) {
            throw new IllegalStateException("the runs of one workload wrote different bytes");
        }
        return "%s | %s | %s | %d MB | `%.8s`".formatted(
                seconds(median(run -> jobs.get(run).seconds())),
                seconds(median(run -> jobs.get(run).roundTrip())),
                seconds(copySeconds),
                peakHeap,
                jobs.getFirst().sha256());
    }

    /** The time to copy the inputs, synced as uploads are, and the output. */
    private static double copySeconds(List<Path> inputs, Path output) throws IOException {
        List<Path> copies = new ArrayList<>();
        long start = System.nanoTime();
        for (Path input : inputs) {
            copies.add(Files.copy(input, output.resolveSibling(input.getFileName() + ".copy"), REPLACE_EXISTING));
            sync(copies.getLast());
        }
        copies.add(Files.copy(output, output.resolveSibling("job.copy"), REPLACE_EXISTING));
        double seconds = secondsSince(start);
        for (Path copy : copies) {
            Files.delete(copy);
        }
        return seconds;
    }

    static void sync(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    private static String seconds(double seconds) {
        return String.format(Locale.ROOT, "%.2f s", seconds);
    }

    /** Of a figure of each run after the warm-up. */
    private double median(IntToDoubleFunction figure) {
        IntStream runs = IntStream.range(options.warmUps(), options.warmUps() + options.pairs());
        return runs.mapToDouble(figure).sorted().toArray()[options.pairs() / 2];
    }
}
