package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;

/** Takes one partition's answers, in the order of its requests. Belongs to one thread. */
public final class AnswerWriter {
    private final Spool spool;
    private final int blockSize;
    private final ByteBuilder records = new ByteBuilder();
    private int start;
    private int waiting;

    AnswerWriter(SpillSpace space) {
        this.spool = space.newSpool();
        this.blockSize = space.blockSize();
    }

    /** Starts an answer, and gives what to append it to. */
    public ByteBuilder begin() {
        start = records.length();
        Bytes.appendInt(records, 0);
        return records;
    }

    public void end() {
        Block.endRecord(records, start);
        waiting++;
        if (records.length() >= blockSize) {
            flush();
        }
    }

    public void add(byte[] answer, int from, int to) {
        begin().append(answer, from, to);
        end();
    }

    Spool finish(long requests) {
        flush();
        if (spool.rowCount() != requests) {
            throw new IllegalStateException(spool.rowCount() + " answers for " + requests + " requests");
        }
        return spool;
    }

    private void flush() {
        if (waiting > 0) {
            spool.append(Block.of(records), waiting);
            records.setLength(0);
            waiting = 0;
        }
    }
}
