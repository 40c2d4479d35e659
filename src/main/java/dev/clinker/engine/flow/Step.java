package dev.clinker.engine.flow;

import dev.clinker.format.BadFile;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One node's place in one {@link Lane}: through it a {@link Receiver} passes rows on and accounts for them. */
public final class Step {
    private static final int ROWS_BETWEEN_CHECKPOINTS = 256;

    private final Lane lane;
    private final Station station;
    private final int input;
    private final boolean countsInput;
    /** By port, made when the port first has a row. */
    private final Step[] @Nullable [] readers;
    private final int watchers;
    private final Receiver receiver;
    private final boolean ordered;

    private long taken;
    private long emitted;
    private long dropped;
    private long rejected;
    private long placed;

    Step(Lane lane, Station station, int input, boolean countsInput, Function<Step, Receiver> receivers) {
        this.lane = lane;
        this.station = station;
        this.input = input;
        this.countsInput = countsInput;
        this.readers = new Step[station.node().ports().size()][];
        this.watchers = station.watchers();
        this.receiver = receivers.apply(this);
        this.ordered = receiver.isOrdered();
        lane.add(this);
    }

    public void emit(Row row) {
        emit(0, row);
    }

    /** Passes the row to every reader of the port. With no reader it counts as dropped. */
    public void emit(int port, Row row) {
        Step[] next = readers[port];
        if (next == null) {
            next = station.stepsReading(port, lane);
            readers[port] = next;
        }
        if (next.length == watchers) {
            dropped++;
        } else {
            emitted++;
        }
        Row leaving = station.leaving(row);
        for (Step reader : next) {
            reader.accept(leaving);
        }
    }

    /** Counts a row that left the node by other means than a port, as an output's rows do. */
    public void countWritten() {
        emitted++;
    }

    /** Counts a row that was left out on purpose. */
    public void drop() {
        dropped++;
    }

    /** How many rows it has dropped so far. */
    public long dropped() {
        return dropped;
    }

    /**
     * Rejects a row, or fails the job. Throwing the failure from {@link Receiver#accept} does the same for the row at
     * hand, if it starts with the columns of the node's input. Any values after those are left out.
     */
    public void reject(RecordFailure failure, Schema schema, Row row) {
        Reject reject = new Reject(station.node(), failure, schema, row);
        Rejects rejects = station.rejects();
        if (rejects.failJob()) {
            throw JobFailure.of(reject);
        }
        rejected++;
        inOrder(() -> rejects.add(reject), Batches.sizeOf(row) + 2L * failure.message().length());
    }

    /**
     * A number that grows with each call, in input order, across all the chunks of an input. It is never negative. Its
     * gaps depend on where chunks were cut, so it only serves to restore an order.
     */
    public long nextPlace() {
        return lane.place(placed++);
    }

    /** An empty buffer that may already be large. It goes to another chunk after this one's last commit. */
    public ByteBuilder borrowBuffer() {
        return lane.borrowBuffer();
    }

    /** Says that the receiver's buffers have grown by so much. Call it last, once they hold the whole row. */
    public void buffered(long bytes) {
        lane.hold(bytes);
    }

    /** Has the job's thread do something at this point of the input. The action holds about {@code bytes}. */
    public void inOrder(Runnable action, long bytes) {
        lane.inOrder(action, bytes);
    }

    void holdMade(long change) {
        station.longRows().checkHeld(lane.holdMade(change));
    }

    void accept(Row row) {
        if (ordered && lane.isAhead()) {
            lane.inOrder(() -> take(row), Batches.sizeOf(row));
        } else {
            take(row);
        }
    }

    /** The same rows, read ahead for those that want it. A source passes its rows on much as they are. */
    RowCursor foreseen(RowCursor rows) {
        Step[] takers = station.node() instanceof SourceNode && readers[0] != null ? readers[0] : new Step[]{this};
        List<Foreseeing> foreseeing = new ArrayList<>();
        for (Step taker : takers) {
            if (taker.receiver instanceof Foreseeing watcher) {
                foreseeing.add(watcher);
            }
        }
        return foreseeing.isEmpty() ? rows : new ReadAhead(rows, foreseeing);
    }

    /** Takes a record that a reader could not make into a row. */
    void acceptUnread(RecordFailure failure) {
        taken++;
        Reject unread = Reject.unread(station.node(), failure);
        reject(failure, unread.schema(), unread.row());
    }

    void seal() {
        if (!ordered) {
            receiver.seal();
        }
    }

    void commit() throws IOException {
        try {
            receiver.commit();
        } catch (BadFile | LimitExceeded fault) {
            throw JobFailure.in(station.node(), fault);
        }
    }

    void count() {
        station.tally().add(countsInput ? taken : 0, emitted, dropped, rejected);
    }

    private void take(Row row) {
        try {
            if (++taken % ROWS_BETWEEN_CHECKPOINTS == 0) {
                lane.checkpoint();
            }
            receiver.accept(row);
        } catch (RecordFailure failure) {
            Schema schema = station.incoming(input);
            reject(failure, schema, row.values().length > schema.size() ? row.cutTo(schema.size()) : row);
        } catch (BadFile | LimitExceeded fault) {
            throw JobFailure.in(station.node(), fault).at(row.origin());
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }
}
