package dev.clinker.spill;

/** Records as plain bytes, starting before the first. A record's bytes never change, so they may be kept. */
public interface PayloadCursor {

    /** Moves to the next record, if there is one. */
    boolean advance();

    byte[] bytes();

    int payloadStart();

    int payloadEnd();
}
