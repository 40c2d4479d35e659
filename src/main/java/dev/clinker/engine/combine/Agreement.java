package dev.clinker.engine.combine;

import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Column;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.SourceFile;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import dev.clinker.spill.KeyEncoder;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The rule of {@code match: one}: all matches of a driver record must give the same result. It also keeps the names of
 * the other inputs' files, to say which two records do not. Any thread may use it.
 */
final class Agreement {
    /** An origin is packed into one int: the id of its file, above this many bits of row number. */
    private static final int ROW_BITS = 40;

    private final CombineNode node;
    private final int ownColumns;
    private final Map<Integer, String> fileNames = new ConcurrentHashMap<>();

    Agreement(CombineNode node) {
        this.node = node;
        this.ownColumns = node.schema().size() - node.followers().size();
    }

    /** The value of {@link CombineNode#ORIGIN} for a record of another input. */
    Value pack(Origin origin) {
        SourceFile file = origin.file();
        if (!file.exists()) {
            return Value.NULL;
        }
        if (!fileNames.containsKey(file.id())) {
            fileNames.put(file.id(), file.name());
        }
        return new IntValue((long) file.id() << ROW_BITS | origin.row());
    }

    /**
     * Fails the driver record unless the match at hand gives what its first match gave. A filtered row is null.
     *
     * @param joined the match at hand, which gave {@code later}
     */
    void check(@Nullable Row first, @Nullable Row later, Row joined, Matches matches) throws IOException {
        String difference = difference(first, later);
        if (difference == null) {
            return;
        }
        Value[] laterMatch = joined.values().clone();
        matches.rewind();
        Value[] firstMatch = Objects.requireNonNull(matches.next()).values();
        throw new RecordFailure(("%s, and %s; narrow `where`, or write `match: first` for the earliest, `match: all` "
                + "for a row each, or `pick_by` to choose").formatted(nameBoth(firstMatch, laterMatch), difference))
                .at(node.span());
    }

    /** It names the column but not the values, which may be computed from the job's {@code vars}. */
    private @Nullable String difference(@Nullable Row first, @Nullable Row later) {
        if (first == null || later == null) {
            return first == null && later == null ? null : "`filter` keeps only one of them";
        }
        for (int column = 0; column < ownColumns; column++) {
            if (!same(first.get(column), later.get(column))) {
                return "they give different values for `%s`".formatted(node.schema().column(column).name());
            }
        }
        return null;
    }

    /** The two records at the first step where the joined rows part ways. */
    private String nameBoth(Value[] first, Value[] later) {
        for (JoinStep step : node.steps()) {
            int start = node.joined().offset(step.input());
            int end = node.joined().offset(step.input() + 1);
            int differing = Arrays.mismatch(first, start, end, later, start, end);
            if (differing >= 0) {
                Column column = node.joined().inputs().get(step.input()).schema().column(differing);
                boolean sameOrigin = first[end - 1].equals(later[end - 1]);
                return "two records of `%s` match, %s and %s".formatted(node.qualifier(step.input()),
                        name(sameOrigin ? Value.NULL : first[end - 1], column, first[start + differing]),
                        name(sameOrigin ? Value.NULL : later[end - 1], column, later[start + differing]));
            }
        }
        return "two records match";
    }

    /** By where it was read or, for such as an aggregate's row, by a value that sets it apart. */
    private String name(Value origin, Column column, Value value) {
        if (origin instanceof IntValue packed) {
            return "row %s of `%s`".formatted(packed.value() & ((1L << ROW_BITS) - 1),
                    fileNames.get((int) (packed.value() >>> ROW_BITS)));
        }
        return column.hidden() ? "one" : "one whose `%s` is %s".formatted(column.name(), Values.describe(value));
    }

    /** Numbers count by their values, whatever their kinds and scales. */
    private static boolean same(Value one, Value other) {
        if (one.equals(other)) {
            return true;
        }
        ByteBuilder first = new ByteBuilder();
        ByteBuilder second = new ByteBuilder();
        KeyEncoder.append(first, one, Kind.ANY);
        KeyEncoder.append(second, other, Kind.ANY);
        return KeyRanges.compare(first, second) == 0;
    }
}
