package dev.clinker.cxl.eval;

import dev.clinker.record.Value;
import java.util.BitSet;

/** What one window call takes from a record. Of the program, only the definitions that this needs are run. */
public final class WindowArgument {
    /** By slot. */
    private final Evaluator[] definitions;
    private final BitSet needs;
    private final Evaluator value;
    private final Evaluator distance;

    WindowArgument(Evaluator[] definitions, BitSet needs, Evaluator value, Evaluator distance) {
        this.definitions = definitions;
        this.needs = needs;
        this.value = value;
        this.distance = distance;
    }

    /** A picked column needs no definition: those of its call belong to the distance. */
    public Value value(EvaluationFrame frame) {
        return value instanceof Evaluator.Input ? frame.evaluate(value) : afterDefinitions(value, frame);
    }

    public Value distance(EvaluationFrame frame) {
        return afterDefinitions(distance, frame);
    }

    private Value afterDefinitions(Evaluator evaluator, EvaluationFrame frame) {
        for (int slot = needs.nextSetBit(0); slot >= 0; slot = needs.nextSetBit(slot + 1)) {
            frame.work.charge(1);
            frame.slots[slot] = frame.evaluate(definitions[slot]);
        }
        return frame.evaluate(evaluator);
    }
}
