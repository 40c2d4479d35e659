package dev.clinker.format;

import dev.clinker.batch.Batch;
import dev.clinker.batch.CarriedColumns;
import dev.clinker.batch.Vector;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** The vectors of the batch that an encoder is taking rows from: its columns, and then its carried fields. */
public final class BatchAtHand {
    private @Nullable Batch batch;
    private boolean isInVectors;
    private Vector[] vectors = {};
    private List<String> carriedNames = List.of();

    /** False if the batch is better taken as rows, because it is made of them or they carry different fields. */
    @SuppressWarnings("ReferenceEquality")
    public boolean turnTo(Batch next) {
        if (next != batch) {
            batch = next;
            isInVectors = false;
            if (!next.isMadeOfRows() && next.carried() instanceof CarriedColumns.Uniform carried) {
                isInVectors = true;
                vectors = ArrayUtils.addAll(next.columns(), carried.vectors());
                carriedNames = carried.names();
            }
        }
        return isInVectors;
    }

    public Vector vector(int position) {
        return vectors[position];
    }

    public List<String> carriedNames() {
        return carriedNames;
    }
}
