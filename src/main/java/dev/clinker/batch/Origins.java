package dev.clinker.batch;

import dev.clinker.record.Origin;
import dev.clinker.record.SourceFile;
import java.util.Arrays;

/** Where each row of a batch was read. */
public sealed interface Origins {
    /** Of rows that no single record gave. */
    Origins NONE = new None();

    Origin get(int row);

    /** As {@link Vector#select}. */
    Origins select(int[] rows, int count);

    /** Of rows that no single record gave. */
    record None() implements Origins {
        @Override
        public Origin get(int row) {
            return Origin.NONE;
        }

        @Override
        public Origins select(int[] rows, int count) {
            return this;
        }
    }

    /** Of the records of one file that is a single plain document. The arrays are as in an {@link Origin}. */
    record InFile(SourceFile file, long[] records, long[] lines) implements Origins {
        @Override
        public Origin get(int row) {
            return new Origin(file, records[row], lines[row]);
        }

        @Override
        public Origins select(int[] rows, int count) {
            InFile chosen = new InFile(file, new long[count], new long[count]);
            for (int i = 0; i < count; i++) {
                chosen.records[i] = records[rows[i]];
                chosen.lines[i] = lines[rows[i]];
            }
            return chosen;
        }
    }

    /** Of rows that a cluster has shuffled, each with its {@link Origin#place}. The others are not {@link Boxed}. */
    record Placed(Origins others, long[] places) implements Origins {
        @Override
        public Origin get(int row) {
            return others.get(row).at(places[row]);
        }

        @Override
        public Origins select(int[] rows, int count) {
            long[] chosen = new long[count];
            Arrays.setAll(chosen, i -> places[rows[i]]);
            return new Placed(others.select(rows, count), chosen);
        }
    }

    /** Of any rows. */
    record Boxed(Origin[] origins) implements Origins {
        @Override
        public Origin get(int row) {
            return origins[row];
        }

        @Override
        public Origins select(int[] rows, int count) {
            Origin[] chosen = new Origin[count];
            Arrays.setAll(chosen, i -> origins[rows[i]]);
            return new Boxed(chosen);
        }
    }
}
