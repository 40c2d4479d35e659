package dev.clinker.batch;

import dev.clinker.record.Carried;
import dev.clinker.record.NullValue;
import java.util.Arrays;
import java.util.List;

/** The {@link Carried} fields of each row of a batch. */
public sealed interface CarriedColumns {
    Uniform NONE = new Uniform(List.of(), new Vector[0]);

    /** Of the first {@code size} rows, in vectors if they share one list of names. */
    @SuppressWarnings("ReferenceEquality")
    static CarriedColumns of(Carried[] rows, int size) {
        List<String> names = size == 0 ? List.of() : rows[0].names();
        for (int row = 1; row < size; row++) {
            if (rows[row].names() != names) {
                return new Boxed(Arrays.copyOf(rows, size));
            }
        }
        Vector[] vectors = new Vector[names.size()];
        for (int field = 0; field < vectors.length; field++) {
            int first = 0;
            while (first < size - 1 && rows[first].values()[field] instanceof NullValue) {
                first++;
            }
            vectors[field] = Vector.like(rows[first].values()[field], size);
            for (int row = 0; row < size; row++) {
                vectors[field].set(row, rows[row].values()[field]);
            }
        }
        return names.isEmpty() ? NONE : new Uniform(names, vectors);
    }

    Carried get(int row);

    /** As {@link Vector#select}. */
    CarriedColumns select(int[] rows, int count);

    /**
     * Of rows that all carry the same fields.
     *
     * @param names as in {@link Carried}
     */
    record Uniform(List<String> names, Vector[] vectors) implements CarriedColumns {
        @Override
        public Carried get(int row) {
            return vectors.length == 0 ? Carried.NONE : new Carried(names, Batch.valuesAt(vectors, row));
        }

        @Override
        public CarriedColumns select(int[] rows, int count) {
            return vectors.length == 0 ? this : new Uniform(names, Batch.select(vectors, rows, count));
        }
    }

    /** Of any rows. */
    record Boxed(Carried[] fields) implements CarriedColumns {
        @Override
        public Carried get(int row) {
            return fields[row];
        }

        @Override
        public CarriedColumns select(int[] rows, int count) {
            Carried[] chosen = new Carried[count];
            Arrays.setAll(chosen, i -> fields[rows[i]]);
            return new Boxed(chosen);
        }
    }
}
