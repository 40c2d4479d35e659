package dev.clinker.engine.flow;

import dev.clinker.batch.Batch;
import dev.clinker.plan.graph.KeyColumn;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.KeyHash;
import java.util.List;

/** Says which rows must meet in one task of a cluster: those with the same hash. Belongs to one step. */
@FunctionalInterface
public interface Partitioner {
    /** For a row that need meet no other, such as one whose key fails. */
    long ANYWHERE = -1;
    /** For a row that the node is known to drop. */
    long NOWHERE = -2;

    /** By row: one of the constants, or else what {@link #of} gives. */
    long[] hashes(Batch batch);

    /** Never negative. */
    static long of(long hash) {
        return hash >>> 1;
    }

    /** @param kinds as which the columns are compared */
    static Partitioner byColumns(int[] positions, List<Kind> kinds, KeyHash hasher) {
        ByteBuilder key = new ByteBuilder();
        return batch -> {
            long[] hashes = new long[batch.size()];
            for (int row = 0; row < hashes.length; row++) {
                key.setLength(0);
                try {
                    for (int i = 0; i < positions.length; i++) {
                        KeyEncoder.append(key, batch.column(positions[i]), row, kinds.get(i));
                    }
                    hashes[row] = of(hasher.of(key));
                } catch (RecordFailure metAgainByTheNode) {
                    hashes[row] = ANYWHERE;
                }
            }
            return hashes;
        };
    }

    static Partitioner byColumns(List<KeyColumn> columns, KeyHash hasher) {
        return byColumns(columns.stream().mapToInt(KeyColumn::position).toArray(),
                columns.stream().map(KeyColumn::kind).toList(), hasher);
    }
}
