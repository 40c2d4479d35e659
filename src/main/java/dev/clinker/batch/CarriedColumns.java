package dev.clinker.batch;

import dev.clinker.record.Carried;
import java.util.Arrays;
import java.util.List;

/** The {@link Carried} fields of each row of a batch. */
public sealed interface CarriedColumns {
    Uniform NONE = new Uniform(List.of(), new Vector[0]);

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
