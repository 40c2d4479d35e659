package dev.clinker.cxl.vector;

import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;

/** An expression, compiled for batches. */
@FunctionalInterface
interface Kernel {
    /** A vector in which the selected rows, and no others, are sure to have their values. It may be shared. */
    Vector evaluate(VectorFrame frame, Selection rows);

    static Vector[] evaluateAll(Kernel[] kernels, VectorFrame frame, Selection rows) {
        Vector[] vectors = new Vector[kernels.length];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = kernels[i].evaluate(frame, rows);
        }
        return vectors;
    }
}
