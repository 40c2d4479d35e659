package dev.clinker.engine.combine;

import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The matches that a {@link RangePartitionedJoin} found, read from a driver record's partial rows. Belongs to one
 * thread.
 */
final class SortedMatches implements Matches {
    private final PartialRows partials;
    private final List<JoinProbe> joinProbes;
    private Supplier<RowCursor> group = () -> () -> null;
    private RowCursor rest = group.get();
    private Row last = Row.of();

    SortedMatches(PartialRows partials, List<JoinProbe> joinProbes) {
        this.partials = partials;
        this.joinProbes = joinProbes;
    }

    /** Turns to the next driver record, which has at least one partial row. */
    Matches of(Supplier<RowCursor> itsRows) {
        group = itsRows;
        return this;
    }

    @Override
    public Row driver() {
        return partials.driver(last);
    }

    @Override
    public void rewind() {
        rest = group.get();
    }

    @Override
    public @Nullable Row next() throws IOException {
        for (Row partial = rest.next(); partial != null; partial = rest.next()) {
            last = partial;
            if (partials.failedStep(partial) >= 0) {
                failAgain(joinProbes.get(partials.failedStep(partial)), partial);
            }
            if (!partials.isDeadEnd(partial)) {
                return partial;
            }
        }
        return null;
    }

    @Override
    public int missingStep() {
        for (int step = 0; step < joinProbes.size(); step++) {
            if (!partials.hasOrdinal(last, step)) {
                return step;
            }
        }
        return NONE_MISSING;
    }

    /** A partial row holds all that led to its failure, which spares writing the failure itself to disk. */
    private static void failAgain(JoinProbe joinProbe, Row partial) {
        joinProbe.aim(partial);
        joinProbe.accepts(partial);
        throw new IllegalStateException("`where` failed once on a row, and then did not");
    }
}
