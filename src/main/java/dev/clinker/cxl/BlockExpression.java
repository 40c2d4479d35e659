package dev.clinker.cxl;

import dev.clinker.cxl.check.AggregateCall;
import dev.clinker.cxl.check.BlockVariable;
import dev.clinker.cxl.check.CheckedScript;
import dev.clinker.cxl.check.Reads;
import dev.clinker.cxl.check.Term;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.cxl.eval.EvaluationFrame;
import dev.clinker.cxl.eval.Evaluator;
import dev.clinker.cxl.eval.Generator;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * An expression of an output's {@code set}, over the rows of one block. The node works out its aggregate calls, and
 * makes sure that what it reads outside them has one value in all the rows.
 */
public final class BlockExpression {
    private final CheckedScript.InBlock checked;
    private final Evaluator evaluator;
    private final Evaluator[] arguments;
    private final Evaluator[] plainReads;
    private final @Nullable Value constant;

    BlockExpression(CheckedScript.InBlock checked, Generator generator) {
        CheckedScript.Formula whole = checked.formula();
        Function<Term, Evaluator> generate = term -> generator
                .expression(new CheckedScript.Formula(term, whole.layout(), whole.reads(), whole.span()), 0);
        this.checked = checked;
        this.evaluator = generate.apply(whole.term());
        this.arguments = checked.arguments().stream().map(generate).toArray(Evaluator[]::new);
        this.plainReads = checked.plain().values().stream().map(generate).toArray(Evaluator[]::new);
        this.constant = generator.constantOf(whole.term());
    }

    public Type type() {
        return checked.formula().term().type();
    }

    public Reads reads() {
        return checked.formula().reads();
    }

    /** Whether it reads a column, or a variable that comes with a row. */
    public boolean readsRows() {
        return checked.readsRows();
    }

    public Set<BlockVariable> variables() {
        return checked.variables();
    }

    /** Its value, if the plan knows it. */
    public @Nullable Value constant() {
        return constant;
    }

    /** A call's place in this list is its number. */
    public List<AggregateCall> calls() {
        return checked.calls();
    }

    /** The columns and variables of a row that it reads outside any call. */
    public List<String> plainReads() {
        return List.copyOf(checked.plain().keySet());
    }

    public Runner runner(Environment environment) {
        return new Runner(new EvaluationFrame(checked.formula().layout(), environment));
    }

    /** Belongs to one thread. Its methods throw {@link RecordFailure}, and can then be called again. */
    public final class Runner {
        private final EvaluationFrame frame;
        private final Value[] argumentValues = new Value[arguments.length];

        private Runner(EvaluationFrame frame) {
            this.frame = frame;
        }

        /** Sets what gives the results of the calls by their numbers, and of each {@link BlockVariable}. */
        public void supply(IntFunction<Value> results) {
            frame.supply(results);
        }

        /** @param row any of the block's */
        public Value evaluate(Row row) {
            return valueOf(evaluator, row);
        }

        /** One of the {@link #plainReads()}. */
        public Value plainRead(int index, Row row) {
            return valueOf(plainReads[index], row);
        }

        /** Of all the calls, in an array that the next row reuses. */
        public Value[] arguments(Row row) {
            for (int i = 0; i < arguments.length; i++) {
                argumentValues[i] = valueOf(arguments[i], row);
            }
            return argumentValues;
        }

        private Value valueOf(Evaluator term, Row row) {
            if (term instanceof Evaluator.Input column) {
                return row.get(column.position());
            }
            frame.start(row.values(), row.origin());
            return frame.evaluate(term);
        }
    }
}
