package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;
import java.util.Objects;

/**
 * Picks out requests of an {@link Exchange} by their keys. One that is picked is answered with the byte
 * {@link #PICKED} and then its own payload; the answer to any other is empty.
 */
public enum KeyFilter implements Exchange.Processor {
    /** Those whose key an earlier request had. */
    REPEATED,
    /** Those whose key is not in the exchange's table. */
    NOT_IN_TABLE;

    public static final int PICKED = 1;

    private static final int BYTES_OF_A_KEY = 48;

    @Override
    public long memoryFor(long records, long bytes) {
        return bytes + BYTES_OF_A_KEY * records;
    }

    /** A partition that does not fit has a single key, so the table is small for it too. */
    @Override
    public void process(Exchange.Work work, AnswerWriter answers) {
        KeyHash hashes = work.space().keyHash();
        KeyTable known = new KeyTable();
        if (this == NOT_IN_TABLE) {
            Partition.Cursor entry = Objects.requireNonNull(work.table()).cursor();
            while (entry.advance()) {
                known.add(entry.bytes(), entry.keyStart(), entry.keyEnd(), hashOf(entry, hashes));
            }
        }
        Partition.Cursor request = work.requests().cursor();
        while (request.advance()) {
            ByteBuilder answer = answers.begin();
            if (picks(request, hashOf(request, hashes), known)) {
                answer.append(PICKED).append(request.bytes(), request.payloadStart(), request.payloadEnd());
            }
            answers.end();
        }
    }

    private boolean picks(Partition.Cursor request, long hash, KeyTable known) {
        if (this == NOT_IN_TABLE) {
            return known.find(request.bytes(), request.keyStart(), request.keyEnd(), hash) == KeyTable.ABSENT;
        }
        int before = known.size();
        return known.add(request.bytes(), request.keyStart(), request.keyEnd(), hash) < before;
    }

    private static long hashOf(Partition.Cursor record, KeyHash hashes) {
        return hashes.of(record.bytes(), record.keyStart(), record.keyEnd());
    }
}
