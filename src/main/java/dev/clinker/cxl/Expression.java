package dev.clinker.cxl;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.check.CheckedScript;
import dev.clinker.cxl.check.FrameLayout;
import dev.clinker.cxl.check.Reads;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.cxl.eval.EvaluationFrame;
import dev.clinker.cxl.eval.Evaluator;
import dev.clinker.cxl.eval.Generator;
import dev.clinker.cxl.vector.VectorCompiler;
import dev.clinker.cxl.vector.VectorFrame;
import dev.clinker.cxl.vector.VectorRoutine;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Type;
import dev.clinker.record.Value;

/** One expression over one record. */
public final class Expression {
    private final Type type;
    private final Span span;
    private final Reads reads;
    private final FrameLayout layout;
    private final Evaluator evaluator;
    private final VectorRoutine loops;

    /** @param offset where the rows that it will be given start in the row that it was checked for */
    Expression(CheckedScript.Formula checked, int offset, Generator generator) {
        this.type = checked.term().type();
        this.span = checked.span();
        this.reads = checked.reads();
        this.layout = checked.layout();
        this.evaluator = generator.expression(checked, offset);
        this.loops = VectorCompiler.expression(checked.term(), offset, generator);
    }

    public Type type() {
        return type;
    }

    public Span span() {
        return span;
    }

    public Reads reads() {
        return reads;
    }

    /** False if it defers every row of a batch. */
    public boolean hasLoops() {
        return loops.hasLoops();
    }

    public Runner runner(Environment environment) {
        return new Runner(evaluator, loops, new EvaluationFrame(layout, environment));
    }

    /** Its methods throw {@link RecordFailure} for a record that fails, and can then be given the next. */
    public static final class Runner {
        private final Evaluator evaluator;
        private final VectorRoutine loops;
        private final EvaluationFrame frame;
        private final VectorFrame vectors;

        private Runner(Evaluator evaluator, VectorRoutine loops, EvaluationFrame frame) {
            this.loops = loops;
            this.vectors = new VectorFrame(frame);
            this.evaluator = evaluator;
            this.frame = frame;
        }

        public Value evaluate(Row row) {
            frame.start(row.values(), row.origin());
            return frame.evaluate(evaluator);
        }

        /** The values of some rows of a batch. It throws no failure, but defers the row. */
        public Vector evaluate(Batch batch, Selection rows, Deferred deferred) {
            return loops.run(vectors, batch, rows, deferred).values()[0];
        }

        /** Those of the rows for which a condition is true, and which are not deferred. */
        public Selection filter(Batch batch, Selection rows, Deferred deferred) {
            VectorRoutine.Result result = loops.run(vectors, batch, rows, deferred);
            return result.kept().where(result.values()[0]);
        }

        /** Whether a condition is true; null is not. */
        public boolean test(Row row) {
            frame.start(row.values(), row.origin());
            return frame.holds(evaluator);
        }
    }
}
