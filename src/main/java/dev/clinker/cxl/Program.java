package dev.clinker.cxl;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.check.CheckedScript;
import dev.clinker.cxl.check.FrameLayout;
import dev.clinker.cxl.check.Reads;
import dev.clinker.cxl.check.WindowCall;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.cxl.eval.EvaluationFrame;
import dev.clinker.cxl.eval.Generator;
import dev.clinker.cxl.eval.Routine;
import dev.clinker.cxl.eval.WindowArgument;
import dev.clinker.cxl.vector.VectorCompiler;
import dev.clinker.cxl.vector.VectorFrame;
import dev.clinker.cxl.vector.VectorRoutine;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Statements that turn one record into none, one or several. */
public final class Program {
    public static final int DEFAULT_MAX_EXPANSION = 10_000;

    private final CheckedScript.Output output;
    private final Reads reads;
    private final FrameLayout layout;
    private final Set<String> derived;
    private final Routine routine;
    private final VectorRoutine loops;
    private final VectorRoutine windowLoops;
    private final List<WindowCall> windowCalls;
    private final List<WindowArgument> windowArguments;

    Program(CheckedScript.Statements checked, Generator generator) {
        this.output = checked.output();
        this.reads = checked.reads();
        this.layout = checked.layout();
        this.derived = checked.derived();
        this.routine = generator.routine(checked.actions(), output, layout);
        this.windowCalls = checked.windowCalls().stream().map(CheckedScript.WindowSite::call).toList();
        this.windowArguments = generator.windowArguments(checked);
        this.loops = VectorCompiler.program(checked.actions(), output, position -> position, generator);
        this.windowLoops = VectorCompiler.windowArguments(checked, generator);
    }

    /**
     * For a transform: every input column in its place, hidden ones too; a hidden column for each {@code $record}
     * variable that the node declares; and the new columns. For a combine: any kept columns, and the emitted ones.
     */
    public Schema output() {
        return output.schema();
    }

    /** False if a syntax error may have hidden an {@code emit}, so that the output may lack a column. */
    public boolean isComplete() {
        return output.complete();
    }

    /** The columns that an {@code emit} names, in the order of their first. */
    public List<String> emitted() {
        return output.emitted();
    }

    /** The input columns that an output column is computed from. */
    public List<String> lineageOf(String column) {
        return output.lineage().apply(column);
    }

    /** Whether an output column only ever holds null or the value of an input column. */
    public boolean isCopy(String column) {
        return !output.computed().contains(column);
    }

    public Reads reads() {
        return reads;
    }

    /**
     * For each column that it may compute from {@code $vars}, the members that it may give away. A scoped variable goes
     * by the name of its {@link dev.clinker.cxl.check.ScopedVariable#column()}.
     */
    public Map<String, Set<String>> derivedFromVars() {
        return derived.stream().collect(Collectors.toMap(column -> column, column -> layout.vars()));
    }

    /** Whether it writes a {@code $pipeline} variable, and so must see records in order. */
    public boolean writesPipeline() {
        return routine.writesPipeline();
    }

    /** False if it defers every row of a batch. */
    public boolean hasLoops() {
        return loops.hasLoops();
    }

    /** How many {@code distinct} statements it has. A record reaches them in the order of their numbers, once each. */
    public int distinctCount() {
        return routine.distinctCount();
    }

    /** Whether a record's way to a {@code distinct} may depend on earlier ones, by a {@code $pipeline} variable. */
    public boolean distinctFollowsState() {
        return routine.distinctFollowsState();
    }

    /** Whether it has an {@code emit each}. */
    public boolean fansOut() {
        return routine.fansOut();
    }

    /** Its {@code $window} calls. A call's place in this list is its number. */
    public List<WindowCall> windowCalls() {
        return windowCalls;
    }

    public WindowArguments windowArguments(Environment environment) {
        return new WindowArguments(windowArguments, windowLoops, new EvaluationFrame(layout, environment));
    }

    public Runner runner(Environment environment) {
        return runner(environment, DEFAULT_MAX_EXPANSION);
    }

    /** @param maxExpansion the most records that one may become */
    public Runner runner(Environment environment, long maxExpansion) {
        EvaluationFrame frame = new EvaluationFrame(layout, environment);
        frame.limitExpansion(maxExpansion);
        return new Runner(routine, loops, frame);
    }

    /**
     * Its methods throw {@link RecordFailure} for a record that fails, and can then be given the next. What they make
     * has the carried fields and origin of the row that they were given. A combine's program keeps no hold on that
     * row's array, which may be filled anew.
     */
    public static final class Runner {
        private final Routine routine;
        private final VectorRoutine loops;
        private final EvaluationFrame frame;
        private final VectorFrame vectors;

        private Runner(Routine routine, VectorRoutine loops, EvaluationFrame frame) {
            this.loops = loops;
            this.vectors = new VectorFrame(frame);
            this.routine = routine;
            this.frame = frame;
        }

        /** The columns that some rows of a batch become. It throws no failure, but defers the row. */
        public VectorRoutine.Result apply(Batch batch, Selection rows, Deferred deferred) {
            return loops.run(vectors, batch, rows, deferred);
        }

        /** The same for a program that has window calls, whose results {@code results} gives by their numbers. */
        public VectorRoutine.Result apply(Batch batch, Selection rows, Deferred deferred,
                IntFunction<Vector> results) {
            vectors.supply(results);
            return apply(batch, rows, deferred);
        }

        /** The record that {@code row} becomes, or null if it is dropped. Not for a program that fans out. */
        public @Nullable Row apply(Row row) {
            if (routine.fansOut()) {
                throw new IllegalStateException("the program fans out");
            }
            frame.start(row);
            Value[] values = routine.build(frame, row.values());
            return values == null ? null : row.withValues(values);
        }

        /** Hands over the records that {@code row} becomes, but only once all of them are made. */
        public void run(Row row, Consumer<Row> out) {
            if (routine.fansOut()) {
                frame.start(row);
                for (Value[] values : routine.buildAll(frame, row.values())) {
                    out.accept(row.withValues(values));
                }
                return;
            }
            Row result = apply(row);
            if (result != null) {
                out.accept(result);
            }
        }

        /**
         * Runs a program that has window calls.
         *
         * @param results gives a call's result for this record, by its number. It is asked only when the call is
         *        reached, and may throw a {@link RecordFailure}, as for a sum that overflowed.
         */
        public void run(Row row, IntFunction<Value> results, Consumer<Row> out) {
            frame.supply(results);
            run(row, out);
        }
    }
}
