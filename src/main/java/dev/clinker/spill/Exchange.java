package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.LimitExceeded;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Brings together the records that have the same key, has each partition worked on by itself, and gives the results
 * back in the order that the records came. Every node that groups or looks up by key stands on it.
 *
 * <p>Each record is a <em>request</em> that gets exactly one <em>answer</em>, which may be empty. A partition answers
 * its requests in order, so a note of where each request went is enough to restore the order of all, with no sort.
 *
 * <p>A partition that is too large for one thread's memory is partitioned again. A {@link Processor} thus meets only
 * partitions that fit, and those of a single key. It has a spill space of its own, and shares nothing with the others.
 * Belongs to one thread.
 */
public final class Exchange implements AutoCloseable {
    /** Of the job's memory, for the partitions that are being worked on. */
    private static final int SHARE_OF_MEMORY = 3;
    /** So much always fits, so that an exchange ends under any limit. */
    private static final int LEAST_ROOM = 16 * 1024;
    private static final int MOST_PARTITIONS_BELOW = 32;

    private final SpillSpace space;
    private final Partitions requests;
    private final @Nullable Partitions table;
    /** For each request, the number of its partition. */
    private final Spool routes;

    /** The work on one partition. Any thread may run it, and it may be run again, so it leaves no other trace. */
    public interface Processor {
        /** About how much memory it needs for so many records: those of the table if there is one, else requests. */
        long memoryFor(long records, long bytes);

        /** Adds an answer for each of the partition's requests, in their order. */
        void process(Work work, AnswerWriter answers) throws IOException;
    }

    /**
     * One partition, as a processor gets it.
     *
     * @param table the records that the requests are looked up in, if the exchange has any
     * @param fits whether there is the memory that the processor asked for. If not, all records have one hash.
     * @param space for anything else that it must keep
     */
    public record Work(Partition requests, @Nullable Partition table, boolean fits, SpillSpace space) {}

    /** @param partitions see {@link Partitions#countFor} */
    public Exchange(SpillSpace space, int partitions) {
        this(space, new Partitions(space, partitions, 0), null);
    }

    /** For requests that are looked up in a table, which it takes over. */
    public Exchange(SpillSpace space, Partitions table) {
        this(space, new Partitions(space, table.count(), 0), table);
    }

    private Exchange(SpillSpace space, Partitions requests, @Nullable Partitions table) {
        this.space = space;
        this.requests = requests;
        this.table = table;
        this.routes = space.newSpool();
    }

    /** Any thread may ask. */
    public PartitionBuffer newBuffer(ByteBuilder scratch) {
        return requests.newBuffer(scratch);
    }

    /** Takes the buffer's requests, and leaves it empty for further use. */
    public void add(PartitionBuffer buffer) {
        ByteBuilder chosen = buffer.routes();
        if (chosen.length() > 0) {
            routes.add(chosen.array(), 0, chosen.length());
        }
        requests.add(buffer);
    }

    public boolean isEmpty() {
        return routes.isEmpty();
    }

    /** Once all requests have come: works on the partitions in parallel, and lets go of them. */
    public Answers answer(Processor processor) throws IOException {
        int threads = space.workers().threads() + 1;
        long room = space.memory().limit() / SHARE_OF_MEMORY / threads;
        @Nullable
        Spool[] answers = new Spool[requests.count()];
        try (MemoryBudget.Reservation working = space.memory().open("the partitions of an exchange");
                OrderedTasks<Outcome> tasks = new OrderedTasks<>(space.workers().pool())) {
            working.reserveAnyway(room * threads);
            for (int number = 0; number < answers.length; number++) {
                if (tasks.size() == threads) {
                    settle(tasks.takeOldest(), processor, room, working, answers);
                }
                start(number, processor, room, tasks);
            }
            while (tasks.size() > 0) {
                settle(tasks.takeOldest(), processor, room, working, answers);
            }
        }
        return new Answers(space, routes, answers);
    }

    @Override
    public void close() {
        routes.close();
        requests.close();
        if (table != null) {
            table.close();
        }
    }

    /** @param answers in a space of the task's own; null if one key needed more than that */
    private record Outcome(int number, @Nullable Spool answers) {}

    private void start(int number, Processor processor, long room, OrderedTasks<Outcome> tasks) {
        Partition asked = requests.get(number);
        Partition known = tablePartition(number);
        if (asked.count() == 0) {
            release(number);
            return;
        }
        asked.pin();
        if (known != null) {
            known.pin();
        }
        tasks.start(() -> {
            SpillSpace own = space.fork(room / 2);
            try {
                return new Outcome(number, process(asked, known, processor, own, room / 2));
            } catch (LimitExceeded tooLittle) {
                own.close();
                return new Outcome(number, null);
            }
        });
    }

    /** A partition that outgrew its share is done again here, with all of the job's memory to draw on. */
    private void settle(Outcome outcome, Processor processor, long room, MemoryBudget.Reservation working,
            @Nullable Spool[] answers) throws IOException {
        int number = outcome.number();
        Spool answered = outcome.answers();
        if (answered == null) {
            long reserved = working.bytes();
            working.close();
            answers[number] = process(requests.get(number), tablePartition(number), processor, space, room / 2);
            working.reserveAnyway(reserved);
            release(number);
        } else {
            release(number);
            answers[number] = answered.moveTo(space);
        }
    }

    private static Spool process(Partition asked, @Nullable Partition known, Processor processor, SpillSpace own,
            long room) throws IOException {
        Partition held = Objects.requireNonNullElse(known, asked);
        long needed = processor.memoryFor(held.count(), held.byteSize());
        boolean fits = needed <= Math.max(room, LEAST_ROOM);
        AnswerWriter answers = new AnswerWriter(own);
        if (fits || held.hasOneHash()) {
            processor.process(new Work(asked, known, fits, own), answers);
            return answers.finish(asked.count());
        }
        int count = Math.clamp(2 * needed / Math.max(room, LEAST_ROOM), 4, MOST_PARTITIONS_BELOW);
        try (Exchange below = new Exchange(own, asked.newLevel(own, count),
                known == null ? null : known.newLevel(own, count))) {
            below.repartition(asked, known);
            try (Answers gathered = below.answerHere(processor, room)) {
                while (gathered.advance()) {
                    answers.add(gathered.bytes(), gathered.payloadStart(), gathered.payloadEnd());
                }
            }
        }
        return answers.finish(asked.count());
    }

    private void repartition(Partition asked, @Nullable Partition known) {
        asked.copyTo(newBuffer(new ByteBuilder()), space.blockSize(), this::add);
        if (known != null && table != null) {
            known.copyTo(table.newBuffer(new ByteBuilder()), space.blockSize(), table::add);
        }
    }

    private Answers answerHere(Processor processor, long room) throws IOException {
        @Nullable
        Spool[] answers = new Spool[requests.count()];
        for (int number = 0; number < answers.length; number++) {
            if (requests.get(number).count() > 0) {
                answers[number] = process(requests.get(number), tablePartition(number), processor, space, room);
            }
            release(number);
        }
        return new Answers(space, routes, answers);
    }

    private @Nullable Partition tablePartition(int number) {
        return table == null ? null : table.get(number);
    }

    private void release(int number) {
        requests.get(number).close();
        if (table != null) {
            table.get(number).close();
        }
    }
}
