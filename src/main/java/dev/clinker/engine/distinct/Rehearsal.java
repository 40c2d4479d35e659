package dev.clinker.engine.distinct;

import dev.clinker.cxl.eval.Environment;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.StepEnvironment;
import dev.clinker.engine.group.Ledger;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.ChunkSource;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** One run over the waiting rows that learns the keys of one statement, and leaves no other trace. */
final class Rehearsal {

    private final NodeScope scope;
    private final int statement;
    private final KeySort keys;
    private final Ledger rows;
    private final Verdicts earlier;
    private final Function<Environment, Consumer<Row>> programs;
    private final ByteBuilder key = new ByteBuilder();
    private Consumer<Row> program;
    private long place;

    Rehearsal(NodeScope scope, int statement, KeySort keys, Function<Environment, Consumer<Row>> programs) {
        this.scope = scope;
        this.statement = statement;
        this.keys = keys;
        this.rows = new Ledger(scope.spill(), 1);
        this.earlier = new Verdicts(statement);
        this.programs = programs;
        this.program = programs.apply(new Scenery());
    }

    /** @param row marked with the verdicts of the statements before this one */
    void accept(Row row) {
        rows.keep(++place, row);
        earlier.turnTo(row);
        try {
            program.accept(row);
        } catch (RecordFailure failure) {
            // The row fails again in the real run, which rejects it.
        }
    }

    /** Leaves nothing outside the budget, such as what the program made for the last row. */
    void flush() {
        rows.flush();
        keys.flush();
        earlier.turnTo(Row.of());
        program = programs.apply(new Scenery());
    }

    /** After the last row. */
    void judge() {
        keys.judge(rows);
    }

    /** After {@link #judge}: the rows, each with one more verdict. */
    ChunkSource marked() {
        return rows.chunks();
    }

    /** The job, but with nobody reading the traces. */
    private final class Scenery extends StepEnvironment {

        Scenery() {
            super(scope.job(), scope.node().name(), null);
        }

        @Override
        public void trace(Supplier<String> entry) {}

        @Override
        public boolean firstSeen(int asking, Value[] values) {
            if (asking < statement) {
                return earlier.firstSeen(asking, values);
            }
            keys.add(SeenKeys.encode(values, key), place);
            key.clear();
            return false;
        }
    }
}
