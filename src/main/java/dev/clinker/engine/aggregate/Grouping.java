package dev.clinker.engine.aggregate;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Sorting;
import dev.clinker.engine.flow.Step;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.Partitions;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Brings the entries of each group together, in bounded memory.
 *
 * <p>They go into one table until that is too large, and from then on into partitions. A partition that a worker cannot
 * total alone becomes the input of a grouping one level down. Belongs to the job's thread, unless a method says
 * otherwise.
 */
final class Grouping {

    /** A larger table misses the cache at each probe, and on the one thread that everything waits for. */
    private static final int MAX_GROUPS = 1 << 15;
    /** The table cannot spill while it is read, and the nodes below need memory then. */
    private static final int SHARE_OF_MEMORY = 4;
    private static final int BYTES_OF_A_PARTITION = 128 * 1024;
    private static final int MIN_PARTITIONS = 4;
    private static final int MAX_PARTITIONS = 128;
    private static final int MAX_PARTITIONS_BELOW = 32;
    /** Only keys with the same hash get this far down. */
    private static final int MAX_LEVEL = 32;
    private static final int CHUNKS_BETWEEN_TRIALS = 32;

    private final String node;
    private final EntryLayout layout;
    private final SpillSpace space;
    private final long mostPartitions;
    private final int level;
    private final MemoryBudget.Reservation memory;
    /** Workers read these two while they change. A stale value costs time, and changes no result. */
    private final AtomicInteger chunksToPass;
    private volatile @Nullable Partitions partitions;
    private GroupTable table;
    private boolean spillable;

    /** @param mostPartitions its share of the job's; a few are always allowed */
    Grouping(String node, EntryLayout layout, SpillSpace space, long mostPartitions) {
        this(node, layout, space, mostPartitions, 0, new AtomicInteger());
    }

    private Grouping(String node, EntryLayout layout, SpillSpace space, long mostPartitions, int level,
            AtomicInteger chunksToPass) {
        this.node = node;
        this.layout = layout;
        this.space = space;
        this.mostPartitions = mostPartitions;
        this.level = level;
        this.chunksToPass = chunksToPass;
        this.spillable = level == 0;
        this.table = new GroupTable(layout, space.keyHash());
        this.memory = space.memory().open("one group of `" + node + "`", this::spillIfAsked);
    }

    /** Any thread may ask. */
    Gathering gathering(Step step) {
        boolean totals = chunksToPass.getAndUpdate(left -> Math.max(0, left - 1)) == 0;
        return new Gathering(this, layout, space.keyHash(), step, totals);
    }

    /** Any thread may say how far totalling shrank its chunk. If that did not pay, the next chunks do without. */
    void noteYield(long entries, int groups) {
        if (groups > entries - entries / 3) {
            chunksToPass.set(CHUNKS_BETWEEN_TRIALS);
        }
    }

    /** Any thread may ask. */
    Parcel newParcel() {
        Partitions dealt = partitions;
        return dealt == null ? new Parcel.Listed() : new Parcel.Dealt(dealt.newBuffer());
    }

    void add(Parcel parcel) {
        Partitions dealt = partitions;
        switch (parcel) {
            case Parcel.Dealt ready -> Objects.requireNonNull(dealt).add(ready.buffer());
            case Parcel.Listed listed when dealt != null -> listed.addTo(dealt);
            case Parcel.Listed listed -> {
                listed.addTo(table);
                chargeTable();
            }
        }
    }

    boolean isEmpty() {
        return partitions == null && table.size() == 0;
    }

    /** Feeds the finished entries to the receivers in the order of the output, and gives back all that it held. */
    void finish(Feeder feeder, Function<Step, Receiver> receivers) throws IOException {
        if (partitions == null && !layout.hasRanks()) {
            feedTable(feeder, receivers);
            return;
        }
        try (ExternalSort sort = space.newSort()) {
            feedInAnyOrder(feeder, step -> new Sorting(step, space, sort, layout::appendOrder));
            feeder.feed(sort.chunks(), receivers);
        }
    }

    private void feedInAnyOrder(Feeder feeder, Function<Step, Receiver> receivers) throws IOException {
        Partitions dealt = partitions;
        if (dealt == null) {
            feedTable(feeder, receivers);
            return;
        }
        SmallPartitions small = new SmallPartitions(dealt.spools(), layout, space);
        feeder.feed(small, receivers);
        for (Spool large : small.leftOver()) {
            Grouping below = below();
            try (large) {
                feeder.feed(large.chunks(), below::gathering);
            }
            below.feedInAnyOrder(feeder, receivers);
        }
    }

    /** A partition of the first level mostly has too many groups, so it is dealt again without trying a table. */
    private Grouping below() {
        if (level > 0) {
            return new Grouping(node, layout, space, MAX_PARTITIONS_BELOW, level + 1, new AtomicInteger());
        }
        Grouping below = new Grouping(node, layout, space, MAX_PARTITIONS_BELOW, 1, chunksToPass);
        below.spill();
        return below;
    }

    private void feedTable(Feeder feeder, Function<Step, Receiver> receivers) throws IOException {
        spillable = false;
        feeder.feed(table.finishedChunks(), receivers);
        table = new GroupTable(layout, space.keyHash());
        memory.close();
    }

    private void chargeTable() {
        long growth = table.byteSize() - memory.bytes();
        if (table.size() == 0 || growth <= 0) {
            return;
        }
        if (level > 0 && (table.size() == 1 || level == MAX_LEVEL)) {
            memory.reserve(growth);
        } else if (table.size() > MAX_GROUPS || table.byteSize() > space.memory().limit() / SHARE_OF_MEMORY
                || !memory.tryReserve(growth)) {
            spill();
        }
    }

    private void spillIfAsked() {
        if (spillable) {
            spill();
        }
    }

    private void spill() {
        spillable = false;
        long affordable = Math.min(space.memory().limit() / BYTES_OF_A_PARTITION, mostPartitions);
        int count = Math.clamp(affordable, MIN_PARTITIONS, MAX_PARTITIONS);
        Partitions dealt = new Partitions(space, count, level);
        partitions = dealt;
        ByteBuilder identity = new ByteBuilder();
        for (int group = 0; group < table.size(); group++) {
            Value[] entry = table.saved(group);
            identity.setLength(0);
            layout.appendIdentity(identity, entry);
            dealt.add(space.keyHash().of(identity), Row.of(entry));
        }
        table = new GroupTable(layout, space.keyHash());
        memory.close();
    }
}
