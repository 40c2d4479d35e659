package dev.clinker.engine.combine;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.group.SortKeys;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Category;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.Partition;
import dev.clinker.spill.PartitionBuffer;
import dev.clinker.spill.Partitions;
import dev.clinker.spill.SortBuffer;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.ValueEncoder;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An input that is not the driver, as entries. Under equalities alone they are partitioned by their key. With a range
 * they are sorted by their key, their first bound and their ordinal, unless a {@link Pairing} is to do that. Under
 * {@code pick_by} they are first sorted by that, and each takes its rank for its ordinal.
 */
final class BuildSide {
    private final JoinStep join;
    private final NeededEntries.Need need;
    private final @Nullable Agreement agreement;
    private final String qualifier;
    private final NodeScope scope;
    private final int[] kept;
    private final int[] keptInJoinedRow;
    private final List<Kind> keptKinds;
    private final Partitions partitions;
    private final ExternalSort sort;
    private final boolean isSorted;
    private final SortKeys pickBy;
    /** Null without {@code pick_by}. */
    private final @Nullable ExternalSort ranking;
    /** By lookup, the kinds of this input's operands; empty unless the lookup is open. */
    private final List<Set<Kind>> kinds;
    private long count;
    private long entryBytes;

    BuildSide(CombineNode node, int step, NodeScope scope, @Nullable Agreement agreement) {
        this.join = node.steps().get(step);
        this.agreement = agreement;
        if (agreement != null) {
            this.need = NeededEntries.Need.DIFFERENT;
        } else if (node.takesOnlyFirstMatch(step) && join.bounds().isEmpty() && join.tests().isEmpty()) {
            this.need = NeededEntries.Need.FIRST;
        } else {
            this.need = NeededEntries.Need.ALL;
        }
        int offset = node.joined().offset(join.input());
        this.qualifier = node.qualifier(join.input());
        this.scope = scope;
        this.kept = join.kept().stream().mapToInt(Integer::intValue).toArray();
        IntStream origin = agreement == null
                ? IntStream.empty()
                : IntStream.of(node.joined().offset(join.input() + 1) - 1);
        this.keptInJoinedRow = IntStream.concat(origin, IntStream.of(kept).map(position -> offset + position))
                .toArray();
        Schema columns = node.joined().inputs().get(join.input()).schema();
        this.keptKinds = IntStream.of(keptInJoinedRow)
                .mapToObj(position -> columns.column(position - offset).type().kind())
                .toList();
        this.partitions = new Partitions(scope.spill(), scope.partitions());
        this.sort = scope.spill().newSort();
        this.isSorted = hasBounds() && node.rules().match() != CombineNode.Match.ONE_TO_ONE;
        this.pickBy = new SortKeys(node, node.choice().pickBy());
        this.ranking = node.choice().pickBy().isEmpty() ? null : scope.spill().newSort();
        this.kinds = noKinds();
    }

    Receiver receiver(Step step) {
        return new EntryWriter(step);
    }

    JoinStep join() {
        return join;
    }

    String qualifier() {
        return qualifier;
    }

    /** Where the values of an entry go. */
    int[] positionsInJoinedRow() {
        return keptInJoinedRow;
    }

    /** What those values most likely are. */
    List<Kind> keptKinds() {
        return keptKinds;
    }

    NeededEntries.Need need() {
        return need;
    }

    Set<Kind> kinds(int lookup) {
        return kinds.get(lookup);
    }

    /** Once the input is complete, and before anything else is asked of it. */
    void rank() {
        if (ranking == null) {
            return;
        }
        SortWriter sorted = SortWriter.inLongRuns(scope.spill(), sort);
        PartitionBuffer partitioned = partitions.newBuffer(new ByteBuilder());
        ByteBuilder key = new ByteBuilder();
        ByteBuilder ranked = new ByteBuilder();
        Entry entry = new Entry(join.bounds().size());
        SortCursor cursor = ranking.cursor();
        entryBytes = 0;
        for (long rank = 0; entry.advance(cursor); rank++) {
            ranked.setLength(0);
            entry.appendTo(ranked, rank);
            entryBytes += ranked.length();
            if (isSorted) {
                entry.copySortKeyTo(key);
                sorted.add(key, ranked);
            } else {
                partitioned.begin().append(entry.bytes(), entry.keyStart(), entry.keyEnd());
                partitioned.endKey().append(ranked.array(), 0, ranked.length());
                partitioned.end();
                partitions.addIfFull(partitioned);
            }
        }
        sorted.flush();
        partitions.add(partitioned);
    }

    long indexBytes() {
        return JoinIndex.byteSize(join.bounds().size(), count, entryBytes);
    }

    /** One of this, {@link #partitions()} and {@link #toRanges} is called, once, when the input is complete. */
    JoinIndex toIndex() throws IOException {
        return hasBounds()
                ? new RangeIndex(join.bounds(), sorted(), Math.toIntExact(count), entryBytes, scope.spill().keyHash())
                : toHashTable();
    }

    /** Only under equalities alone, or for a {@link Pairing}. */
    Partitions partitions() {
        return partitions;
    }

    /** @param room for the index of one range */
    RangePartitions toRanges(long room) {
        if (!hasBounds()) {
            sortPartitions();
        }
        return new RangePartitions(join.bounds(), sorted(), room, scope.spill());
    }

    private boolean hasBounds() {
        return join.equalityCount() < join.lookups().size();
    }

    private JoinHashTable toHashTable() throws IOException {
        List<JoinHashTable.Size> sizes = IntStream.range(0, partitions.count())
                .mapToObj(partitions::get)
                .map(partition -> new JoinHashTable.Size(partition.count(), partition.payloadBytes()))
                .toList();
        JoinHashTable table = new JoinHashTable(sizes, partitions::indexOf, scope.spill().keyHash());
        partitions.forEachInParallel((partition, number) -> table.fill(number, partition.cursor(), need));
        return table;
    }

    private void sortPartitions() {
        SortWriter writer = new SortWriter(scope.spill(), sort);
        ByteBuilder key = new ByteBuilder();
        ByteBuilder payload = new ByteBuilder();
        for (int number = 0; number < partitions.count(); number++) {
            Partition.Cursor entry = partitions.get(number).cursor();
            while (entry.advance()) {
                key.setLength(0);
                payload.setLength(0);
                writer.add(key.append(entry.bytes(), entry.keyStart(), entry.keyEnd()),
                        payload.append(entry.bytes(), entry.payloadStart(), entry.payloadEnd()));
            }
            partitions.get(number).close();
        }
        writer.flush();
    }

    private NeededEntries sorted() {
        SortCursor cursor = sort.cursor();
        return new NeededEntries(cursor, cursor::startsKey, need, join.bounds().size(), scope.spill().keyHash());
    }

    private List<Set<Kind>> noKinds() {
        return join.lookups().stream().<Set<Kind>>map(lookup -> EnumSet.noneOf(Kind.class)).toList();
    }

    /** Makes an entry of each record that can match anything. */
    private final class EntryWriter implements BatchReceiver {
        private final Step step;
        private final Operands operands;
        private final boolean sorts = isSorted || ranking != null;
        private final SortKeys.Encoder pickKeys;
        private final SortBuffer sorted;
        private final PartitionBuffer partitioned;
        private final ByteBuilder sortKey = new ByteBuilder();
        private final ByteBuilder sortPayload = new ByteBuilder();
        private final List<Set<Kind>> bufferedKinds = noKinds();
        private int entryStart;
        private long bufferedCount;
        private long bufferedBytes;

        EntryWriter(Step step) {
            this.step = step;
            this.operands = new Operands(join, join.screening(), scope.environment(step), scope.spill().keyHash());
            this.pickKeys = pickBy.at(step);
            ByteBuilder scratch = step.borrowBuffer();
            this.sorted = new SortBuffer(scope.spill().codec(), sorts ? scratch : new ByteBuilder(0));
            this.partitioned = partitions.newBuffer(sorts ? new ByteBuilder(0) : scratch);
        }

        @Override
        public void accept(Batch batch) {
            Deferred deferred = new Deferred(batch.size());
            Operands.OfBatch given = operands.read(batch, Selection.all(batch.size()), deferred);
            step.forEachRow(batch, row -> {
                if (deferred.contains(row)) {
                    accept(batch.row(row));
                } else if (given.turnTo(row)) {
                    sortKey.setLength(0);
                    pickKeys.append(sortKey, batch, row);
                    ByteBuilder entry = begin(agreement == null ? null : agreement.pack(batch.origins().get(row)));
                    for (int position : kept) {
                        ValueEncoder.write(entry, batch.column(position), row);
                    }
                    end(entry);
                }
            });
        }

        @Override
        public void accept(Row row) {
            ByteBuilder entry;
            try {
                if (!operands.read(row)) {
                    return;
                }
                sortKey.setLength(0);
                pickKeys.append(sortKey, row);
                entry = begin(agreement == null ? null : agreement.pack(row.origin()));
                for (int position : kept) {
                    ValueEncoder.write(entry, row.get(position));
                }
            } catch (RecordFailure failure) {
                throw failure.as(Category.COMBINE_OUTPUT_ROW);
            }
            for (int lookup : operands.openLookups()) {
                bufferedKinds.get(lookup).add(operands.value(lookup).kind());
            }
            end(entry);
        }

        @Override
        public void seal() {
            sorted.sort();
            partitioned.seal();
        }

        @Override
        public void commit() {
            sortKey.clear();
            sortPayload.clear();
            Objects.requireNonNullElse(ranking, sort).add(sorted);
            partitions.add(partitioned);
            count += bufferedCount;
            entryBytes += bufferedBytes;
            bufferedCount = 0;
            bufferedBytes = 0;
            for (int lookup : operands.openLookups()) {
                kinds.get(lookup).addAll(bufferedKinds.get(lookup));
            }
        }

        /** Gives what to append the entry's values to. */
        private ByteBuilder begin(@Nullable Value origin) {
            sortPayload.setLength(0);
            if (!sorts) {
                partitioned.begin().append(operands.key().array(), 0, operands.key().length());
            } else if (ranking == null) {
                operands.appendSortKey(sortKey);
            }
            ByteBuilder entry = sorts ? sortPayload : partitioned.endKey();
            entryStart = entry.length();
            Entry.appendHead(entry, operands, step.nextOrdinal());
            if (origin != null) {
                ValueEncoder.write(entry, origin);
            }
            return entry;
        }

        private void end(ByteBuilder entry) {
            bufferedCount++;
            bufferedBytes += entry.length() - entryStart;
            if (sorts) {
                sorted.add(sortKey, entry.array(), 0, entry.length());
                step.buffered((long) sortKey.length() + entry.length() + Long.BYTES);
            } else {
                step.buffered(partitioned.end());
            }
        }
    }
}
