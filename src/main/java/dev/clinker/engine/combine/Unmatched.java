package dev.clinker.engine.combine;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.BatchSpooling;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.flow.StepEnvironment;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.ChunkSource;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.spill.Answers;
import dev.clinker.spill.BatchSpool;
import dev.clinker.spill.Exchange;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.KeyFilter;
import dev.clinker.spill.PartitionBuffer;
import dev.clinker.spill.Partitions;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Serves the ports of {@code unmatched_to}, and does nothing for a node that has none.
 *
 * <p>A driver record goes to its port as soon as it has missed. The other input's records wait in a spool, each with an
 * {@linkplain CombineNode#ORDINAL ordinal} that its matches bring along; an exchange then finds those never noted.
 */
final class Unmatched {
    private static final int NO_PORT = -1;

    private final CombineNode node;
    private final NodeScope scope;
    private final int other;
    private final int driverPort;
    private final int otherPort;
    private final int ordinalAt;
    private final @Nullable Kept kept;

    /** The other input's records, and the ordinals of those that have matched. Belongs to the job's thread. */
    private record Kept(BatchSpool records, Partitions matched, PartitionBuffer noted, Exchange exchange) {
        static Kept in(NodeScope scope) {
            Partitions matched = new Partitions(scope.spill(), scope.partitions());
            return new Kept(new BatchSpool(scope.spill()), matched, matched.newBuffer(new ByteBuilder()),
                    new Exchange(scope.spill(), matched));
        }

        void note(long... ordinals) {
            for (long ordinal : ordinals) {
                addKey(noted, ordinal);
            }
            matched.addIfFull(noted);
        }
    }

    Unmatched(CombineNode node, NodeScope scope) {
        this.node = node;
        this.scope = scope;
        this.other = node.steps().getFirst().input();
        this.driverPort = node.portOf(node.driver()).orElse(NO_PORT);
        this.otherPort = node.portOf(other).orElse(NO_PORT);
        this.ordinalAt = node.joined().offset(other) + scope.incoming(other).size();
        this.kept = otherPort == NO_PORT ? null : Kept.in(scope);
    }

    /** What takes the other input's records, and passes them on to {@code entries}. */
    Receiver keeping(Receiver entries, Step step) {
        return kept == null ? entries : new Keeping(entries, step, kept);
    }

    /** Notes a driver record's matches, whatever becomes of its rows; true if it has none and has gone to its port. */
    boolean settle(Matches matches, Step step) throws IOException {
        if (node.unmatched().isEmpty()) {
            return false;
        }
        CombineNode.Match match = node.rules().match();
        boolean takesOne = match == CombineNode.Match.FIRST || match == CombineNode.Match.ONE_TO_ONE;
        try {
            matches.rewind();
            Row joined = matches.next();
            if (joined == null && driverPort != NO_PORT) {
                step.emit(driverPort, matches.driver());
                return true;
            }
            for (; joined != null && kept != null; joined = takesOne ? null : matches.next()) {
                if (joined.get(ordinalAt) instanceof IntValue ordinal) {
                    step.inOrder(() -> kept.note(ordinal.value()), Long.BYTES);
                }
            }
            return false;
        } catch (RecordFailure metAgainByTheJoin) {
            return false;
        }
    }

    /** The same for a batch, apart from the records that are joined alone. Gives those for {@link #emitDrivers}. */
    Selection settle(int drivers, BatchProbe.Joined joined, Deferred alone, Step step) {
        if (node.unmatched().isEmpty()) {
            return Selection.NONE;
        }
        Selection rows = joined.rows().where(row -> !alone.contains(joined.drivers()[row]));
        if (kept != null) {
            Vector column = joined.batch().column(ordinalAt);
            long[] ordinals = Arrays.stream(rows.rows(), 0, rows.count())
                    .filter(row -> !column.isNull(row))
                    .mapToLong(row -> column.longs()[row])
                    .toArray();
            step.inOrder(() -> kept.note(ordinals), (long) Long.BYTES * ordinals.length);
        }
        if (driverPort == NO_PORT) {
            return Selection.NONE;
        }
        boolean[] matched = new boolean[drivers];
        for (int i = 0; i < rows.count(); i++) {
            matched[joined.drivers()[rows.rows()[i]]] = true;
        }
        return alone.finishedOf(Selection.all(drivers)).where(driver -> !matched[driver]);
    }

    /** @param drivers may have further columns after their own */
    void emitDrivers(Batch drivers, Selection missed, Step step) {
        if (!missed.isEmpty()) {
            Vector[] own = Arrays.copyOf(drivers.columns(), node.schema(driverPort).size());
            step.emit(driverPort, drivers.withColumns(own).select(missed));
        }
    }

    /** Once every driver record is settled. */
    void emitOthers(Feeder feeder) throws IOException {
        if (kept == null) {
            return;
        }
        kept.matched().add(kept.noted());
        try (BatchSpool records = kept.records(); Answers unmatched = kept.exchange().answer(KeyFilter.NOT_IN_TABLE)) {
            ChunkSource picked = records.chunks(List.of(unmatched),
                    (rows, answers) -> rows
                            .select(Selection.all(rows.size()).where(row -> answers[0].textLength(row) > 0)));
            feeder.feed(picked, step -> BatchReceiver.passingOn(step, otherPort));
        }
    }

    private static int addKey(PartitionBuffer buffer, long ordinal) {
        KeyEncoder.appendLong(buffer.begin(), ordinal);
        buffer.endKey();
        return buffer.end();
    }

    /** Numbers and keeps each record, unless it is rejected. */
    private final class Keeping extends Forwarding.OfBatches {
        private final Step step;
        private final Exchange exchange;
        private final Operands screening;
        private final BatchSpooling waiting;
        private final PartitionBuffer requests;

        Keeping(Receiver entries, Step step, Kept kept) {
            super(step, entries);
            JoinStep join = node.steps().getFirst();
            this.step = step;
            this.exchange = kept.exchange();
            this.screening = new Operands(join, join.screening(), StepEnvironment.silent(scope, step),
                    scope.spill().keyHash());
            this.waiting = new BatchSpooling(step, kept.records(), scope.liveInput(other));
            this.requests = exchange.newBuffer(step.borrowBuffer());
        }

        /** A record that may fail goes by itself, where its failure shows. */
        @Override
        public void accept(Batch batch) throws IOException {
            Deferred doubtful = new Deferred(batch.size());
            Selection all = Selection.all(batch.size());
            screening.read(batch, all, doubtful);
            step.finish(batch, doubtful.finishedOf(all), doubtful, rows -> keep(batch.select(rows)),
                    row -> accept(batch.row(row)));
        }

        @Override
        public void accept(Row row) throws IOException {
            long ordinal = step.nextOrdinal();
            super.accept(row.followedBy(new IntValue(ordinal)));
            step.buffered(addKey(requests, ordinal));
            waiting.accept(row);
        }

        @Override
        public void seal() {
            super.seal();
            requests.seal();
        }

        @Override
        public void commit() throws IOException {
            super.commit();
            exchange.add(requests);
            waiting.commit();
        }

        private void keep(Batch batch) throws IOException {
            Vector ordinals = Vector.of(Kind.INT, batch.size());
            for (int row = 0; row < batch.size(); row++) {
                ordinals.setFlat(row, 0, step.nextOrdinal());
                step.buffered(addKey(requests, ordinals.longs()[row]));
            }
            super.accept(batch.followedBy(ordinals));
            waiting.accept(batch);
        }
    }
}
