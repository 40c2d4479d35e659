package dev.clinker.cxl.eval;

import dev.clinker.cxl.eval.StatementCompiler.Effect;
import dev.clinker.record.Row;
import dev.clinker.record.Value;

/** What an aggregate program does with a record before it is grouped. */
public final class CallArguments {
    private final Effect[] statements;
    private final Evaluator[] arguments;

    CallArguments(Effect[] statements, Evaluator[] arguments) {
        this.statements = statements;
        this.arguments = arguments;
    }

    public int count() {
        return arguments.length;
    }

    /** False if a {@code filter} drops the frame's record. */
    public boolean evaluate(EvaluationFrame frame, Value[] into) {
        if (!Effect.runAll(statements, frame)) {
            return false;
        }
        for (int i = 0; i < arguments.length; i++) {
            Row.store(into, i, frame.evaluate(arguments[i]));
        }
        return true;
    }
}
