package dev.clinker.engine.transform;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.cxl.Program;
import dev.clinker.cxl.vector.VectorRoutine;
import dev.clinker.engine.distinct.Distinct;
import dev.clinker.engine.distinct.DistinctEnvironment;
import dev.clinker.engine.window.Windows;
import dev.clinker.plan.graph.TransformNode;
import dev.clinker.record.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A transform's program, with its window if it has one, for one thread. Values after a row's columns are dropped. */
final class ProgramRunner implements Distinct.Program {

    private final Program.Runner program;
    private final @Nullable Windows windows;
    private final boolean simple;
    private final DistinctEnvironment environment;

    ProgramRunner(TransformNode node, @Nullable Windows windows, DistinctEnvironment environment) {
        this.environment = environment;
        this.program = node.program().runner(environment, node.maxExpansion());
        this.windows = windows;
        this.simple = windows == null && !node.program().fansOut();
    }

    /** Whether {@link #one} will do. */
    boolean isSimple() {
        return simple;
    }

    /** What the row becomes, or null if it is dropped. */
    @Nullable
    Row one(Row row) {
        environment.turnTo(row);
        return program.apply(row);
    }

    @Override
    public VectorRoutine.Result run(Batch batch, Deferred deferred) {
        environment.turnTo(batch);
        return windows == null
                ? program.apply(batch, Selection.all(batch.size()), deferred)
                : windows.run(program, batch, deferred);
    }

    @Override
    public List<Row> run(Row row) {
        environment.turnTo(row);
        List<Row> made = new ArrayList<>();
        if (windows == null) {
            program.run(row, made::add);
        } else {
            windows.run(program, row, made::add);
        }
        return made;
    }
}
