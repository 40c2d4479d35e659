package dev.clinker.engine.cluster;

import dev.clinker.cxl.check.Reads;
import dev.clinker.engine.source.SourceOperator;
import dev.clinker.format.Input;
import dev.clinker.format.SplittableReader.Scan;
import dev.clinker.format.SplittableReader.Split;
import dev.clinker.format.SplittableReader.Splitter;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.stage.Placement;
import dev.clinker.record.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads one source on the cluster: finds the splits of its files, numbers those, and has tasks read them. */
final class SourceStage implements StageRunner.Observer {
    private final SourceNode source;
    private final Coordinator.Server server;
    private final SourceOperator operator;
    private final StageRunner runner;
    private final Layout layout;
    private final List<Input> files;
    private final List<SourceFile> numbered = new ArrayList<>();
    /** Of the file at hand. */
    private final List<SourceOperator.Reading> readings = new ArrayList<>();
    private List<List<Piece>> piecesByTask = List.of();

    /**
     * A file, or one split of it.
     *
     * @param bytes its share of the file's size
     */
    private record Piece(int file, @Nullable Split split, long bytes, boolean endsFile) {}

    private record FileScan(int file, Scan scan) {}

    SourceStage(SourceNode source, Coordinator.Server server, StageRunner runner, Layout layout) throws IOException {
        this.source = source;
        this.server = server;
        this.operator = (SourceOperator) server.network().operator(source.name());
        this.runner = runner;
        this.layout = layout;
        this.files = server.job().bound().files(source);
    }

    void run() throws IOException {
        List<Piece> pieces = pieces(findSplits());
        number(pieces);
        piecesByTask = pack(pieces);

        Fragment fragment = runner.newFragment(piecesByTask.size());
        fragment.flowFrom(source);
        runner.run(fragment.withTasks((plan, task) -> piecesByTask.get(task)
                .forEach(piece -> plan.add(new Work.Read(numbered.get(piece.file()), piece.file(), piece.split())))),
                this);
        server.network().as(source.name(), operator::finish);
    }

    @Override
    public void finished(int task) {
        server.uploads().addProgress(piecesByTask.get(task).stream().mapToLong(Piece::bytes).sum());
    }

    @Override
    public void reported(int task, TaskReport report) throws IOException {
        for (int i = 0; i < report.readings().size(); i++) {
            Piece piece = piecesByTask.get(task).get(i);
            readings.add(report.readings().get(i));
            if (piece.endsFile()) {
                operator.absorb(files.get(piece.file()), numbered.get(piece.file()), readings);
                readings.clear();
            }
        }
    }

    /** By file, for those that can be split. The scans of all files run together, round by round. */
    private Map<Integer, Splitter> findSplits() throws IOException {
        long splitBytes = layout.sizes().splitBytes();
        Map<Integer, Splitter> splitters = new TreeMap<>();
        for (int file = 0; file < files.size(); file++) {
            Input input = files.get(file);
            if (input.size() > splitBytes) {
                server.job().control().checkpoint();
                Optional<Splitter> splitter = Placement.splitsFiles(source)
                        ? operator.splitter(input, splitBytes)
                        : Optional.empty();
                if (splitter.isPresent()) {
                    splitters.put(file, splitter.get());
                } else {
                    layout.noteFallback(source, "one task reads all of `%s`, which cannot be split"
                            .formatted(input.name()));
                }
            }
        }
        for (List<FileScan> scans = scansNeeded(splitters); !scans.isEmpty(); scans = scansNeeded(splitters)) {
            List<FileScan> round = scans;
            runner.run(runner.newFragment(round.size()).withTasks(
                    (plan, task) -> plan.add(new Work.Scan(source.name(), round.get(task).file(),
                            round.get(task).scan()))),
                    (task, report) -> report.extents().forEach(found -> Objects
                            .requireNonNull(splitters.get(round.get(task).file()))
                            .add(round.get(task).scan(), found)));
        }
        return splitters;
    }

    private static List<FileScan> scansNeeded(Map<Integer, Splitter> splitters) {
        return splitters.entrySet().stream()
                .flatMap(file -> file.getValue().scansNeeded().stream().map(scan -> new FileScan(file.getKey(), scan)))
                .toList();
    }

    private List<Piece> pieces(Map<Integer, Splitter> splitters) {
        List<Piece> pieces = new ArrayList<>();
        for (int file = 0; file < files.size(); file++) {
            long size = files.get(file).size();
            Splitter splitter = splitters.get(file);
            List<Split> splits = splitter == null ? List.of() : splitter.splits();
            long share = size / Math.max(1, splits.size());
            for (int i = 0; i < splits.size() - 1; i++) {
                pieces.add(new Piece(file, splits.get(i), share, false));
            }
            pieces.add(splits.size() <= 1
                    ? new Piece(file, null, size, true)
                    : new Piece(file, splits.getLast(), size - share * (splits.size() - 1), true));
        }
        return pieces;
    }

    /** Only {@code $source.row} needs to know how many records the files before its own have. */
    private void number(List<Piece> pieces) throws IOException {
        long[] records = new long[files.size()];
        if (files.size() > 1 && server.job().plan().nodes().stream().flatMap(PlanNode::reads)
                .anyMatch(Reads::sourceRow)) {
            List<List<Piece>> counted = pack(
                    pieces.stream().filter(piece -> piece.endsFile() && piece.file() < files.size() - 1).toList());
            runner.run(runner.newFragment(counted.size()).withTasks((plan, task) -> counted.get(task)
                    .forEach(piece -> plan.add(new Work.Count(source.name(), piece.file(), piece.split())))),
                    (task, report) -> {
                        for (int i = 0; i < report.readings().size(); i++) {
                            records[counted.get(task).get(i).file()] = report.readings().get(i).records();
                        }
                    });
        }
        long before = 0;
        for (int file = 0; file < files.size(); file++) {
            numbered.add(server.uploads().register(source, files.get(file), before));
            before += records[file];
        }
    }

    /** Small files share a task. There is always one, so that the nodes below run even with no file. */
    private List<List<Piece>> pack(List<Piece> pieces) {
        List<List<Piece>> tasks = new ArrayList<>(List.of(new ArrayList<>()));
        long bytes = 0;
        for (Piece piece : pieces) {
            boolean fits = piece.split() == null && bytes + piece.bytes() <= layout.sizes().splitBytes();
            if (!fits && !tasks.getLast().isEmpty()) {
                tasks.add(new ArrayList<>());
                bytes = 0;
            }
            tasks.getLast().add(piece);
            bytes += piece.bytes();
        }
        return tasks;
    }
}
