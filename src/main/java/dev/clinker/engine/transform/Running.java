package dev.clinker.engine.transform;

import dev.clinker.cxl.Program;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.engine.window.Windows;
import dev.clinker.plan.graph.TransformNode;
import dev.clinker.record.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A transform's program, with its window if it has one, for one thread. Values after a row's columns are dropped. */
final class Running {

    private final Program.Runner program;
    private final @Nullable Windows windows;
    private final boolean simple;

    Running(TransformNode node, @Nullable Windows windows, Environment environment) {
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
        return program.apply(row);
    }

    List<Row> all(Row row) {
        List<Row> made = new ArrayList<>();
        if (windows == null) {
            program.run(row, made::add);
        } else {
            windows.run(program, row, made::add);
        }
        return made;
    }
}
