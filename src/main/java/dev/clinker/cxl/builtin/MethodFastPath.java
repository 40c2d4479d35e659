package dev.clinker.cxl.builtin;

import dev.clinker.batch.Vector;
import dev.clinker.record.Kind;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A short way through a {@link Builtin} for one row of vectors, which boxes nothing. It gives just what the builtin's
 * own code would, and charges no less.
 *
 * @param receiver the kind of vector that it reads
 * @param arguments likewise; a call may leave out the last ones, if they are optional
 * @param slices whether its results are parts of the receiver's strings
 */
public record MethodFastPath(Kind receiver, List<Kind> arguments, boolean slices, Code code) {
    /** Is given only rows whose receiver and arguments are all flat. */
    @FunctionalInterface
    public interface Code {
        /** Sets the row of {@code out}; or gives false, which leaves the row to the builtin's own code. */
        boolean apply(WorkMeter work, Vector receiver, Vector[] arguments, int row, Vector out);
    }

    static MethodFastPath of(Kind receiver, Code code, Kind... arguments) {
        return new MethodFastPath(receiver, List.of(arguments), false, code);
    }

    static MethodFastPath slicing(Code code, Kind... arguments) {
        return new MethodFastPath(Kind.STRING, List.of(arguments), true, code);
    }

    boolean suits(Vector target, Vector[] given) {
        return target.kind() == receiver && given.length <= arguments.size()
                && IntStream.range(0, given.length).allMatch(i -> given[i].kind() == arguments.get(i));
    }
}
