package dev.clinker.engine.flow;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.format.BadFile;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One node's part in one {@link Task}: through it a {@link Receiver} passes rows on and accounts for them. */
public final class Step {
    private static final int ROWS_OF_A_BATCH = 256;

    private final Task task;
    private final WiredOperator wired;
    private final int input;
    private final boolean countsInput;
    /** By port, made when the port first has a row. */
    private final @Nullable Outlet[] outlets;
    private final int watchers;
    private final Receiver receiver;
    private final boolean ordered;
    /** Of the row at hand. */
    private int chunkRow;
    private int sizeAtHand;
    private long taken;
    private long emitted;
    private long dropped;
    private long rejected;
    private long numbered;

    /** What a receiver does with one row of a batch. */
    @FunctionalInterface
    public interface RowWork {
        /** @throws RecordFailure as {@link Receiver#accept} may */
        void run(int row) throws IOException;
    }

    /** What a receiver does with the rows of a batch that its loops have finished. */
    @FunctionalInterface
    public interface VectorWork {
        void run(Selection rows) throws IOException;
    }

    Step(Task task, WiredOperator wired, int input, boolean countsInput, Function<Step, Receiver> receivers) {
        this.task = task;
        this.wired = wired;
        this.input = input;
        this.countsInput = countsInput;
        this.outlets = new Outlet[wired.node().ports().size()];
        this.watchers = wired.watchers();
        this.receiver = receivers.apply(this);
        this.ordered = receiver.isOrdered();
        task.add(this);
    }

    public void emit(Row row) {
        emit(0, row);
    }

    /** Passes the row to every reader of the port, soon and in a batch. With no reader it counts as dropped. */
    public void emit(int port, Row row) {
        task.stopIfFailedBy(chunkRow);
        outlet(port).add(row);
    }

    public void emit(Batch batch) {
        emit(0, batch);
    }

    /** The same for a batch, which must have been made from the one at hand. */
    public void emit(int port, Batch batch) {
        Outlet outlet = outlet(port);
        outlet.flush();
        // One of the same size most likely shares its vectors with the batch at hand.
        long bytes = batch.size() == sizeAtHand ? 0 : (long) Vector.BYTES_OF_A_ROW * batch.size() * batch.width();
        task.holdPassing(bytes);
        outlet.send(batch);
        task.holdPassing(-bytes);
    }

    /** Gives a batch to a receiver in the form that it takes. */
    public void deliver(Batch batch, Receiver target) throws IOException {
        if (target instanceof BatchReceiver vectors) {
            vectors.accept(batch);
        } else {
            forEachRow(batch, row -> target.accept(batch.row(row)));
        }
    }

    /** Runs each row in turn, and rejects those that fail. */
    public void forEachRow(Batch batch, RowWork work) {
        for (int row = 0; row < batch.size(); row++) {
            runRow(batch, row, work);
        }
    }

    /**
     * Ends the work on a batch, in the order of its rows: those that the loops have kept go to {@code finished}, those
     * that they deferred go to {@code byRow}, and the rest count as dropped.
     */
    public void finish(Batch batch, Selection kept, Deferred deferred, VectorWork finished, RowWork byRow)
            throws IOException {
        Selection unfinished = deferred.rows();
        dropped += batch.size() - kept.count() - unfinished.count();
        int done = 0;
        for (int i = 0; i <= unfinished.count(); i++) {
            int row = i < unfinished.count() ? unfinished.rows()[i] : batch.size();
            int end = i < unfinished.count() ? done : kept.count();
            while (end < kept.count() && kept.rows()[end] < row) {
                end++;
            }
            if (end > done) {
                finished.run(kept.part(done, end));
                done = end;
            }
            if (i < unfinished.count()) {
                runRow(batch, row, byRow);
            }
        }
    }

    /** Runs one row, unless an earlier one has failed the job, and rejects it if it fails. */
    public void runRow(Batch batch, int row, RowWork work) {
        chunkRow = batch.chunkRow(row);
        if (task.hasFailedBy(chunkRow)) {
            return;
        }
        try {
            try {
                work.run(row);
            } catch (RecordFailure failure) {
                Schema schema = wired.incoming(input);
                Row failed = batch.row(row);
                reject(failure, schema, failed.values().length > schema.size() ? failed.cutTo(schema.size()) : failed);
            }
        } catch (BadFile | LimitExceeded fault) {
            fail(JobFailure.in(wired.node(), fault).at(batch.origins().get(row)));
        } catch (JobFailure failure) {
            fail(failure);
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    /** The row at hand, for a receiver that only takes batches. */
    public Batch asBatch(Row row) {
        return Batch.ofRows(new Row[]{row}, 1).numbered(chunkRow, Batch.allRows());
    }

    /** Counts rows that left the node by other means than a port, as an output's rows do. */
    public void countWritten(int rows) {
        emitted += rows;
    }

    /** Counts a row that was left out on purpose. */
    public void drop() {
        dropped++;
    }

    public void drop(int rows) {
        dropped += rows;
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
        Reject reject = new Reject(wired.node(), failure, schema, row);
        Rejects rejects = wired.rejects();
        if (rejects.failJob()) {
            throw JobFailure.of(reject);
        }
        rejected++;
        inOrder(() -> rejects.add(reject), Batch.sizeOf(row) + 2L * failure.message().length());
    }

    /**
     * A number that grows with each call, in input order, across all the chunks of an input. It is never negative. Its
     * gaps depend on where chunks were cut, so it only serves to restore an order.
     */
    public long nextOrdinal() {
        return task.ordinal(numbered++);
    }

    /** As {@link #nextOrdinal()}, but for a row that a cluster has shuffled it is the row's place in the whole job. */
    public long ordinalOf(Row row) {
        return row.origin().place() == 0 ? nextOrdinal() : row.origin().place();
    }

    /** An empty buffer that may already be large. It goes to another chunk after this one's last commit. */
    public ByteBuilder borrowBuffer() {
        return task.borrowBuffer();
    }

    /** Says that the receiver's buffers have grown by so much. Call it last, once they hold the whole row. */
    public void buffered(long bytes) {
        task.hold(bytes);
    }

    /** Has the job's thread do something at this point of the input. The action holds about {@code bytes}. */
    public void inOrder(Runnable action, long bytes) {
        task.inOrder(chunkRow, action, bytes);
    }

    void holdMade(long change) {
        wired.longRows().checkHeld(task.holdMade(change));
    }

    void accept(Batch batch) {
        if (batch.size() == 0) {
            return;
        }
        if (ordered && task.isAhead()) {
            task.inOrder(batch.chunkRow(0), () -> take(batch), batch.byteSize());
        } else {
            take(batch);
        }
    }

    /** Takes a record that a reader could not make into a row. */
    void rejectUnread(int at, RecordFailure failure) {
        if (task.hasFailedBy(at)) {
            return;
        }
        chunkRow = at;
        taken++;
        Reject unread = Reject.unread(wired.node(), failure);
        try {
            reject(failure, unread.schema(), unread.row());
        } catch (JobFailure fatal) {
            fail(fatal);
        }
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
            throw JobFailure.in(wired.node(), fault);
        }
    }

    void count() {
        wired.tally().add(countsInput ? taken : 0, emitted, dropped, rejected);
    }

    private void take(Batch whole) {
        Batch batch = task.beforeFailure(whole);
        if (batch.size() == 0) {
            return;
        }
        task.checkpoint();
        taken += batch.size();
        chunkRow = batch.chunkRow(0);
        sizeAtHand = batch.size();
        try {
            deliver(batch, receiver);
        } catch (BadFile | LimitExceeded fault) {
            fail(JobFailure.in(wired.node(), fault));
        } catch (JobFailure failure) {
            fail(failure);
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
        flush();
    }

    /** What the record gave before it failed may itself fail further down, and that comes first. */
    private void fail(JobFailure failure) {
        flush();
        task.fail(chunkRow, failure);
    }

    private void flush() {
        for (Outlet outlet : outlets) {
            if (outlet != null) {
                outlet.flush();
            }
        }
    }

    private Outlet outlet(int port) {
        Outlet outlet = outlets[port];
        if (outlet == null) {
            outlet = new Outlet(port);
            outlets[port] = outlet;
        }
        return outlet;
    }

    /** One port: its readers, and the single rows that wait to go to them as a batch. */
    private final class Outlet {
        private final int port;
        private final Step[] readers;
        /** Every node of a long chain may have rows waiting at once. */
        private final long mostBytes = task.allowance() / 2 / wired.portsOfJob();
        private Row[] rows = {};
        private int[] chunkRows = {};
        private int count;
        private long bytes;

        Outlet(int port) {
            this.port = port;
            this.readers = wired.stepsReading(port, task);
        }

        void add(Row row) {
            if (count == rows.length) {
                rows = Arrays.copyOf(rows, Math.clamp(4L * count, 1, ROWS_OF_A_BATCH));
                chunkRows = Arrays.copyOf(chunkRows, rows.length);
            }
            rows[count] = row;
            chunkRows[count++] = chunkRow;
            bytes += Batch.sizeOf(row);
            if (count == ROWS_OF_A_BATCH || bytes > mostBytes) {
                flush();
            }
        }

        void flush() {
            if (count > 0) {
                Batch batch = Batch.ofRows(rows, count).numbered(0, chunkRows);
                rows = new Row[count];
                chunkRows = new int[count];
                count = 0;
                bytes = 0;
                send(batch);
            }
        }

        void send(Batch batch) {
            if (readers.length == watchers) {
                dropped += batch.size();
            } else {
                emitted += batch.size();
            }
            Batch leaving = wired.leaving(port, batch);
            for (Step reader : readers) {
                reader.accept(leaving);
            }
        }
    }
}
