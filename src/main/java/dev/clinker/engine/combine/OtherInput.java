package dev.clinker.engine.combine;

import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.SortFilling;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Category;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.ExternalSort;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An input that is not the driver, as entries sorted by their key, their first bound and their place. */
final class OtherInput {
    private final JoinStep join;
    private final NeededEntries.Need need;
    private final @Nullable Agreement agreement;
    private final String qualifier;
    private final NodeScope scope;
    private final int[] kept;
    private final int[] keptInJoinedRow;
    private final ExternalSort entries;
    /** By lookup, the kinds of this input's operands; empty unless the lookup is open. */
    private final List<Set<Kind>> kinds;
    private long entryBytes;

    OtherInput(CombineNode node, int step, NodeScope scope, @Nullable Agreement agreement) {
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
        this.entries = scope.spill().newSort();
        this.kinds = noKinds();
    }

    Receiver receiver(Step step) {
        return new Screening(step);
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

    Set<Kind> kinds(int lookup) {
        return kinds.get(lookup);
    }

    long indexBytes() {
        return Index.byteSize(join.bounds().size(), entries.count(), entryBytes);
    }

    /** This or {@link #toZones} is called once, when the input is complete. */
    Index toIndex() {
        return new Index(join.bounds(), needed(), Math.toIntExact(entries.count()), entryBytes,
                scope.spill().keyHash());
    }

    Zones toZones(Zones.Sizes sizes) {
        return new Zones(join.bounds(), needed(), sizes, scope.spill());
    }

    private NeededEntries needed() {
        return new NeededEntries(entries.cursor(), need, join.bounds().size(), scope.spill().keyHash());
    }

    private List<Set<Kind>> noKinds() {
        return join.lookups().stream().<Set<Kind>>map(lookup -> EnumSet.noneOf(Kind.class)).toList();
    }

    private final class Screening extends SortFilling {
        private final Operands operands;
        private final List<Set<Kind>> bufferedKinds = noKinds();
        private long bufferedBytes;

        Screening(Step step) {
            super(step, scope.spill(), entries);
            this.operands = new Operands(join, join.screening(), scope.environment(step));
        }

        @Override
        public void accept(Row row) {
            ByteBuilder entry = newPayload();
            try {
                if (!operands.read(row)) {
                    return;
                }
                Value origin = agreement == null ? null : agreement.pack(row.origin());
                Entry.append(entry, step.nextPlace(), operands, origin, row, kept);
            } catch (RecordFailure failure) {
                throw failure.as(Category.COMBINE_OUTPUT_ROW);
            }
            for (int lookup : operands.openLookups()) {
                bufferedKinds.get(lookup).add(operands.value(lookup).kind());
            }
            bufferedBytes += entry.length();
            operands.appendSortKey(newKey());
            addPayload();
        }

        @Override
        public void commit() {
            super.commit();
            entryBytes += bufferedBytes;
            bufferedBytes = 0;
            for (int lookup : operands.openLookups()) {
                kinds.get(lookup).addAll(bufferedKinds.get(lookup));
            }
        }
    }
}
