package dev.clinker.engine.combine;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.BatchSpooling;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.flow.StepEnvironment;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.spill.AnswerWriter;
import dev.clinker.spill.Answers;
import dev.clinker.spill.BatchSpool;
import dev.clinker.spill.Exchange;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.Partition;
import dev.clinker.spill.PartitionBuffer;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.RecordFile;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The spilled join for keys that the driver record gives. The records wait in a spool while an exchange looks their
 * keys up in each large input. They are then joined just as if all were in memory, where the smaller inputs are.
 *
 * <p>An answer holds a key's candidates, each after its length. If they are many, it says where they lie in a file
 * that has them once. Under {@code one_to_one} a {@link Pairing} answers instead, with one candidate at most.
 */
final class ExchangeJoin implements CombineOperator.SpilledJoin {
    /** In place of the first length. */
    private static final int IN_FILE = -1;
    /** Bounds the waste in copying candidates that may turn out to be in no row. */
    private static final int MOST_DOUBTFUL_BYTES = 512;
    private static final int MOST_ANSWER_BYTES = 8 * 1024;

    private final CombineNode node;
    private final NodeScope scope;
    private final List<BuildSide> sides;
    private final MemoryBudget.Reservation memory;
    private final BatchSpool drivers;
    private final RecordFile largeKeys;
    private final @Nullable Pairing pairing;
    /** By step. */
    private final SortedMap<Integer, Exchange> exchanges = new TreeMap<>();

    /** @param large the steps whose inputs do not fit */
    ExchangeJoin(CombineNode node, NodeScope scope, List<BuildSide> sides, Set<Integer> large,
            MemoryBudget.Reservation memory) {
        this.node = node;
        this.scope = scope;
        this.sides = sides;
        this.memory = memory;
        this.drivers = new BatchSpool(scope.spill());
        this.largeKeys = new RecordFile(scope.spill());
        this.pairing = node.rules().match() == CombineNode.Match.ONE_TO_ONE
                ? new Pairing(node, scope, sides.getFirst())
                : null;
        large.forEach(step -> exchanges.put(step, new Exchange(scope.spill(), sides.get(step).partitions())));
    }

    @Override
    public Receiver receiver(Step step) {
        return new KeyWriter(step);
    }

    @Override
    public void finish(Feeder feeder, Output output) throws IOException {
        List<Answers> answers = new ArrayList<>();
        for (Map.Entry<Integer, Exchange> exchange : exchanges.entrySet()) {
            answers.add(exchange.getValue().answer(pairing == null ? new Lookup(exchange.getKey()) : pairing));
        }
        List<JoinIndex> indexes = new ArrayList<>();
        for (int step = 0; step < sides.size(); step++) {
            if (exchanges.containsKey(step)) {
                int column = output.driverSchema().size() + exchanges.headMap(step).size();
                indexes.add(probe -> new Answered(column));
            } else {
                memory.reserveAnyway(sides.get(step).indexBytes());
                indexes.add(sides.get(step).toIndex());
            }
        }
        try (memory; drivers; largeKeys) {
            feeder.feed(drivers.chunks(answers, Batch::followedBy),
                    step -> new BatchProbe(output, sides, indexes, step, scope));
        }
        answers.forEach(Answers::close);
    }

    /** Keeps each driver record, and asks for its candidates. */
    private final class KeyWriter implements BatchReceiver {
        private final Step step;
        private final BatchSpooling waiting;
        private final List<JoinProbe> probes;
        private final List<PartitionBuffer> requests;
        private final Pairing.@Nullable Claims claims;

        KeyWriter(Step step) {
            Environment silent = StepEnvironment.silent(scope, step);
            this.claims = pairing == null ? null : pairing.new Claims(step);
            this.step = step;
            this.waiting = new BatchSpooling(step, drivers, scope.liveInput(node.driver()));
            this.probes = JoinProbe.forEach(exchanges.keySet().stream().map(sides::get).toList(), silent,
                    scope.spill().keyHash());
            this.requests = exchanges.values().stream().map(keys -> keys.newBuffer(step.borrowBuffer())).toList();
        }

        @Override
        public void accept(Batch batch) {
            Batch joined = BatchProbe.unjoined(node, batch);
            for (int i = 0; i < probes.size(); i++) {
                request(batch, joined, probes.get(i), requests.get(i));
            }
            waiting.accept(batch);
        }

        @Override
        public void accept(Row row) {
            accept(step.asBatch(row));
        }

        @Override
        public void seal() {
            requests.forEach(PartitionBuffer::seal);
        }

        @Override
        public void commit() {
            Iterator<PartitionBuffer> buffers = requests.iterator();
            exchanges.values().forEach(exchange -> exchange.add(buffers.next()));
            waiting.commit();
        }

        private void request(Batch batch, Batch joined, JoinProbe probe, PartitionBuffer buffer) {
            Deferred deferred = new Deferred(joined.size());
            Operands.OfBatch given = probe.probe().read(joined, Selection.all(joined.size()), deferred);
            ByteBuilder key = probe.probe().key();
            step.forEachRow(joined, row -> {
                if (deferred.contains(row) ? canMatch(probe, joined.row(row)) : given.turnTo(row)) {
                    buffer.begin().append(key.array(), 0, key.length());
                    ByteBuilder payload = buffer.endKey();
                    if (claims != null) {
                        claims.append(payload, probe.probe(), batch, joined, row);
                    }
                    step.buffered(buffer.end());
                } else {
                    buffer.skip();
                }
            });
        }

        private static boolean canMatch(JoinProbe probe, Row joined) {
            try {
                return probe.aim(joined);
            } catch (RecordFailure metAgainByTheJoin) {
                return false;
            }
        }
    }

    /** Answers one partition's keys with their candidates. */
    private final class Lookup implements Exchange.Processor {
        private final NeededEntries.Need need;
        private final int mostBytes;

        Lookup(int step) {
            boolean allMatch = step == 0 && node.steps().getFirst().tests().isEmpty();
            this.need = sides.get(step).need();
            this.mostBytes = allMatch ? MOST_ANSWER_BYTES : MOST_DOUBTFUL_BYTES;
        }

        @Override
        public long memoryFor(long records, long bytes) {
            return JoinHashTable.byteSize(records, bytes);
        }

        @Override
        public void process(Exchange.Work work, AnswerWriter answers) {
            Partition entries = Objects.requireNonNull(work.table());
            if (work.fits()) {
                answerFromTable(entries, work.requests().cursor(), answers);
            } else {
                answerOneKey(entries, work.requests().cursor(), answers);
            }
        }

        private void answerFromTable(Partition entries, Partition.Cursor key, AnswerWriter answers) {
            KeyHash hashes = scope.spill().keyHash();
            JoinHashTable table = JoinHashTable.of(entries.cursor(),
                    new JoinHashTable.Size(entries.count(), entries.payloadBytes()), need, hashes);
            Map<Integer, RecordFile.Extent> inFile = new HashMap<>();
            while (key.advance()) {
                long hash = hashes.of(key.bytes(), key.keyStart(), key.keyEnd());
                int first = table.find(key.bytes(), key.keyStart(), key.keyEnd(), hash);
                ByteBuilder answer = answers.begin();
                if ((!inFile.isEmpty() && inFile.containsKey(first)) || !copy(table.candidatesFrom(first), answer)) {
                    append(answer, inFile.computeIfAbsent(first, at -> largeKeys.add(table.candidatesFrom(at))));
                }
                answers.end();
            }
        }

        /** A key with too many entries for a table. They are only written out if a driver record has it. */
        private void answerOneKey(Partition entries, Partition.Cursor key, AnswerWriter answers) {
            Partition.Cursor first = entries.cursor();
            first.advance();
            ByteBuilder found = new ByteBuilder();
            while (key.advance()) {
                ByteBuilder answer = answers.begin();
                if (key.hasKeyOf(first)) {
                    if (found.length() == 0 && !copy(candidates(entries, first), found)) {
                        append(found, largeKeys.add(candidates(entries, first)));
                    }
                    answer.append(found.array(), 0, found.length());
                }
                answers.end();
            }
        }

        private PayloadCursor candidates(Partition entries, Partition.Cursor first) {
            Partition.Cursor all = entries.cursor();
            AtomicBoolean atStart = new AtomicBoolean(true);
            NeededEntries needed = new NeededEntries(all, () -> atStart.getAndSet(false), need, 0,
                    scope.spill().keyHash());
            Entry entry = new Entry(0);
            return new PayloadCursor() {
                @Override
                public boolean advance() {
                    boolean more = entry.advance(needed);
                    if (more && !all.hasKeyOf(first)) {
                        throw new IllegalStateException("two keys have the same 64-bit hash");
                    }
                    return more;
                }

                @Override
                public byte[] bytes() {
                    return entry.bytes();
                }

                @Override
                public int payloadStart() {
                    return entry.candidateStart();
                }

                @Override
                public int payloadEnd() {
                    return entry.end();
                }
            };
        }

        /** Appends all the candidates; or none, and gives false, if they are too many. */
        private boolean copy(PayloadCursor candidates, ByteBuilder answer) {
            int start = answer.length();
            while (candidates.advance()) {
                int length = candidates.payloadEnd() - candidates.payloadStart();
                if (answer.length() - start + length > mostBytes) {
                    answer.setLength(start);
                    return false;
                }
                ValueEncoder.writeLong(answer, length);
                answer.append(candidates.bytes(), candidates.payloadStart(), candidates.payloadEnd());
            }
            return true;
        }

        private static void append(ByteBuilder answer, RecordFile.Extent extent) {
            ValueEncoder.writeLong(answer, IN_FILE);
            ValueEncoder.writeLong(answer, extent.start());
            ValueEncoder.writeLong(answer, extent.end());
        }
    }

    /** The candidates in the answer that stands beside a driver record. */
    private final class Answered extends Candidates {
        private final int column;
        private final ValueDecoder in = new ValueDecoder(new byte[0], 0);
        private byte[] answers = {};
        private long slice;
        private @Nullable PayloadCursor inFile;

        Answered(int column) {
            this.column = column;
        }

        @Override
        void turnToDriver(Batch batch, int row) {
            answers = batch.column(column).text();
            slice = batch.column(column).longs()[row];
        }

        @Override
        void start() {
            in.moveTo(answers, Vector.start(slice));
            inFile = in.position() < Vector.end(slice) && in.readLong() == IN_FILE
                    ? largeKeys.read(new RecordFile.Extent(in.readLong(), in.readLong()))
                    : null;
            in.moveTo(answers, Vector.start(slice));
        }

        @Override
        byte[] bytes() {
            return answers;
        }

        @Override
        boolean isInMemory() {
            return inFile == null;
        }

        @Override
        boolean advance() {
            if (inFile != null) {
                boolean more = inFile.advance();
                if (more) {
                    moveTo(inFile.bytes(), inFile.payloadStart());
                }
                return more;
            }
            if (in.position() == Vector.end(slice)) {
                return false;
            }
            int length = (int) in.readLong();
            moveTo(answers, in.position());
            in.moveTo(answers, in.position() + length);
            return true;
        }
    }
}
