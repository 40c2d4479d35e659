package dev.clinker.engine.window;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.Program;
import dev.clinker.cxl.WindowArguments;
import dev.clinker.cxl.vector.VectorRoutine;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.group.Groups;
import dev.clinker.plan.graph.Grouping;
import dev.clinker.plan.graph.WindowFrame;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.Answers;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a transform's rows, and gives them back in input order, marked with the result of each call. */
public final class Windows {
    private final Program program;
    private final @Nullable WindowFrame frame;
    private final NodeScope scope;
    private final List<WindowSite> sites;
    private final Groups groups;
    private final Results results;

    public Windows(Program program, Grouping partitions, @Nullable WindowFrame frame, NodeScope scope) {
        this.frame = frame;
        this.program = program;
        this.scope = scope;
        this.sites = WindowSite.of(program.windowCalls(), frame != null);
        this.groups = new Groups(scope, partitions, sites.stream()
                .sorted(Comparator.comparingInt(WindowSite::firstMark))
                .flatMap(site -> Stream.of(site.call().type().kind(), Kind.ANY))
                .toList());
        this.results = new Results(scope);
    }

    public Receiver receiver(Step step) {
        WindowArguments arguments = program.windowArguments(scope.environment(step));
        return groups.receiver(step, new Groups.Notes() {
            @Override
            public Value[] of(Row row) {
                Value[] note = new Value[sites.size() * WindowSite.NOTE_SIZE];
                for (WindowSite site : sites) {
                    site.note(row, arguments, note);
                }
                return note;
            }

            @Override
            public Vector[] of(Batch batch, Deferred deferred) {
                Vector[] given = arguments.ofAll(batch, deferred);
                Vector[] note = Vector.nulls(sites.size() * WindowSite.NOTE_SIZE);
                for (WindowSite site : sites) {
                    site.note(given, Selection.all(batch.size()), deferred, note);
                }
                return note;
            }
        });
    }

    /** Once all rows have come: feeds them with their marks. */
    public void feed(Feeder feeder, Function<Step, Receiver> receivers) throws IOException {
        Answers marks = groups.scan((work, found) -> new PartitionScan(sites, Neighbours.of(sites, work, found),
                frame == null ? null : new Frames(frame, sites, found, work.space()), results, work.space(),
                scope.node()));
        results.charge();
        groups.feed(marks, feeder, receivers);
    }

    /** Runs the program on a marked row. Any thread may. */
    public void run(Program.Runner runner, Row marked, Consumer<Row> out) {
        groups.check(marked);
        runner.run(marked, call -> result(sites.get(call), marked), out);
    }

    /** The same for a batch. It defers the rows whose marks hold a failure, or stand for a large result. */
    public VectorRoutine.Result run(Program.Runner runner, Batch marked, Deferred deferred) {
        deferred.addUnlessNull(groups.failuresOf(marked));
        sites.forEach(site -> deferred.addUnlessNull(groups.markOf(marked, site.firstMark() + 1)));
        return runner.apply(marked, deferred.finishedOf(Selection.all(marked.size())), deferred,
                call -> groups.markOf(marked, sites.get(call).firstMark()));
    }

    /** Once all rows have run. */
    public void close() {
        results.close();
    }

    private Value result(WindowSite site, Row marked) {
        try {
            return results.read(groups.markOf(marked, site.firstMark()), groups.markOf(marked, site.firstMark() + 1));
        } catch (RecordFailure failure) {
            throw failure.at(site.call().span());
        }
    }
}
