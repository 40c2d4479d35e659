package dev.clinker.engine.combine;

import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** Takes one hidden column of a combine's rows from the joined row. Any thread may use it. */
final class HiddenColumn {
    private final int[] positions;
    private final boolean namesGroups;
    private final boolean readsMatch;

    HiddenColumn(CombineNode.Follower follower, CombineNode node) {
        this.positions = follower.places().stream()
                .mapToInt(place -> node.joined().offset(place.input()) + place.position())
                .toArray();
        this.namesGroups = HiddenColumns.isCorrelation(follower.column());
        this.readsMatch = follower.places().stream().anyMatch(place -> place.input() != node.driver());
    }

    /** Whether a row that collects several matches needs this value of each. */
    boolean namesGroupsOfMatch() {
        return namesGroups && readsMatch;
    }

    /** Where the joined row has it, if it is just one of its values. */
    OptionalInt onlyPosition() {
        return positions.length == 1 ? OptionalInt.of(positions[0]) : OptionalInt.empty();
    }

    Value valueIn(Row joined) {
        if (namesGroups && positions.length > 1) {
            Set<Value> groups = new LinkedHashSet<>();
            addGroups(joined, groups);
            return new ArrayValue(List.copyOf(groups));
        }
        for (int position : positions) {
            if (!(joined.get(position) instanceof NullValue)) {
                return joined.get(position);
            }
        }
        return Value.NULL;
    }

    void addGroups(Row joined, Set<Value> groups) {
        for (int position : positions) {
            Value mark = joined.get(position);
            if (mark instanceof ArrayValue(List<Value> several)) {
                groups.addAll(several);
            } else if (!(mark instanceof NullValue)) {
                groups.add(mark);
            }
        }
    }
}
