package dev.clinker.engine.accumulate;

import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.check.AggregateCall;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import dev.clinker.spill.SpillSpace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of all the calls of one program, for groups numbered from 0. Threads use it as an {@link Accumulator}. */
public final class Accumulators {

    private final List<AggregateCall> calls;
    private final Accumulator[] states;
    private final int[] firstArguments;
    private int size;
    private int capacity;

    public Accumulators(List<AggregateCall> calls) {
        this(calls, null);
    }

    /** @param space for a single group of any size. Once its results or its state are taken, no record may follow. */
    public Accumulators(List<AggregateCall> calls, @Nullable SpillSpace space) {
        this.calls = calls;
        this.states = new Accumulator[calls.size()];
        this.firstArguments = new int[calls.size()];
        for (int i = 0; i < states.length; i++) {
            AggregateCall call = calls.get(i);
            states[i] = Accumulator.of(call, space);
            firstArguments[i] = call.firstArgument();
        }
    }

    /** Starts a group with no records, and gives its number. */
    public int newGroup() {
        if (size == capacity) {
            capacity = Math.max(1, 2 * capacity);
            for (Accumulator state : states) {
                state.grow(capacity);
            }
        }
        return size++;
    }

    /** Counts a record whose arguments, which an {@link ArgumentCheck} has passed, start at {@code at}. */
    public void add(int group, Value[] arguments, int at) {
        for (int i = 0; i < states.length; i++) {
            int first = at + firstArguments[i];
            // Tuned: the JIT can inline the everyday functions only where it knows which one it has.
            if (states[i] instanceof Sums sums) {
                sums.add(group, arguments, first);
            } else if (states[i] instanceof Counts counts) {
                counts.add(group, arguments, first);
            } else {
                states[i].add(group, arguments, first);
            }
        }
    }

    /** The same for some rows of a batch, whose groups are given by row. */
    public void addAll(int[] groups, Selection rows, Vector[] arguments) {
        for (int i = 0; i < states.length; i++) {
            states[i].addAll(groups, rows, arguments, firstArguments[i], calls.get(i).arguments().size());
        }
    }

    /** Writes the group's state, one value for each call, from {@code at} on. */
    public void save(int group, Value[] into, int at) {
        for (int i = 0; i < states.length; i++) {
            into[at + i] = states[i].save(group);
        }
    }

    /** Takes in what was saved of records that come after those added so far. */
    public void merge(int group, Value[] saved, int at) {
        for (int i = 0; i < states.length; i++) {
            states[i].merge(group, saved[at + i]);
        }
    }

    /** @throws RecordFailure as {@link Accumulator#result} does, placed at the call */
    public Value result(int group, int call) {
        try {
            return states[call].result(group);
        } catch (RecordFailure failure) {
            throw failure.at(calls.get(call).span());
        }
    }

    /** About how much memory it holds. */
    public long byteSize() {
        long bytes = 0;
        for (Accumulator state : states) {
            bytes += state.byteSize();
        }
        return bytes;
    }
}
