package dev.clinker.engine.aggregate;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Repeats;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.engine.flow.Payoff;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.Exchange;
import dev.clinker.spill.KeyBatch;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.PartitionBuffer;
import dev.clinker.spill.ValueEncoder;
import org.jspecify.annotations.Nullable;

/** One chunk's entries on their way to the exchange: aggregated by group first, or passed on as they are. */
final class PartialAggregate implements EntrySink, Receiver {
    private final Exchange exchange;
    private final EntryLayout layout;
    private final KeyHash hashes;
    private final Step step;
    private final @Nullable Payoff payoff;
    private final boolean aggregates;
    private final PartitionBuffer requests;
    private final ByteBuilder identity = new ByteBuilder();
    private GroupTable table;
    private long tableBytes;
    private long entries;

    /** @param payoff null to pass all entries on, which may then hold saved state too */
    PartialAggregate(Exchange exchange, EntryLayout layout, KeyHash hashes, Step step, @Nullable Payoff payoff) {
        this.exchange = exchange;
        this.layout = layout;
        this.hashes = hashes;
        this.step = step;
        this.payoff = payoff;
        this.aggregates = payoff != null && payoff.isWorthTrying();
        this.requests = exchange.newBuffer(step.borrowBuffer());
        this.table = new GroupTable(layout);
    }

    @Override
    public void add(Value[] entry) {
        if (!aggregates) {
            layout.appendIdentity(requests.begin(), entry);
            ByteBuilder payload = requests.endKey();
            for (Value value : entry) {
                ValueEncoder.write(payload, value);
            }
            step.buffered(requests.end());
            return;
        }
        identity.setLength(0);
        layout.appendIdentity(identity, entry);
        int group = table.groupOf(identity.array(), 0, identity.length(), hashes.of(identity));
        if (group == table.size()) {
            ByteBuilder shared = table.open();
            for (int at = layout.ranksAt(); at < entry.length; at++) {
                ValueEncoder.write(shared, entry[at]);
            }
        }
        table.accumulators().add(group, entry, 0);
        noteAggregated(1);
    }

    @Override
    public void addAll(Batch batch, Selection rows) {
        Vector[] columns = batch.columns();
        if (!aggregates) {
            KeyBatch keys = layout.identities(columns, rows, hashes);
            for (int i = 0; i < rows.count(); i++) {
                write(requests.begin(keys, i), columns, 0, rows.rows()[i]);
                step.buffered(requests.end());
            }
            return;
        }
        Repeats repeats = Repeats.among(layout.identityColumns(columns), rows);
        Selection firsts = repeats.firsts();
        KeyBatch keys = layout.identities(columns, firsts, hashes);
        int[] groups = new int[rows.last() + 1];
        for (int i = 0; i < firsts.count(); i++) {
            int row = firsts.rows()[i];
            groups[row] = table.groupOf(keys.bytes(), keys.start(i), keys.end(i), keys.hashes()[i]);
            if (groups[row] == table.size()) {
                write(table.open(), columns, layout.ranksAt(), row);
            }
        }
        repeats.spread(groups, rows);
        table.accumulators().addAll(groups, rows, columns);
        noteAggregated(rows.count());
    }

    /** Takes an entry that was kept as a row. */
    @Override
    public void accept(Row entry) {
        add(entry.with(layout.ordinalAt(), Value.NULL).values());
    }

    @Override
    public void seal() {
        flush();
        requests.seal();
    }

    @Override
    public void commit() {
        flush();
        identity.clear();
        exchange.add(requests);
    }

    private void flush() {
        if (table.size() == 0 || payoff == null) {
            return;
        }
        for (int group = 0; group < table.size(); group++) {
            table.appendIdentity(requests.begin(), group);
            table.appendSaved(requests.endKey(), group);
            requests.end();
        }
        payoff.note(entries, table.size());
        table = new GroupTable(layout);
        tableBytes = 0;
        entries = 0;
    }

    private void noteAggregated(int count) {
        entries += count;
        long growth = table.byteSize() - tableBytes;
        tableBytes += growth;
        step.buffered(growth);
    }

    private static void write(ByteBuilder out, Vector[] columns, int from, int row) {
        for (int at = from; at < columns.length; at++) {
            ValueEncoder.write(out, columns[at], row);
        }
    }
}
