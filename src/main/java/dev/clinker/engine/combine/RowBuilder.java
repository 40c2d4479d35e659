package dev.clinker.engine.combine;

import dev.clinker.batch.Batch;
import dev.clinker.cxl.Program;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.engine.flow.CarriedLayouts;
import dev.clinker.engine.flow.CarriedSubset;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.record.Carried;
import dev.clinker.record.Category;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes all the rows of a driver record, or else drops or rejects it. Belongs to one chunk. */
final class RowBuilder {
    /** Rows beyond this are made twice: once to see that none fails, and once to be written. */
    private static final int MAX_HELD_BYTES = 256 * 1024;

    private final Output output;
    private final Step step;
    private final boolean firstOnly;
    private final boolean keepsDriver;
    private final boolean capped;
    private final Maker maker;
    private final CarriedLayouts<CarriedSubset> notEmitted;
    private final List<Row> held = new ArrayList<>();

    /** Makes a driver record's next row out of its matches. */
    @FunctionalInterface
    interface Maker {

        /**
         * @param joined the match at hand
         * @return null for a row that is filtered out
         */
        Value @Nullable [] make(Row joined, Matches matches) throws IOException;
    }

    RowBuilder(Output output, Step step, Environment environment) {
        CombineNode node = output.node();
        Program program = node.program();
        this.output = output;
        this.step = step;
        this.firstOnly = node.rules().match() != CombineNode.Match.ALL;
        this.keepsDriver = node.rules().keepsDriver();
        this.capped = node.rules().maxOutputRows().isPresent();
        this.maker = program == null ? new Collecting(output, step) : running(program.runner(environment), output);
        this.notEmitted = CarriedSubset.beside(node.schema());
    }

    void write(Matches matches) throws IOException {
        if (output.unmatched().settle(matches, step)) {
            return;
        }
        long count;
        try {
            count = tryOut(matches);
        } catch (RecordFailure failure) {
            step.reject(failure.as(Category.COMBINE_OUTPUT_ROW), output.driverSchema(), matches.driver());
            return;
        }
        if (count == 0) {
            step.drop();
            return;
        }
        if (capped) {
            Origin driver = held.getFirst().origin();
            step.inOrder(() -> output.count(count, driver), 0);
        }
        if (count == held.size()) {
            for (int i = 0; i < held.size(); i++) {
                step.emit(held.get(i));
            }
        } else {
            matches.rewind();
            for (Row row = nextOfAll(matches); row != null; row = nextOfAll(matches)) {
                step.emit(row);
            }
        }
    }

    private static Maker running(Program.Runner program, Output output) {
        return (joined, matches) -> {
            Row made = program.apply(joined);
            return made == null ? null : output.withFollowers(made.values(), joined);
        };
    }

    /** Makes every row, holds the first of them, and says how many there are. */
    private long tryOut(Matches matches) throws IOException {
        held.clear();
        matches.rewind();
        if (firstOnly) {
            Row joined = matches.next();
            Row row = joined == null ? null : make(joined, matches);
            if (row != null) {
                held.add(row);
            }
            if (joined != null) {
                checkOtherMatches(row, matches);
            }
            return held.size();
        }
        long count = 0;
        long heldBytes = 0;
        for (Row row = nextOfAll(matches); row != null; row = nextOfAll(matches)) {
            count++;
            if (heldBytes < MAX_HELD_BYTES) {
                held.add(row);
                heldBytes += Batch.sizeOf(row);
            }
        }
        return count;
    }

    private void checkOtherMatches(@Nullable Row first, Matches matches) throws IOException {
        Agreement agreement = output.agreement();
        if (agreement == null) {
            return;
        }
        for (Row joined = matches.next(); joined != null; joined = matches.next()) {
            agreement.check(first, make(joined, matches), joined, matches);
        }
    }

    private @Nullable Row nextOfAll(Matches matches) throws IOException {
        for (Row joined = matches.next(); joined != null; joined = matches.next()) {
            Row row = make(joined, matches);
            if (row != null) {
                return row;
            }
        }
        return null;
    }

    private @Nullable Row make(Row joined, Matches matches) throws IOException {
        output.checkMiss(matches);
        Value[] values = maker.make(joined, matches);
        if (values == null) {
            return null;
        }
        output.longRows().check(values);
        Carried carried = keepsDriver ? joined.carried() : Carried.NONE;
        return new Row(values, carried.isEmpty() ? carried : notEmitted.of(carried).of(carried), joined.origin());
    }
}
