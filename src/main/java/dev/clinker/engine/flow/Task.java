package dev.clinker.engine.flow;

import dev.clinker.batch.Batch;
import dev.clinker.batch.BatchChunk;
import dev.clinker.batch.BatchCursor;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Chunk;
import dev.clinker.record.LimitExceeded;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One chunk's way through a stage.
 *
 * <p>A task runs <em>ahead</em> on a worker, noting whatever must happen in input order, and is committed later. One
 * small chunk can grow into any amount of output, and workers never wait for memory, so a task that outgrows its
 * allowance gives up. The chunk then runs again <em>in turn</em> on the job's thread, a row at a time, and buffers are
 * committed as they fill.
 *
 * <p>A batch passes through one node before the next, yet a job must report the failure of its earliest record,
 * whichever node that is in. So a failure is only noted, and the rows before it go on.
 */
final class Task {
    private static final int BYTES_OF_AN_ACTION = 64;
    private static final int BITS_OF_AN_INDEX = 35;
    private static final long MAX_INDEX = (1L << BITS_OF_AN_INDEX) - 1;
    private static final long MAX_NUMBER = Long.MAX_VALUE >> BITS_OF_AN_INDEX;
    private static final long AFTER_ALL_ROWS = Integer.MAX_VALUE;

    private final long number;
    private final long allowance;
    private final Control control;
    private final SpareBuffers spare;
    private final List<ByteBuilder> borrowed = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<Action> deferred = new ArrayList<>();
    private boolean ahead;
    /** In buffers, until they are committed. */
    private long held;
    /** By CXL, and in batches that are on their way. No commit frees these. */
    private long made;
    private long passing;
    private long peak;
    private @Nullable RuntimeException failure;
    private long failedAt = AFTER_ALL_ROWS;

    private record Action(int chunkRow, Runnable work) {}

    /** @param number of its chunk among all those of the job */
    Task(long number, long allowance, Control control, SpareBuffers spare) {
        this.number = number;
        this.allowance = allowance;
        this.control = control;
        this.spare = spare;
    }

    /** On any thread. False if the task gave up, and must be thrown away. */
    boolean runAhead(Chunk chunk, Function<Task, Step> first) {
        ahead = true;
        try {
            push(chunk, first.apply(this));
            if (failure == null) {
                steps.forEach(Step::seal);
            }
        } catch (Overflow overflow) {
            return false;
        } catch (IOException fault) {
            failure = Objects.requireNonNullElse(failure, new UncheckedIOException(fault));
        } catch (RuntimeException fault) {
            failure = Objects.requireNonNullElse(failure, fault);
        }
        return true;
    }

    /** On the job's thread, after {@link #runAhead}. What was noted comes first, as it may hold an earlier failure. */
    void commit() throws IOException {
        ahead = false;
        // Whatever was noted of the failed record itself was noted before it failed.
        failedAt++;
        try {
            deferred.sort(Comparator.comparingInt(Action::chunkRow));
            deferred.forEach(this::run);
            commitUnlessFailed();
        } finally {
            end();
        }
    }

    /** On the job's thread, when all earlier chunks are committed. */
    void runInTurn(Chunk chunk, Function<Task, Step> first) throws IOException {
        try {
            push(chunk, first.apply(this));
            commitUnlessFailed();
        } finally {
            end();
        }
    }

    /** The most that it held in any one way. */
    long peak() {
        return peak;
    }

    long allowance() {
        return allowance;
    }

    /** The chunk's number and an index within it, as one number that orders them. */
    long ordinal(long index) {
        if (number > MAX_NUMBER || index > MAX_INDEX) {
            throw new LimitExceeded("the job has more records than it can keep in order in this memory", "job-memory");
        }
        return (number << BITS_OF_AN_INDEX) | index;
    }

    boolean isAhead() {
        return ahead;
    }

    void add(Step step) {
        steps.add(step);
    }

    ByteBuilder borrowBuffer() {
        borrowed.add(spare.take());
        return borrowed.getLast();
    }

    void checkpoint() {
        control.checkpoint();
    }

    /** Notes that a record fails the job, unless an earlier one does. */
    void fail(int chunkRow, JobFailure cause) {
        if (chunkRow < failedAt) {
            failedAt = chunkRow;
            failure = cause;
        }
    }

    boolean hasFailedBy(int chunkRow) {
        return chunkRow >= failedAt;
    }

    /** Unwinds the work on a record that can no longer matter. */
    void stopIfFailedBy(int chunkRow) {
        if (hasFailedBy(chunkRow)) {
            throw Objects.requireNonNull(failure);
        }
    }

    Batch beforeFailure(Batch batch) {
        int end = batch.size();
        while (end > 0 && hasFailedBy(batch.chunkRow(end - 1))) {
            end--;
        }
        return end == batch.size() ? batch : batch.slice(0, end);
    }

    void inOrder(int chunkRow, Runnable action, long bytes) {
        if (ahead) {
            deferred.add(new Action(chunkRow, action));
            hold(bytes + BYTES_OF_AN_ACTION);
        } else {
            action.run();
        }
    }

    void hold(long bytes) {
        held += bytes;
        if (held > allowance && !ahead) {
            try {
                commitBuffers();
            } catch (IOException fault) {
                throw new UncheckedIOException(fault);
            }
        }
        giveUpIfOver(held);
    }

    /** Gives how much its programs now hold. Only one task at a time may have much. */
    long holdMade(long change) {
        made += change;
        giveUpIfOver(made + passing);
        return made;
    }

    /** For a batch that a node has made, while the nodes below it run. */
    void holdPassing(long change) {
        passing += change;
        giveUpIfOver(made + passing);
    }

    private void giveUpIfOver(long bytes) {
        peak = Math.max(peak, bytes);
        if (ahead && bytes > allowance) {
            throw new Overflow();
        }
    }

    private void run(Action action) {
        try {
            if (!hasFailedBy(action.chunkRow())) {
                action.work().run();
            }
        } catch (JobFailure cause) {
            fail(action.chunkRow(), cause);
        }
    }

    private void end() {
        steps.forEach(Step::count);
        borrowed.forEach(spare::give);
    }

    private void commitUnlessFailed() throws IOException {
        if (failure != null) {
            throw failure;
        }
        commitBuffers();
    }

    private void commitBuffers() throws IOException {
        checkpoint();
        for (Step step : steps) {
            step.commit();
        }
        held = 0;
    }

    private void push(Chunk chunk, Step first) throws IOException {
        checkpoint();
        BatchCursor batches = BatchChunk.batchesOf(chunk);
        int rows = 0;
        while (failure == null) {
            Batch batch = batches.next();
            if (batch == null) {
                return;
            }
            batch.numbered(rows, Batch.allRows());
            rows += batch.size();
            if (ahead) {
                batch.badRecords().forEach(bad -> first.rejectUnread(batch.chunkRow(bad.row()), bad.failure()));
                first.accept(batch.withoutBadRecords());
            } else {
                pushRowByRow(batch, first);
            }
        }
    }

    private static void pushRowByRow(Batch batch, Step first) {
        int passed = 0;
        for (int row = 0; row < batch.size(); row++) {
            if (passed < batch.badRecords().size() && batch.badRecords().get(passed).row() == row) {
                first.rejectUnread(batch.chunkRow(row), batch.badRecords().get(passed++).failure());
            } else {
                first.accept(batch.slice(row, row + 1));
            }
        }
    }

    private static final class Overflow extends RuntimeException {
        private static final long serialVersionUID = 1;

        Overflow() {
            super(null, null, false, false);
        }
    }
}
