package dev.clinker.engine.distinct;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.vector.VectorRoutine;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.BatchSpooling;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Partitioner;
import dev.clinker.engine.flow.Payoff;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.record.BoolValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.AnswerWriter;
import dev.clinker.spill.Answers;
import dev.clinker.spill.BatchSpool;
import dev.clinker.spill.Exchange;
import dev.clinker.spill.KeyBatch;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.KeyTable;
import dev.clinker.spill.Partition;
import dev.clinker.spill.PartitionBuffer;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stands before a program that has {@code distinct} statements. Belongs to the job's thread. */
public final class Distinct {
    private static final int BYTES_OF_A_KEY = 48;
    private static final int SHARE_OF_SENT_KEYS = 8;

    private final NodeScope scope;
    private final int statements;
    private final Function<DistinctEnvironment, Program> programs;
    private final Round first;
    /** Some of the keys that a cluster's task has sent on. */
    private final KeyTable sent = new KeyTable();

    /** The program, for one thread. It must pass over any values after a row's own. */
    public interface Program {
        VectorRoutine.Result run(Batch batch, Deferred deferred);

        List<Row> run(Row row);
    }

    public Distinct(NodeScope scope, int statements, Function<DistinctEnvironment, Program> programs) {
        this.scope = scope;
        this.statements = statements;
        this.programs = programs;
        this.first = new Round(0);
    }

    public Receiver receiver(Step step) {
        return new KeyPass(first, step);
    }

    /** For a program of one statement, and an ordered step. It leaves out many rows whose keys it has sent before. */
    public Partitioner partitioner(Step step, KeyHash hasher) {
        KeyFinder finder = new KeyFinder(0, step);
        ByteBuilder key = new ByteBuilder();
        long room = scope.spill().memory().limit() / SHARE_OF_SENT_KEYS;
        return batch -> {
            long[] hashes = new long[batch.size()];
            Arrays.fill(hashes, Partitioner.NOWHERE);
            Deferred deferred = new Deferred(batch.size());
            KeyBatch keys = finder.keysOf(batch, deferred, hasher);
            for (int i = 0; i < finder.reached.count(); i++) {
                if (isUnsent(keys, i, room)) {
                    hashes[finder.reached.rows()[i]] = Partitioner.of(keys.hashes()[i]);
                }
            }
            for (int row = 0; row < batch.size(); row++) {
                if (deferred.contains(row)) {
                    key.setLength(0);
                    boolean hasKey = finder.appendKey(batch.row(row), () -> key);
                    hashes[row] = hasKey ? Partitioner.of(hasher.of(key)) : Partitioner.ANYWHERE;
                }
            }
            return hashes;
        };
    }

    private boolean isUnsent(KeyBatch keys, int index, long room) {
        int known = sent.size();
        return sent.byteSize() < room
                ? sent.add(keys.bytes(), keys.start(index), keys.end(index), keys.hashes()[index]) == known
                : sent.find(keys.bytes(), keys.start(index), keys.end(index), keys.hashes()[index]) == KeyTable.ABSENT;
    }

    /** Once all rows have come: hands them, with their verdicts, to what runs the program for real. */
    public void drain(Feeder feeder, BiFunction<Step, DistinctEnvironment, Receiver> receivers) throws IOException {
        Round round = first;
        for (int statement = 1; statement < statements; statement++) {
            Round next = new Round(statement);
            round.feed(feeder, step -> new KeyPass(next, step));
            round = next;
        }
        round.feed(feeder, step -> receivers.apply(step, new DistinctEnvironment(scope, step, statements)));
    }

    /** The rows that wait for the verdicts of one statement. */
    private final class Round implements Exchange.Processor {
        final int statement;
        final Payoff payoff = new Payoff();
        final BatchSpool rows = new BatchSpool(scope.spill());
        final Exchange keys = new Exchange(scope.spill(), scope.partitions());

        Round(int statement) {
            this.statement = statement;
        }

        void feed(Feeder feeder, Function<Step, Receiver> receivers) throws IOException {
            try (rows; Answers verdicts = keys.answer(this)) {
                feeder.feed(rows.chunks(List.of(verdicts), (batch, answers) -> batch.followedBy(
                        ValueDecoder.readColumns(answers[0], batch.size(), List.of(Kind.BOOL)))), receivers);
            }
        }

        @Override
        public long memoryFor(long records, long bytes) {
            return bytes + BYTES_OF_A_KEY * records;
        }

        @Override
        public void process(Exchange.Work work, AnswerWriter answers) {
            KeyTable seen = new KeyTable();
            KeyHash hashes = work.space().keyHash();
            Partition.Cursor key = work.requests().cursor();
            while (key.advance()) {
                int known = seen.size();
                long hash = hashes.of(key.bytes(), key.keyStart(), key.keyEnd());
                ByteBuilder answer = answers.begin();
                if (seen.add(key.bytes(), key.keyStart(), key.keyEnd(), hash) == known) {
                    ValueEncoder.write(answer, BoolValue.TRUE);
                }
                answers.end();
            }
        }
    }

    /** Keeps the rows, and asks the exchange about the key of each. */
    private final class KeyPass implements BatchReceiver {
        private final Round round;
        private final Step step;
        private final KeyFinder finder;
        private final BatchSpooling waiting;
        private final PartitionBuffer requests;
        /** A row whose key its own chunk has had is dropped at once. */
        private KeyTable seen = new KeyTable();
        private final boolean dropsRepeats;

        KeyPass(Round round, Step step) {
            int width = scope.incoming(0).size();
            IntPredicate isLive = scope.liveInput(0);
            this.round = round;
            this.dropsRepeats = round.payoff.isWorthTrying();
            this.step = step;
            this.finder = new KeyFinder(round.statement, step);
            this.waiting = new BatchSpooling(step, round.rows, position -> position >= width || isLive.test(position));
            this.requests = round.keys.newBuffer(step.borrowBuffer());
        }

        @Override
        public void accept(Batch batch) {
            Deferred deferred = new Deferred(batch.size());
            KeyBatch keys = finder.keysOf(batch, deferred, scope.spill().keyHash());
            Selection reached = finder.reached;
            int[] kept = new int[batch.size()];
            int count = 0;
            int next = 0;
            for (int row = 0; row < batch.size(); row++) {
                boolean hasKey = next < reached.count() && reached.rows()[next] == row;
                next += hasKey ? 1 : 0;
                if (deferred.contains(row)) {
                    step.runRow(batch, row, at -> requestByRow(batch.row(at)));
                    kept[count++] = row;
                } else if (hasKey && request(keys, next - 1)) {
                    kept[count++] = row;
                }
            }
            step.drop(batch.size() - count);
            if (dropsRepeats) {
                round.payoff.note(reached.count(), count);
            }
            waiting.accept(batch.select(kept, count));
        }

        @Override
        public void accept(Row row) {
            accept(step.asBatch(row));
        }

        @Override
        public void seal() {
            requests.seal();
        }

        @Override
        public void commit() {
            seen = new KeyTable();
            round.keys.add(requests);
            waiting.commit();
        }

        private boolean request(KeyBatch keys, int index) {
            int known = seen.size();
            if (dropsRepeats
                    && seen.add(keys.bytes(), keys.start(index), keys.end(index), keys.hashes()[index]) < known) {
                return false;
            }
            requests.begin(keys, index);
            step.buffered(2L * requests.end() + BYTES_OF_A_KEY);
            return true;
        }

        /** The row is kept whatever comes of it, since the real run may have to trace or reject it. */
        private void requestByRow(Row row) {
            if (finder.appendKey(row, requests::begin)) {
                requests.endKey();
                step.buffered(requests.end());
            } else {
                requests.skip();
            }
        }
    }

    /** Runs the program up to one statement, to learn its keys, and leaves no other trace. */
    private final class KeyFinder extends DistinctEnvironment {
        private final int sought;
        private final Program program;
        private Vector[] keyColumns = {};
        private Value @Nullable [] keyOfRow;
        /** The rows of the last batch that have a key. */
        private Selection reached = Selection.NONE;

        KeyFinder(int sought, Step step) {
            super(scope, step, sought);
            this.sought = sought;
            this.program = programs.apply(this);
        }

        KeyBatch keysOf(Batch batch, Deferred deferred, KeyHash hasher) {
            reached = Selection.NONE;
            program.run(batch, deferred);
            Vector[] columns = keyColumns;
            keyColumns = new Vector[0];
            for (Vector column : columns) {
                deferred.addLargeKeys(column, reached);
            }
            reached = deferred.finishedOf(reached);
            Kind[] kinds = new Kind[columns.length];
            Arrays.fill(kinds, Kind.ANY);
            return new KeyBatch(columns, kinds, reached, hasher);
        }

        /** False if the row is dropped, or fails, before it has a key. */
        boolean appendKey(Row row, Supplier<ByteBuilder> target) {
            keyOfRow = null;
            try {
                program.run(row);
            } catch (RecordFailure metAgainByTheRealRun) {
                keyOfRow = null;
            }
            Value[] values = keyOfRow;
            keyOfRow = null;
            if (values == null) {
                return false;
            }
            ByteBuilder key = target.get();
            for (Value value : values) {
                KeyEncoder.append(key, value, Kind.ANY);
            }
            return true;
        }

        @Override
        public void trace(Supplier<String> entry) {}

        @Override
        public boolean firstSeen(int statement, Value[] key) {
            if (statement < sought) {
                return super.firstSeen(statement, key);
            }
            keyOfRow = key;
            return false;
        }

        @Override
        public Selection firstSeen(int statement, Vector[] key, Selection rows) {
            if (statement < sought) {
                return super.firstSeen(statement, key, rows);
            }
            keyColumns = key;
            reached = rows;
            return Selection.NONE;
        }
    }
}
