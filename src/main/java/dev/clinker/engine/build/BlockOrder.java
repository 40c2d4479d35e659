package dev.clinker.engine.build;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.BlockExpression;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.BatchSpooling;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.SortFilling;
import dev.clinker.engine.flow.Step;
import dev.clinker.format.MessageWriter.Start;
import dev.clinker.plan.graph.Building;
import dev.clinker.plan.graph.KeyColumn;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import dev.clinker.spill.AnswerWriter;
import dev.clinker.spill.Answers;
import dev.clinker.spill.BatchSpool;
import dev.clinker.spill.Exchange;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.KeyTable;
import dev.clinker.spill.Partition;
import dev.clinker.spill.PartitionBuffer;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Puts rows in the order of their blocks: files, interchanges, groups, messages and levels, each by its first row.
 *
 * <p>These nest, and each is a <em>tier</em>. For every tier that has keys, an exchange tells each row the ordinal of
 * its block's first row. A stable sort by those ordinals does the rest.
 */
final class BlockOrder {
    /** The tier of the message. Those before it are the other values of {@link Start}, and levels follow it. */
    static final int MESSAGE = 3;
    private static final int BYTES_OF_A_KEY = 56;

    private final NodeScope scope;
    private final Building building;
    private final boolean byInputFile;
    private final List<Tier> keyed = new ArrayList<>();
    private final BatchSpool rows;

    /**
     * @param envelope expressions whose plain reads are keys
     * @param exchange its keys are those of all tiers so far
     */
    private record Tier(int number, List<KeyColumn> columns, List<BlockExpression> envelope, Exchange exchange) {}

    BlockOrder(OutputNode node, Building building, NodeScope scope) {
        this.scope = scope;
        this.building = building;
        this.byInputFile = node.perFileSource() != null;
        this.rows = new BatchSpool(scope.spill());
        addTier(0, building.fileKeys(), List.of());
        addEnvelope(1, Start.INTERCHANGE);
        addEnvelope(2, Start.GROUP);
        for (int level = 0; level < building.levels().size(); level++) {
            addTier(MESSAGE + level, building.levels().get(level).keys(), List.of());
        }
    }

    Receiver receiver(Step step) {
        return new Requests(step);
    }

    /** Once all rows have come. */
    OrderedRows sorted(Feeder feeder) throws IOException {
        List<Answers> firstRows = new ArrayList<>();
        for (Tier tier : keyed) {
            firstRows.add(tier.exchange().answer(new FirstRows()));
        }
        ExternalSort sort = scope.spill().newSort();
        try (rows) {
            feeder.feed(rows.chunks(firstRows, BlockOrder::withFirstRows), step -> new Placing(step, sort));
        }
        firstRows.forEach(Answers::close);
        int tierOfRow = MESSAGE + building.levels().size() - (building.rowsOpenLast() ? 1 : 0);
        return new OrderedRows(sort.cursor(), keyed.stream().mapToInt(Tier::number).toArray(), tierOfRow,
                scope.spill());
    }

    private void addEnvelope(int tier, Start start) {
        Schema incoming = scope.incoming(0);
        List<KeyColumn> columns = new ArrayList<>();
        List<BlockExpression> others = new ArrayList<>();
        for (int item = 0; item < building.envelope().size(); item++) {
            BlockExpression expression = building.envelope().get(item).expression();
            if (building.format().envelopeOf(item) != start) {
                continue;
            }
            if (expression.reads().columns().containsAll(expression.plainReads())) {
                expression.plainReads().forEach(name -> columns.add(new KeyColumn(name, incoming.indexOf(name),
                        incoming.column(incoming.indexOf(name)).type().kind())));
            } else {
                others.add(expression);
            }
        }
        addTier(tier, columns, others);
    }

    private void addTier(int number, List<KeyColumn> columns, List<BlockExpression> envelope) {
        if (!columns.isEmpty() || !envelope.isEmpty() || (number == 0 && byInputFile)) {
            keyed.add(new Tier(number, columns, envelope, new Exchange(scope.spill(), scope.partitions())));
        }
    }

    private static Batch withFirstRows(Batch batch, Vector[] answers) {
        Vector[] firstRows = new Vector[answers.length];
        Arrays.setAll(firstRows, tier -> ValueDecoder.readColumns(answers[tier], batch.size(), List.of(Kind.INT))[0]);
        return batch.followedBy(firstRows);
    }

    /** Keeps the rows, and asks each exchange about each of them. */
    private final class Requests implements BatchReceiver {
        private final Step step;
        private final BatchSpooling waiting;
        private final PartitionBuffer[] requests;
        private final Map<BlockExpression, BlockExpression.Runner> runners = new HashMap<>();
        private final ByteBuilder key = new ByteBuilder();

        Requests(Step step) {
            this.step = step;
            this.waiting = new BatchSpooling(step, rows, scope.liveInput(0));
            this.requests = keyed.stream().map(tier -> tier.exchange().newBuffer(step.borrowBuffer()))
                    .toArray(PartitionBuffer[]::new);
            keyed.forEach(tier -> tier.envelope()
                    .forEach(expression -> runners.put(expression, expression.runner(scope.environment(step)))));
        }

        @Override
        public void accept(Batch batch) {
            step.forEachRow(batch, row -> request(batch, row));
            waiting.accept(batch);
        }

        @Override
        public void accept(Row row) {
            accept(step.asBatch(row));
        }

        @Override
        public void seal() {
            Stream.of(requests).forEach(PartitionBuffer::seal);
        }

        @Override
        public void commit() {
            for (int tier = 0; tier < requests.length; tier++) {
                keyed.get(tier).exchange().add(requests[tier]);
            }
            waiting.commit();
        }

        private void request(Batch batch, int row) {
            long ordinal = step.nextOrdinal();
            long bytes = 0;
            key.setLength(0);
            if (byInputFile) {
                KeyEncoder.appendLong(key, batch.origins().get(row).file().id());
            }
            for (int tier = 0; tier < requests.length; tier++) {
                appendKeys(keyed.get(tier), batch, row);
                requests[tier].begin().append(key.array(), 0, key.length());
                ValueEncoder.writeLong(requests[tier].endKey(), ordinal);
                bytes += requests[tier].end();
            }
            step.buffered(bytes);
        }

        private void appendKeys(Tier tier, Batch batch, int row) {
            for (KeyColumn column : tier.columns()) {
                KeyEncoder.append(key, batch.column(column.position()), row, column.kind());
            }
            for (BlockExpression expression : tier.envelope()) {
                BlockExpression.Runner runner = Objects.requireNonNull(runners.get(expression));
                for (int read = expression.plainReads().size() - 1; read >= 0; read--) {
                    KeyEncoder.append(key, runner.plainRead(read, batch.row(row)), Kind.ANY);
                }
            }
        }
    }

    /** Answers each request with the ordinal of the first that had its key. */
    private static final class FirstRows implements Exchange.Processor {

        @Override
        public long memoryFor(long records, long bytes) {
            return bytes + BYTES_OF_A_KEY * records;
        }

        @Override
        public void process(Exchange.Work work, AnswerWriter answers) {
            KeyTable keys = new KeyTable();
            KeyHash hashes = work.space().keyHash();
            List<IntValue> ordinals = new ArrayList<>();
            Partition.Cursor request = work.requests().cursor();
            while (request.advance()) {
                byte[] bytes = request.bytes();
                int block = keys.add(bytes, request.keyStart(), request.keyEnd(),
                        hashes.of(bytes, request.keyStart(), request.keyEnd()));
                if (block == ordinals.size()) {
                    ordinals.add(new IntValue(new ValueDecoder(bytes, request.payloadStart()).readLong()));
                }
                ValueEncoder.write(answers.begin(), ordinals.get(block));
                answers.end();
            }
        }
    }

    /** Gives each row its place in the sort. */
    private final class Placing extends SortFilling {
        private final int width = scope.incoming(0).size();
        private final boolean absentLast = building.format().keepsLevelsTogether();

        Placing(Step step, ExternalSort sort) {
            super(step, scope.spill(), sort);
        }

        @Override
        public void accept(Row row) {
            ByteBuilder key = newKey();
            for (int i = 0; i < keyed.size(); i++) {
                Tier tier = keyed.get(i);
                boolean last = absentLast && tier.number() > MESSAGE && MessageAssembler.areNull(tier.columns(), row);
                KeyEncoder.appendLong(key, last ? Long.MAX_VALUE : ((IntValue) row.get(width + i)).value());
            }
            Value[] values = Arrays.copyOf(row.values(), width + 1);
            // Room for the tier that the row opens.
            values[width] = Value.NULL;
            addRow(row.withValues(values));
        }
    }
}
