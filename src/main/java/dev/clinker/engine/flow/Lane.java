package dev.clinker.engine.flow;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Chunk;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One chunk's way through a stage.
 *
 * <p>A lane runs <em>ahead</em> on a worker, noting whatever must happen in input order, and is committed later. One
 * small chunk can grow into any amount of output, and workers never wait, so a lane that outgrows its allowance gives
 * up. The chunk then runs again <em>in turn</em> on the job's thread, where buffers are committed as they fill.
 */
final class Lane {
    private static final int BYTES_OF_AN_ACTION = 64;
    private static final int BITS_OF_AN_INDEX = 35;
    private static final long MAX_INDEX = (1L << BITS_OF_AN_INDEX) - 1;
    private static final long MAX_NUMBER = Long.MAX_VALUE >> BITS_OF_AN_INDEX;

    private final long number;
    private final long allowance;
    private final Control control;
    private final SpareBuffers spare;
    private final List<ByteBuilder> borrowed = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<Runnable> deferred = new ArrayList<>();
    private boolean ahead;
    private long held;
    private long made;
    private @Nullable RuntimeException failure;

    /** @param number of its chunk among all those of the job */
    Lane(long number, long allowance, Control control, SpareBuffers spare) {
        this.number = number;
        this.allowance = allowance;
        this.control = control;
        this.spare = spare;
    }

    /** On any thread. False if the lane gave up, and must be thrown away. */
    boolean runAhead(Chunk chunk, Function<Lane, Step> first) {
        ahead = true;
        try {
            push(chunk.rows(), first.apply(this));
            steps.forEach(Step::seal);
        } catch (Overflow overflow) {
            return false;
        } catch (IOException fault) {
            failure = new UncheckedIOException(fault);
        } catch (RuntimeException fault) {
            failure = fault;
        }
        return true;
    }

    /** On the job's thread, after {@link #runAhead}. What was noted comes first, as it may hold an earlier failure. */
    void commit() throws IOException {
        ahead = false;
        try {
            deferred.forEach(Runnable::run);
            if (failure != null) {
                throw failure;
            }
            commitBuffers();
        } finally {
            end();
        }
    }

    /** On the job's thread, when all earlier chunks are committed. */
    void runInTurn(Chunk chunk, Function<Lane, Step> first) throws IOException {
        try {
            push(chunk.rows(), first.apply(this));
            commitBuffers();
        } finally {
            end();
        }
    }

    long held() {
        return held;
    }

    /** The chunk's number and an index within it, as one number that orders them. */
    long place(long index) {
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

    void inOrder(Runnable action, long bytes) {
        if (ahead) {
            deferred.add(action);
            hold(bytes + BYTES_OF_AN_ACTION);
        } else {
            action.run();
        }
    }

    void hold(long bytes) {
        held += bytes;
        if (held > allowance) {
            relieve();
        }
    }

    /** Gives how much its programs now hold. No commit frees that, so only one lane at a time may have much. */
    long holdMade(long change) {
        made += change;
        if (ahead && made > allowance) {
            throw new Overflow();
        }
        return made;
    }

    private void end() {
        steps.forEach(Step::count);
        borrowed.forEach(spare::give);
    }

    private void relieve() {
        if (ahead) {
            throw new Overflow();
        }
        try {
            commitBuffers();
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    private void commitBuffers() throws IOException {
        checkpoint();
        for (Step step : steps) {
            step.commit();
        }
        held = 0;
    }

    private void push(RowCursor rows, Step first) throws IOException {
        checkpoint();
        // The steps below are made for the first row, and only then can they ask to see the rest early.
        Row row = nextRow(rows, first);
        if (row == null) {
            return;
        }
        first.accept(row);
        RowCursor rest = first.foreseen(rows);
        for (row = nextRow(rest, first); row != null; row = nextRow(rest, first)) {
            first.accept(row);
        }
    }

    private static @Nullable Row nextRow(RowCursor rows, Step first) throws IOException {
        while (true) {
            try {
                return rows.next();
            } catch (RecordFailure unread) {
                first.acceptUnread(unread);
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
