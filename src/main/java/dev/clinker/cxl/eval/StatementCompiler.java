package dev.clinker.cxl.eval;

import dev.clinker.cxl.check.Action;
import dev.clinker.cxl.check.Term;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the closures of statements. */
final class StatementCompiler {
    /** Besides a reference for each column. */
    private static final int BYTES_OF_A_ROW = 32;

    private final TermCompiler terms;

    StatementCompiler(TermCompiler terms) {
        this.terms = terms;
    }

    Effect[] generate(List<Action> actions) {
        Effect[] effects = new Effect[actions.size()];
        for (int i = 0; i < effects.length; i++) {
            effects[i] = generate(actions.get(i));
        }
        // Only the statements after an emit can read its slot, and few do.
        for (int i = 0; i < effects.length; i++) {
            if (actions.get(i) instanceof Action.Emit emit && terms.reads(emit.slot())) {
                effects[i] = keeping(effects[i], emit.position(), emit.slot());
            }
        }
        return effects;
    }

    private Effect generate(Action action) {
        return switch (action) {
            case Action.Define define -> define(define.slot(), terms.define(define.slot(), define.value()));
            case Action.Emit emit -> emit(emit.position(), emit.field(), terms.define(emit.slot(), emit.value()));
            case Action.WritePipeline write -> writePipeline(write.index(), terms.generate(write.value()));
            case Action.Filter filter -> filter(terms.generate(filter.condition()));
            case Action.Distinct distinct -> distinct(distinct);
            case Action.Trace trace -> trace(trace.level(), terms.generate(trace.guard()),
                    terms.generate(trace.message()));
            case Action.Each each -> each(each);
        };
    }

    private static Effect define(int slot, Evaluator value) {
        return frame -> {
            Value result = frame.evaluate(value);
            frame.slots[slot] = result;
            return true;
        };
    }

    private static Effect emit(int position, @Nullable String field, Evaluator value) {
        return frame -> {
            try {
                Value result = frame.evaluate(value);
                Row.store(frame.out, position, result);
                return true;
            } catch (RecordFailure failure) {
                throw field == null ? failure : failure.inField(field);
            }
        };
    }

    private static Effect keeping(Effect emit, int position, int slot) {
        return frame -> {
            emit.run(frame);
            frame.slots[slot] = frame.out[position];
            return true;
        };
    }

    private static Effect writePipeline(int index, Evaluator value) {
        return frame -> {
            Value result = frame.evaluate(value);
            frame.work.chargeFor(result);
            frame.cells.get(index).set(Values.detach(result));
            return true;
        };
    }

    private static Effect filter(Evaluator condition) {
        return frame -> frame.holds(condition);
    }

    private Effect distinct(Action.Distinct distinct) {
        int statement = distinct.statement();
        Evaluator[] key = terms.generate(distinct.key());
        boolean withCarried = distinct.withCarried();
        return frame -> {
            Value[] values = withCarried ? frame.carried.after(frame.evaluateAll(key)) : frame.evaluateAll(key);
            for (Value value : values) {
                frame.work.chargeFor(value);
            }
            return frame.environment().firstSeen(statement, values);
        };
    }

    private static Effect trace(String level, Evaluator guard, Evaluator message) {
        return frame -> {
            if (frame.holds(guard)) {
                Value value = frame.evaluate(message);
                boolean withheld = message instanceof RedactingEvaluator && frame.holdsSentVariable;
                frame.environment()
                        .trace(() -> level + ": "
                                + (withheld ? RedactingEvaluator.WITHHELD : frame.work.excerpt(value)));
            }
            return true;
        };
    }

    private Effect each(Action.Each each) {
        Evaluator source = terms.generateFor(each.loop().slot(), each.source());
        Effect[] body = generate(each.body());
        List<Value> whenEmpty = each.outer() ? List.of(Value.NULL) : List.of();
        boolean givesRecords = each.body().stream().noneMatch(Action.Each.class::isInstance);
        Term.Loop loop = each.loop();
        Span span = each.span();
        return frame -> {
            List<Value> items = frame.evaluate(source) instanceof ArrayValue array ? array.items() : List.of();
            Value[] before = frame.out;
            for (Value item : items.isEmpty() ? whenEmpty : items) {
                frame.work.charge(loop.weight());
                frame.work.chargeMaking(BYTES_OF_A_ROW + (long) Integer.BYTES * before.length);
                frame.slots[loop.slot()] = item;
                frame.out = before.clone();
                Effect.runAll(body, frame);
                if (givesRecords) {
                    finishRecord(frame, span);
                }
            }
            frame.out = before;
            return true;
        };
    }

    private static void finishRecord(EvaluationFrame frame, Span span) {
        if (frame.made.size() >= frame.maxExpansion) {
            throw new RecordFailure(Category.EXPANSION_LIMIT_EXCEEDED, "`emit each` would make more than "
                    + frame.maxExpansion + " records from this one; the limit is the transform's `max_expansion`")
                    .at(span);
        }
        frame.made.add(frame.out);
    }

    /** A compiled statement. */
    @FunctionalInterface
    interface Effect {
        /** False if the record is dropped. */
        boolean run(EvaluationFrame frame);

        static boolean runAll(Effect[] effects, EvaluationFrame frame) {
            for (Effect effect : effects) {
                if (!effect.run(frame)) {
                    return false;
                }
            }
            return true;
        }
    }
}
