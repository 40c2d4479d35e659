package dev.clinker.cxl;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.check.AggregateCall;
import dev.clinker.cxl.check.CheckedScript;
import dev.clinker.cxl.check.FrameLayout;
import dev.clinker.cxl.check.Reads;
import dev.clinker.cxl.check.Scope;
import dev.clinker.cxl.eval.CallArguments;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.cxl.eval.EvaluationFrame;
import dev.clinker.cxl.eval.Generator;
import dev.clinker.cxl.eval.Routine;
import dev.clinker.cxl.vector.VectorCompiler;
import dev.clinker.cxl.vector.VectorFrame;
import dev.clinker.cxl.vector.VectorRoutine;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/**
 * CXL over groups, in two halves. {@link Records} computes the arguments of the aggregate calls for each record; the
 * node groups them and works out each call's result; {@link Groups} computes the output from those.
 */
public final class Aggregation {
    private final List<AggregateCall> calls;
    private final CheckedScript.Output output;
    private final Reads reads;
    private final FrameLayout layout;
    private final int[] keyPositions;
    private final int inputWidth;
    private final CallArguments arguments;
    private final Routine routine;
    private final VectorRoutine argumentLoops;
    private final VectorRoutine groupLoops;

    Aggregation(CheckedScript.Grouped checked, Scope scope, Generator generator) {
        this.calls = checked.calls();
        this.output = checked.output();
        this.reads = checked.reads();
        this.layout = checked.layout();
        this.keyPositions = checked.keyPositions().stream().mapToInt(Integer::intValue).toArray();
        this.inputWidth = scope.input().size();
        this.arguments = generator.aggregateArguments(checked);
        this.routine = generator.routine(checked.forGroup(), output, checked.layout());
        this.argumentLoops = VectorCompiler.terms(checked.forRecord(), checked.arguments(), generator);
        this.groupLoops = VectorCompiler.program(checked.forGroup(), output, key -> keyPositions[key], generator);
    }

    /** A call's place in this list is its number. */
    public List<AggregateCall> calls() {
        return calls;
    }

    /** How many arguments the calls have together. */
    public int argumentCount() {
        return arguments.count();
    }

    /** It has no hidden column. Those of single expressions are named by their numbers, from 0. */
    public Schema output() {
        return output.schema();
    }

    /** False if a syntax error may have hidden an {@code emit}, so that the output may lack a column. */
    public boolean isComplete() {
        return output.complete();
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

    public Records records(Environment environment) {
        return new Records(new EvaluationFrame(layout, environment));
    }

    public Groups groups(Environment environment) {
        return new Groups(new EvaluationFrame(layout, environment));
    }

    /** Belongs to one thread. */
    public final class Records {
        private final EvaluationFrame frame;

        private final VectorFrame vectors;

        private Records(EvaluationFrame frame) {
            this.frame = frame;
            this.vectors = new VectorFrame(frame);
        }

        /** The arguments for a batch. It throws no failure, but defers the row. */
        public VectorRoutine.Result accept(Batch batch, Deferred deferred) {
            return argumentLoops.run(vectors, batch, Selection.all(batch.size()), deferred);
        }

        /**
         * Runs the lets and filters, and then computes every argument, so that a record which fails counts in no call.
         *
         * @param into takes the {@link #argumentCount()} arguments, each call's from its
         *        {@link AggregateCall#firstArgument()}; it may be the same array each time
         * @return false if a {@code filter} drops the record
         * @throws RecordFailure if the record fails
         */
        public boolean accept(Row row, Value[] into) {
            frame.start(row.values(), row.origin());
            return arguments.evaluate(frame, into);
        }
    }

    /** Belongs to one thread. */
    public final class Groups {
        private final EvaluationFrame frame;

        /** An input row in which only the keys are set, since nothing else can be read of a group. */
        private final Value[] keyed = new Value[inputWidth];

        private final VectorFrame vectors;

        private Groups(EvaluationFrame frame) {
            this.frame = frame;
            this.vectors = new VectorFrame(frame);
        }

        /** The columns of {@link #output()} for some of a batch of groups. It throws no failure, but defers the row. */
        public VectorRoutine.Result finish(Vector[] keys, IntFunction<Vector> results, int size, Deferred deferred) {
            Vector[] columns = Vector.nulls(inputWidth);
            for (int i = 0; i < keyPositions.length; i++) {
                columns[keyPositions[i]] = keys[i];
            }
            vectors.supply(results);
            return groupLoops.run(vectors, Batch.of(size, columns), deferred.finishedOf(Selection.all(size)), deferred);
        }

        /**
         * The values of {@link #output()} for one group, in a new array.
         *
         * @param keys in the order that they were given to the compiler
         * @param results gives a call's result, by its number. It is asked only when the call is reached, and may throw
         *        a {@link RecordFailure}, as for a sum that overflowed.
         * @throws RecordFailure if the group fails
         */
        public Value[] finish(Value[] keys, IntFunction<Value> results) {
            for (int i = 0; i < keyPositions.length; i++) {
                keyed[keyPositions[i]] = keys[i];
            }
            frame.start(keyed, Origin.NONE);
            frame.supply(results);
            return Objects.requireNonNull(routine.build(frame, Arrays.copyOf(keys, output.inherited())));
        }
    }
}
