package dev.clinker.engine.aggregate;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.engine.group.GroupMemory;
import dev.clinker.record.BoolValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Kind;
import dev.clinker.spill.AnswerWriter;
import dev.clinker.spill.Exchange;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.Partition;
import dev.clinker.spill.ValueDecoder;
import java.util.List;
import java.util.stream.LongStream;

/** Aggregates one partition. The first entry of each group is answered with its results, and the others not at all. */
final class FinalAggregate implements Exchange.Processor {
    private static final int BYTES_OF_A_GROUP = 64;
    private static final int BYTES_OF_A_STATE = 24;
    private static final int BYTES_OF_A_KEPT_VALUE = 96;
    /** Entries that wait as vectors may keep the blocks alive that they were read from. */
    private static final int MOST_BYTES_WAITING = 128 * 1024;

    private final String node;
    private final EntryLayout layout;
    private final List<Kind> kinds;
    private final boolean finishes;

    /** @param finishes if not, a group is answered with its saved state, for another task to finish */
    FinalAggregate(String node, EntryLayout layout, boolean finishes) {
        this.finishes = finishes;
        this.node = node;
        this.layout = layout;
        this.kinds = layout.kindsOfArguments();
    }

    @Override
    public long memoryFor(long records, long bytes) {
        long states = (long) layout.calls().size() * BYTES_OF_A_STATE;
        // A collected number is a few bytes here, and an object in memory.
        return layout.keepsValues()
                ? bytes * 16 + records * (BYTES_OF_A_GROUP + BYTES_OF_A_KEPT_VALUE + states)
                : bytes + records * (BYTES_OF_A_GROUP + states);
    }

    @Override
    public void process(Exchange.Work work, AnswerWriter answers) {
        GroupMemory memory = new GroupMemory(work.space(), "one group of `" + node + "`");
        Pass pass = new Pass(work);
        while (pass.addSome()) {
            if (!work.fits()) {
                memory.hold(pass.table.byteSize());
            }
        }
        long[] firsts = pass.firstRequests.build().toArray();
        int group = 0;
        for (long request = 0; request < work.requests().count(); request++) {
            ByteBuilder answer = answers.begin();
            if (group < firsts.length && firsts[group] == request) {
                if (finishes) {
                    pass.table.appendFinished(answer, group++);
                } else {
                    pass.table.appendSaved(answer, group++);
                }
            }
            answers.end();
        }
        memory.release();
    }

    private final class Pass {
        final GroupTable table;
        final LongStream.Builder firstRequests = LongStream.builder();

        private final Partition.Cursor request;
        private final KeyHash hashes;
        private final ValueDecoder in = new ValueDecoder(new byte[0], 0);
        private final int[] groups;
        private long requests;

        Pass(Exchange.Work work) {
            this.table = new GroupTable(layout, work.fits() ? null : work.space());
            this.request = work.requests().cursor();
            this.hashes = work.space().keyHash();
            this.groups = new int[(int) Math.min(work.requests().count(), Batch.rowsFor(kinds.size()))];
        }

        /** Adds a batch of entries, in order; false if there were none left. */
        boolean addSome() {
            Vector[] payloads = kinds.stream().map(kind -> Vector.of(kind, groups.length)).toArray(Vector[]::new);
            int size = 0;
            int added = 0;
            for (long bytes = 0; size < groups.length && bytes < MOST_BYTES_WAITING && request.advance(); size++) {
                bytes += request.payloadEnd() - request.keyStart();
                if (read(payloads, size)) {
                    addRecords(payloads, added, size);
                    table.accumulators().merge(groups[size], Batch.valuesAt(payloads, size), 0);
                    added = size + 1;
                }
            }
            addRecords(payloads, added, size);
            return size > 0;
        }

        /** Reads the entry at the cursor into a row, and says whether it is saved state. */
        private boolean read(Vector[] payloads, int row) {
            byte[] bytes = request.bytes();
            in.moveTo(bytes, request.keyEnd());
            for (Vector payload : payloads) {
                in.readInto(payload, row);
            }
            boolean saved = in.read() instanceof BoolValue;
            long hash = hashes.of(bytes, request.keyStart(), request.keyEnd());
            groups[row] = table.groupOf(bytes, request.keyStart(), request.keyEnd(), hash);
            if (groups[row] == table.size()) {
                table.open().append(bytes, in.position(), request.payloadEnd());
                firstRequests.add(requests);
            }
            requests++;
            return saved;
        }

        private void addRecords(Vector[] payloads, int from, int to) {
            if (from < to) {
                table.accumulators().addAll(groups, Selection.all(to).part(from, to), payloads);
            }
        }
    }
}
