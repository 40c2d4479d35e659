package dev.clinker.engine.window;

import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.group.Failures;
import dev.clinker.record.IntValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.RecordFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a call's result is kept in a row's marks: the value, and beside it null, a failure, or the number of a value that
 * is kept here. A large result is kept once for its partition, since a copy for each row would be quadratic: in memory
 * while there is room, and then on disk.
 */
final class Results {

    static final int MARKS = 2;

    /** Up to this size a copy for each row is no burden. */
    private static final int SMALL = 1024;

    private final MemoryBudget.Reservation memory;

    /** Past this, only results that cannot go to disk are held. */
    private final long comfortable;
    private final long most;
    /** Several workers may each have read a result from disk, so only one the size of a record may go there. */
    private final long largestOnDisk;
    private final List<Value> held = new ArrayList<>();
    private final RecordFile file;
    private long heldBytes;
    /** Neighbouring rows are often of one partition. */
    private volatile @Nullable Stored lastRead;

    private record Stored(long position, Value result) {}

    Results(NodeScope scope) {
        MemoryBudget budget = scope.spill().memory();
        this.memory = budget.open("the large `$window` results of `" + scope.node().name() + "`");
        this.comfortable = budget.limit() / 4;
        this.most = budget.limit();
        this.largestOnDisk = scope.job().context().limits().recordSize();
        this.file = new RecordFile(scope.spill());
    }

    /** Puts a result, or its failure, into the marks from {@code at} on. */
    static void put(Measure measure, Value[] marks, int at) {
        marks[at] = Value.NULL;
        marks[at + 1] = measure.failure();
        if (measure.failure() instanceof NullValue) {
            try {
                marks[at] = measure.result();
            } catch (RecordFailure failure) {
                marks[at + 1] = Failures.pack(failure);
            }
        }
    }

    /** On the job's thread, once the scans are over. */
    synchronized void charge() {
        memory.reserve(heldBytes);
    }

    /** For a result among the marks that many rows will get. Any thread may ask. */
    void holdIfLarge(Value[] marks, int at) {
        long bytes = Values.retainedSize(marks[at]);
        if (bytes > SMALL) {
            marks[at + 1] = new IntValue(keep(marks[at], bytes));
            marks[at] = Value.NULL;
        }
    }

    /**
     * The result that two marks stand for. Any thread may ask, once the scan is over.
     *
     * @throws RecordFailure if the call failed
     */
    Value read(Value value, Value beside) {
        if (beside instanceof IntValue number) {
            return number.value() < 0 ? stored(~number.value()) : held.get((int) number.value());
        }
        Failures.throwIfAny(beside);
        return value;
    }

    void close() {
        held.clear();
        lastRead = null;
        memory.close();
        file.close();
    }

    private Value stored(long position) {
        Stored stored = lastRead;
        if (stored == null || stored.position() != position) {
            stored = new Stored(position, file.read(position));
            lastRead = stored;
        }
        return stored.result();
    }

    /** Gives its index in memory, or its position on disk inverted. */
    private synchronized long keep(Value result, long bytes) {
        if (heldBytes + bytes > comfortable && bytes <= largestOnDisk) {
            return ~file.add(result);
        }
        if (heldBytes + bytes > most) {
            throw memory.tooLarge();
        }
        heldBytes += bytes;
        held.add(result);
        return held.size() - 1L;
    }
}
