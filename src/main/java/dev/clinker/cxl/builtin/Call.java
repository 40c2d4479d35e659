package dev.clinker.cxl.builtin;

import dev.clinker.batch.Vector;
import dev.clinker.cxl.builtin.Parameter.Trait;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One checked call of a method, ready to run. It is immutable, and any thread may invoke it.
 *
 * <p>Invoke it with the arguments that it was bound with, constants too. Nulls and whatever the static types left open
 * are dealt with here. A {@link RecordFailure} comes without a place, which the caller adds.
 */
public final class Call {
    private final List<Builtin> candidates;
    private final Type type;
    private final Implementation body;
    private final boolean checksReceiver;
    private final boolean seesNull;
    private final boolean isVariadic;
    private final ArgumentConversion first;
    private final ArgumentConversion second;

    Call(List<Builtin> candidates, Type receiver, List<ArgumentConversion> slots, Type type) {
        Builtin method = candidates.getFirst();
        this.candidates = candidates;
        this.type = type;
        this.body = method.body();
        this.checksReceiver = !method.receiver().alwaysFits(receiver);
        this.seesNull = method.seesNull();
        this.isVariadic = method.has(Trait.VARIADIC);
        this.first = slots.isEmpty() ? ArgumentConversion.UNUSED : slots.get(0);
        this.second = slots.size() < 2 ? ArgumentConversion.UNUSED : slots.get(1);
    }

    static String receiverMisfit(List<Builtin> namesakes, String found) {
        Kinds wanted = namesakes.stream().map(Builtin::receiver).reduce(Kinds::or).orElseThrow();
        return "`" + namesakes.getFirst().name() + "` is a method of " + wanted.withArticle() + ", but found " + found;
    }

    public String name() {
        return candidates.getFirst().name();
    }

    /** Of the result. */
    public Type type() {
        return type;
    }

    /** The builtin's short way for vectors of these kinds, if it has one. */
    public @Nullable MethodFastPath flatBody(Vector receiver, Vector[] arguments) {
        MethodFastPath flat = candidates.getFirst().flatBody();
        return flat != null && !checksReceiver && flat.suits(receiver, arguments) ? flat : null;
    }

    public Value invoke(WorkMeter work, Value receiver) {
        return run(work, receiver, Value.NULL, Value.NULL);
    }

    public Value invoke(WorkMeter work, Value receiver, Value argument) {
        return isVariadic
                ? runWith(work, receiver, new Value[]{argument})
                : run(work, receiver, argument, Value.NULL);
    }

    public Value invoke(WorkMeter work, Value receiver, Value firstArgument, Value secondArgument) {
        return isVariadic
                ? runWith(work, receiver, new Value[]{firstArgument, secondArgument})
                : run(work, receiver, firstArgument, secondArgument);
    }

    /** For any number of arguments. The array is not kept. */
    public Value invoke(WorkMeter work, Value receiver, Value[] arguments) {
        if (isVariadic) {
            return runWith(work, receiver, arguments);
        }
        return run(work, receiver,
                arguments.length > 0 ? arguments[0] : Value.NULL,
                arguments.length > 1 ? arguments[1] : Value.NULL);
    }

    /** The closure is not kept. */
    public Value invoke(WorkMeter work, Value receiver, Closure closure) {
        return runWith(work, receiver, first.admit(work, closure));
    }

    private Value run(WorkMeter work, Value receiver, Value firstArgument, Value secondArgument) {
        if (isCancelledBy(receiver) || first.isCancelledBy(firstArgument) || second.isCancelledBy(secondArgument)) {
            return Value.NULL;
        }
        Implementation chosen = bodyFor(receiver);
        Object firstAdmitted = first.admit(work, firstArgument);
        Object secondAdmitted = second.admit(work, secondArgument);
        if (firstAdmitted == null || secondAdmitted == null) {
            return Value.NULL;
        }
        work.charge(1);
        return Implementation.run(chosen, work, receiver, firstAdmitted, secondAdmitted);
    }

    private Value runWith(WorkMeter work, Value receiver, Object admitted) {
        if (isCancelledBy(receiver)) {
            return Value.NULL;
        }
        work.charge(1);
        return Implementation.run(bodyFor(receiver), work, receiver, admitted, Value.NULL);
    }

    private boolean isCancelledBy(Value receiver) {
        return receiver instanceof NullValue && !seesNull;
    }

    private Implementation bodyFor(Value receiver) {
        if (!checksReceiver) {
            return body;
        }
        for (Builtin candidate : candidates) {
            if (candidate.receiver().contains(receiver.kind())) {
                return candidate.body();
            }
        }
        throw new RecordFailure(receiverMisfit(candidates, Values.describe(receiver))).withValue(receiver);
    }
}
