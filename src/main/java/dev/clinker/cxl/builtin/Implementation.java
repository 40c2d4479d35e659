package dev.clinker.cxl.builtin;

import dev.clinker.record.Value;

/**
 * The code of a {@link Builtin}. It is held in one of three shapes, rather than adapted to a single one, so that a call
 * makes only one jump which the JIT cannot predict.
 */
sealed interface Implementation {

    @FunctionalInterface
    interface OfReceiver<R> {
        Value apply(WorkMeter work, R receiver);
    }

    @FunctionalInterface
    interface OfOne<R, A> {
        Value apply(WorkMeter work, R receiver, A argument);
    }

    @FunctionalInterface
    interface OfTwo<R, A, B> {
        Value apply(WorkMeter work, R receiver, A first, B second);
    }

    record Nullary(OfReceiver<Object> code) implements Implementation {}

    record Unary(OfOne<Object, Object> code) implements Implementation {}

    record Binary(OfTwo<Object, Object, Object> code) implements Implementation {}

    /** Arguments that the code does not take are ignored. */
    static Value run(Implementation body, WorkMeter work, Value receiver, Object first, Object second) {
        return switch (body) {
            case Nullary nullary -> nullary.code().apply(work, receiver);
            case Unary unary -> unary.code().apply(work, receiver, first);
            case Binary binary -> binary.code().apply(work, receiver, first, second);
        };
    }
}
