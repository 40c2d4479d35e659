package dev.clinker.cxl.eval;

import dev.clinker.record.Value;

/**
 * A compiled expression. Run it through {@link EvaluationFrame#evaluate}, which spares the simplest ones a virtual
 * call.
 */
@FunctionalInterface
public interface Evaluator {
    Value compute(EvaluationFrame frame);

    record Constant(Value value) implements Evaluator {
        @Override
        public Value compute(EvaluationFrame frame) {
            return value;
        }
    }

    record Input(int position) implements Evaluator {
        @Override
        public Value compute(EvaluationFrame frame) {
            return frame.row[position];
        }
    }

    record Slot(int index) implements Evaluator {
        @Override
        public Value compute(EvaluationFrame frame) {
            return frame.slots[index];
        }
    }
}
