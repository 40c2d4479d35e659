package dev.clinker.batch;

import dev.clinker.record.ArrayValue;
import dev.clinker.record.MapValue;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one batch that the vector loops could not finish, most often because they fail. Whatever the loops made
 * of them means nothing: each is run again by itself, which gives its result or its error.
 */
public final class Deferred {
    private final int size;
    private boolean @Nullable [] marked;

    public Deferred(int size) {
        this.size = size;
    }

    public void add(int row) {
        if (marked == null) {
            marked = new boolean[size];
        }
        marked[row] = true;
    }

    public void addAll(Selection rows) {
        for (int i = 0; i < rows.count(); i++) {
            add(rows.rows()[i]);
        }
    }

    /** Adds those of the rows that hold an array or a map. */
    public void addContainers(Vector vector, Selection rows) {
        for (int i = 0; vector.hasBoxed() && i < rows.count(); i++) {
            int row = rows.rows()[i];
            if (vector.tags()[row] == Vector.BOXED
                    && (vector.get(row) instanceof ArrayValue || vector.get(row) instanceof MapValue)) {
                add(row);
            }
        }
    }

    /** Adds those of the rows whose values are not fit for a batch of keys: containers, and long strings. */
    public void addLargeKeys(Vector vector, Selection rows) {
        addContainers(vector, rows);
        if (vector.longestText(rows) > Vector.LONGEST_COPIED) {
            addAll(rows.where(row -> vector.textLength(row) > Vector.LONGEST_COPIED));
        }
    }

    /** Adds every row that is not null. */
    public void addUnlessNull(Vector vector) {
        for (int row = 0; !vector.equals(Vector.NULLS) && row < size; row++) {
            if (!vector.isNull(row)) {
                add(row);
            }
        }
    }

    public boolean isEmpty() {
        return marked == null;
    }

    public boolean contains(int row) {
        return marked != null && marked[row];
    }

    public Selection rows() {
        return isEmpty() ? Selection.NONE : Selection.all(size).where(this::contains);
    }

    /** Those of the rows that are not deferred. */
    public Selection finishedOf(Selection rows) {
        return isEmpty() ? rows : rows.where(row -> !contains(row));
    }
}
