package dev.clinker.engine.window;

import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.WindowArguments;
import dev.clinker.cxl.check.WindowCall;
import dev.clinker.cxl.check.WindowFunction;
import dev.clinker.engine.group.Failures;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * One {@code $window} call, and where its parts are in a row's note and among its marks.
 *
 * @param number among the program's calls
 * @param firstMark of its {@link Results#MARKS}
 */
record WindowSite(WindowCall call, Reach reach, int number, int firstMark) {

    /** A note has three values for each call: what it takes, how far it looks, and the failure of either. */
    static final int NOTE_SIZE = 3;

    /** By number. */
    static List<WindowSite> of(List<WindowCall> calls, boolean framed) {
        WindowSite[] sites = new WindowSite[calls.size()];
        int mark = 0;
        for (Reach reach : Reach.values()) {
            for (int number = 0; number < sites.length; number++) {
                if (Reach.of(calls.get(number).function(), framed) == reach) {
                    sites[number] = new WindowSite(calls.get(number), reach, number, mark);
                    mark += Results.MARKS;
                }
            }
        }
        return List.of(sites);
    }

    WindowFunction function() {
        return call.function();
    }

    /** Fills in this call's part of the row's note. */
    void note(Row row, WindowArguments arguments, Value[] note) {
        int at = number * NOTE_SIZE;
        Arrays.fill(note, at, at + NOTE_SIZE, Value.NULL);
        try {
            note[at] = checked(arguments.value(number, row));
            if (reach() == Reach.NEIGHBOUR) {
                note[at + 1] = arguments.distance(number, row);
            }
        } catch (RecordFailure failure) {
            note[at + 2] = Failures.pack(reach() == Reach.NEIGHBOUR ? failure : shared(failure, row));
        }
    }

    /** The same for a batch, from what {@link WindowArguments#ofAll} gave. */
    void note(Vector[] arguments, Selection rows, Deferred deferred, Vector[] note) {
        note[number * NOTE_SIZE] = arguments[2 * number];
        if (reach() == Reach.NEIGHBOUR) {
            note[number * NOTE_SIZE + 1] = arguments[2 * number + 1];
        }
        if (compares()) {
            deferred.addContainers(arguments[2 * number], rows);
        }
    }

    Value value(Value[] note) {
        return note[number * NOTE_SIZE];
    }

    Value distance(Value[] note) {
        return note[number * NOTE_SIZE + 1];
    }

    Value failure(Value[] note) {
        return note[number * NOTE_SIZE + 2];
    }

    private boolean compares() {
        return function() == WindowFunction.MIN || function() == WindowFunction.MAX;
    }

    private Value checked(Value value) {
        if (compares() && (value instanceof ArrayValue || value instanceof MapValue)) {
            throw new RecordFailure(Values.describe(value) + " has no order");
        }
        return value;
    }

    /** The failure as the other rows of the partition get it. */
    private RecordFailure shared(RecordFailure failure, Row culprit) {
        return new RecordFailure(failure.category(), "the argument of `$window.%s` fails for %s: %s"
                .formatted(function(), Failures.describe(culprit.origin()), failure.message()))
                .at(Objects.requireNonNullElse(failure.span(), call.span()));
    }
}
