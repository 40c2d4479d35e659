package dev.clinker.batch;

import dev.clinker.record.Kind;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Some of a batch's rows: the first {@code count} of {@code rows}, in ascending order. Nobody changes the array. */
public record Selection(int[] rows, int count) {
    public static final Selection NONE = all(0);

    public static Selection all(int size) {
        return new Selection(Batch.allRows(), size);
    }

    public boolean isEmpty() {
        return count == 0;
    }

    /** Those for which a condition holds. */
    public Selection where(Vector condition) {
        if (condition.hasBoxed() || condition.kind() != Kind.BOOL) {
            return where(condition::isTrue);
        }
        byte[] tags = condition.tags();
        long[] truths = condition.longs();
        int[] kept = new int[count];
        int found = 0;
        for (int i = 0; i < count; i++) {
            kept[found] = rows[i];
            found += (int) truths[rows[i]] & ~tags[rows[i]] & 1;
        }
        return new Selection(kept, found);
    }

    public Selection where(IntPredicate keeps) {
        int[] kept = new int[count];
        int found = 0;
        for (int i = 0; i < count; i++) {
            kept[found] = rows[i];
            found += keeps.test(rows[i]) ? 1 : 0;
        }
        return new Selection(kept, found);
    }

    /** Those for which the vector is not null. */
    public Selection whereKnown(Vector vector) {
        return isEmpty() || vector.isFlatUpTo(last() + 1) ? this : where(row -> !vector.isNull(row));
    }

    public int first() {
        return rows[0];
    }

    public int last() {
        return rows[count - 1];
    }

    /** Those that are not among the others. */
    public Selection without(Selection others) {
        if (others.isEmpty()) {
            return this;
        }
        int[] kept = new int[count];
        int found = 0;
        int other = 0;
        for (int i = 0; i < count; i++) {
            while (other < others.count - 1 && others.rows[other] < rows[i]) {
                other++;
            }
            kept[found] = rows[i];
            found += others.rows[other] == rows[i] ? 0 : 1;
        }
        return new Selection(kept, found);
    }

    /** These and the others, none of which is among them. */
    public Selection union(Selection others) {
        if (others.isEmpty()) {
            return this;
        }
        int[] both = Arrays.copyOf(rows, count + others.count);
        System.arraycopy(others.rows, 0, both, count, others.count);
        Arrays.sort(both);
        return new Selection(both, both.length);
    }

    /** Those from the row {@code first} to the row {@code last}. */
    public Selection between(int first, int last) {
        int from = Arrays.binarySearch(rows, 0, count, first);
        int to = Arrays.binarySearch(rows, 0, count, last);
        return part(from < 0 ? ~from : from, to < 0 ? ~to : to + 1);
    }

    /** Those at the indexes from {@code from} up to {@code to}. */
    public Selection part(int from, int to) {
        return new Selection(from == 0 ? rows : Arrays.copyOfRange(rows, from, to), to - from);
    }
}
