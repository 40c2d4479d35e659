package dev.clinker.engine.combine;

import dev.clinker.engine.flow.NodeScope;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.ErrorHandling;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.util.Set;
import java.util.stream.IntStream;

/** The columns of a driver record that wait on disk: all but those that only a reject shows, if none can come. */
final class DriverColumns {
    /** In the joined row. */
    private final int[] positions;
    private final int offset;

    DriverColumns(CombineNode node, NodeScope scope) {
        ErrorHandling errors = scope.job().plan().settings().errorHandling();
        Set<Integer> unneeded = errors.strategy() == ErrorHandling.Strategy.FAIL_FAST
                ? Set.copyOf(node.unreadOfDriver())
                : Set.of();
        this.offset = node.joined().offset(node.driver());
        this.positions = IntStream.range(offset, node.joined().offset(node.driver() + 1))
                .filter(position -> !unneeded.contains(position - offset))
                .toArray();
    }

    int count() {
        return positions.length;
    }

    /** Writes only these columns of a driver record, side by side. */
    void pack(Row driver, Value[] packed) {
        for (int i = 0; i < positions.length; i++) {
            Row.store(packed, i, driver.get(positions[i] - offset));
        }
    }

    void unpack(Value[] packed, Value[] joined) {
        for (int i = 0; i < positions.length; i++) {
            Row.store(joined, positions[i], packed[i]);
        }
    }

    /** Writes only these columns of a driver record, at their places in a joined row. */
    void copy(Row driver, Value[] joined) {
        for (int position : positions) {
            Row.store(joined, position, driver.get(position - offset));
        }
    }
}
