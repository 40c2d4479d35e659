package dev.clinker.engine.cluster;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/**
 * What a task does with the rows that come to one inlet. In all of these, {@code first} is the first of the partitions
 * that the stage has set aside for it.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
sealed interface Sink {
    /** The node's operator takes them. */
    record Operate() implements Sink {}

    /** They wait for a later stage, in a partition for each task. */
    record Keep(int first) implements Sink {}

    /**
     * They go to the partitions of their keys.
     *
     * @param joinSteps of a combine, those whose keys count. Each key chooses among {@code count} partitions, so a
     *        driver with two has {@code count * count}.
     */
    record ByKey(Shuffle to, List<Integer> joinSteps) implements Sink {}

    /** An aggregate totals them, and the totals go to the partitions of their groups. */
    record Total(Shuffle to) implements Sink {}

    /** They are such totals, which the aggregate merges and finishes. */
    record Merge() implements Sink {}

    /** A check totals them, and each key that it reads of them has a shuffle. */
    record Check(List<Shuffle> byKeyUse) implements Sink {}

    /** They go to the server, in a part. */
    record RowPart() implements Sink {}

    /** Their final bytes do. */
    record EncodedPart(List<String> header) implements Sink {}

    /** Their sort keys and final bytes wait, as for {@link Keep}, and some of the keys go in the report. */
    record KeepForSort(int first, List<String> header) implements Sink {}

    /** @param firstSender the partition of the stream that the stage's first task has, for the places of its rows */
    record Shuffle(int first, int count, int firstSender) {}
}
