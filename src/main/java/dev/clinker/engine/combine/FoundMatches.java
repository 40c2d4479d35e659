package dev.clinker.engine.combine;

import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The matches that a {@link TrailJoin} found, read from a driver record's trails. Belongs to one thread. */
final class FoundMatches implements Matches {
    private final Trails trails;
    private final List<Matcher> matchers;
    private Supplier<RowCursor> group = () -> () -> null;
    private RowCursor rest = group.get();
    private Row last = Row.of();

    FoundMatches(Trails trails, List<Matcher> matchers) {
        this.trails = trails;
        this.matchers = matchers;
    }

    /** Turns to the next driver record, which has at least one trail. */
    Matches of(Supplier<RowCursor> itsTrails) {
        group = itsTrails;
        return this;
    }

    @Override
    public Row driver() {
        return trails.driver(last);
    }

    @Override
    public void rewind() {
        rest = group.get();
    }

    @Override
    public @Nullable Row next() throws IOException {
        for (Row trail = rest.next(); trail != null; trail = rest.next()) {
            last = trail;
            if (trails.failedStep(trail) >= 0) {
                failAgain(matchers.get(trails.failedStep(trail)), trail);
            }
            if (!trails.isDeadEnd(trail)) {
                return trail;
            }
        }
        return null;
    }

    @Override
    public int missingStep() {
        for (int step = 0; step < matchers.size(); step++) {
            if (!trails.hasPlace(last, step)) {
                return step;
            }
        }
        return NONE_MISSING;
    }

    /** A trail holds all that led to its failure, which spares writing the failure itself to disk. */
    private static void failAgain(Matcher matcher, Row trail) {
        matcher.aim(trail);
        matcher.accepts(trail);
        throw new IllegalStateException("`where` failed once on a row, and then did not");
    }
}
