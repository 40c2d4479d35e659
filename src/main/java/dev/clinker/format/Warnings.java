package dev.clinker.format;

import java.util.function.LongFunction;
import java.util.function.Supplier;

/** Takes a reader's or writer's warnings about one file. Any thread may call it. */
@FunctionalInterface
public interface Warnings {
    /** For a trial reading or writing. */
    Warnings NONE = (cause, message) -> {};

    /**
     * Adds a warning to the job, unless this file already has one for {@code cause}. The job adds the node and the
     * file's name.
     */
    void once(String cause, Supplier<String> message);

    /** As {@link #once}, but a job adds up the counts for {@code cause}, as over the files of a split output. */
    default void count(String cause, long count, LongFunction<String> message) {
        once(cause, () -> message.apply(count));
    }

    /**
     * Says that there may be something to count for {@code cause}. An encoder counts nothing itself, since its work may
     * be thrown away.
     */
    default void expect(String cause) {}

    /** If not, a writer need not look for it in the bytes that it is given. */
    default boolean isExpected(String cause) {
        return true;
    }
}
