package dev.clinker.engine.combine;

import dev.clinker.cxl.check.JoinInputs;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.Step;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.IntStream;

/** Makes the one row of {@code match: collect}: the driver's columns, and an array of all its matches. */
final class Collecting implements RowBuilder.Maker {
    private final Output output;
    private final Step step;
    private final int[] driverPositions;
    private final int[] otherPositions;
    private final List<String> otherNames;
    private final List<HiddenColumn> followers;

    /** Which of the followers take a value from every match. */
    private final int[] gathered;

    Collecting(Output output, Step step) {
        JoinInputs joined = output.node().joined();
        int other = output.node().steps().getFirst().input();
        this.output = output;
        this.step = step;
        this.driverPositions = visiblePositions(joined, joined.driver());
        this.otherPositions = visiblePositions(joined, other);
        this.otherNames = joined.inputs().get(other).schema().names();
        this.followers = output.followers();
        this.gathered = IntStream.range(0, followers.size())
                .filter(follower -> followers.get(follower).namesGroupsOfMatch())
                .toArray();
    }

    @Override
    public Value[] make(Row joined, Matches matches) throws IOException {
        Value[] own = new Value[driverPositions.length + 1];
        for (int i = 0; i < driverPositions.length; i++) {
            own[i] = joined.get(driverPositions[i]);
        }
        Value[] values = output.withFollowers(own, joined);
        boolean padded = matches.missingStep() != Matches.NONE_MISSING;
        values[driverPositions.length] = padded ? ArrayValue.EMPTY : collect(joined, matches, values);
        return values;
    }

    /** Also gives the row's {@code values} the groups of all its matches, where those go on. */
    private ArrayValue collect(Row first, Matches matches, Value[] values) throws IOException {
        List<Set<Value>> groups = new ArrayList<>();
        while (groups.size() < gathered.length) {
            groups.add(new LinkedHashSet<>());
        }
        List<Value> items = new ArrayList<>();
        long bytes = 0;
        for (Row joined = first; joined != null; joined = matches.next()) {
            MapValue item = toMap(joined);
            long size = Values.retainedSize(item);
            bytes += size;
            if (bytes > output.largestCollection()) {
                throw JobFailure.in(output.node(), output.collectionTooLarge()).at(first.origin());
            }
            items.add(item);
            for (int i = 0; i < gathered.length; i++) {
                followers.get(gathered[i]).addGroups(joined, groups.get(i));
            }
            // Sends a large array to the job's thread, so that there is only one at a time.
            step.buffered(size);
        }
        for (int i = 0; i < gathered.length; i++) {
            values[driverPositions.length + 1 + gathered[i]] = new ArrayValue(List.copyOf(groups.get(i)));
        }
        return new ArrayValue(items);
    }

    private MapValue toMap(Row joined) {
        SequencedMap<String, Value> entries = LinkedHashMap.newLinkedHashMap(otherPositions.length);
        for (int i = 0; i < otherPositions.length; i++) {
            entries.put(otherNames.get(i), joined.get(otherPositions[i]));
        }
        return new MapValue(entries);
    }

    private static int[] visiblePositions(JoinInputs joined, int input) {
        Schema schema = joined.inputs().get(input).schema();
        int offset = joined.offset(input);
        return schema.names().stream().mapToInt(name -> offset + schema.indexOf(name)).toArray();
    }
}
