package dev.clinker.format;

import dev.clinker.spill.SpillSpace;
import java.util.concurrent.Executor;

/**
 * What a job lends to the reader or writer of one file.
 *
 * @param recordSize the most bytes that one record may take; past it the job fails, naming {@code record-size}
 * @param expandedSize the most bytes that a compressed file may expand to; past it, likewise for {@code upload-size}
 * @param spill for whatever grows with the file; only for the thread that opened the reader or writer
 * @param checkpoint throws if the job must stop; call it now and then in a long loop that gives no row
 * @param workers the threads that all jobs share. They may be busy, so whoever needs a result runs the task itself if
 *        none has begun it, as {@link java.util.concurrent.FutureTask#run} does.
 */
public record Resources(
        int recordSize, long expandedSize, SpillSpace spill, Warnings warnings, Runnable checkpoint, Executor workers) {
    /** With no other threads. */
    public Resources(int recordSize, long expandedSize, SpillSpace spill, Warnings warnings, Runnable checkpoint) {
        this(recordSize, expandedSize, spill, warnings, checkpoint, Runnable::run);
    }

    public Resources withWarnings(Warnings others) {
        return new Resources(recordSize, expandedSize, spill, others, checkpoint, workers);
    }
}
