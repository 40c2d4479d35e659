package dev.clinker.engine.combine;

import dev.clinker.batch.Batch;
import dev.clinker.batch.CarriedColumns;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.Program;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.cxl.vector.VectorRoutine;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.CarriedLayouts;
import dev.clinker.engine.flow.CarriedSubset;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.record.Row;
import dev.clinker.spill.ValueDecoder;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Joins one chunk's driver records, a batch and a step at a time. A record that fails, has matches that must agree or
 * needs any other care is deferred, and then joined by itself with {@link NestedMatches} and a {@link RowBuilder}.
 */
final class BatchProbe implements BatchReceiver {
    /** Where one match is enough, trying more than so many candidates at once is likely to be wasted. */
    private static final int MOST_DOUBTFUL_CANDIDATES = 8;
    private static final int PADDED = ValueDecoder.NO_ROW;

    private final CombineNode node;
    private final Output output;
    private final Step step;
    private final List<BuildSide> sides;
    private final List<JoinProbe> probes;
    private final List<Candidates> candidates;
    private final NestedMatches matches;
    private final RowBuilder rowBuilder;
    /** Null if all records must be joined by themselves. */
    private final Program.@Nullable Runner program;
    private final CarriedLayouts<CarriedSubset> notEmitted;
    private final int mostPairs;
    /** Shrinks where the driver's records have many matches each. */
    private int driversAtOnce = Batch.MAX_ROWS;

    /**
     * The joined rows so far.
     *
     * @param drivers by row, the driver record that it belongs to
     * @param rows those that count
     */
    record Joined(Batch batch, int[] drivers, Selection rows) {}

    /** @param indexes by step */
    BatchProbe(Output output, List<BuildSide> sides, List<JoinIndex> indexes, Step step, NodeScope scope) {
        Environment environment = scope.environment(step);
        this.node = output.node();
        this.output = output;
        this.step = step;
        this.sides = sides;
        this.probes = JoinProbe.forEach(sides, environment, scope.spill().keyHash());
        this.candidates = IntStream.range(0, sides.size())
                .mapToObj(number -> indexes.get(number).newCandidates(probes.get(number).probe()))
                .toList();
        this.matches = new NestedMatches(node, probes, number -> probes.get(number).over(candidates.get(number)));
        this.rowBuilder = new RowBuilder(output, step, environment);
        this.program = node.program() != null && output.suitsBatches() ? node.program().runner(environment) : null;
        this.notEmitted = CarriedSubset.beside(node.schema());
        this.mostPairs = Math.min(Batch.MAX_ROWS, 4 * Batch.rowsFor(node.joined().width()));
    }

    /** Joined rows that hold only what the node reads of these driver records. */
    static Batch unjoined(CombineNode node, Batch drivers) {
        Vector[] columns = Vector.nulls(node.joined().width());
        int offset = node.joined().offset(node.driver());
        BitSet read = new BitSet();
        read.set(0, node.joined().offset(node.driver() + 1) - offset);
        node.unreadOfDriver().forEach(read::clear);
        read.stream().forEach(position -> columns[offset + position] = drivers.column(position));
        return drivers.with(columns, node.rules().keepsDriver() ? drivers.carried() : CarriedColumns.NONE);
    }

    @Override
    public void accept(Batch batch) throws IOException {
        int from = 0;
        while (from < batch.size()) {
            Batch drivers = batch.slice(from, Math.min(batch.size(), from + driversAtOnce));
            if (program != null && join(drivers, program)) {
                from += drivers.size();
            } else if (program != null && drivers.size() > 1) {
                driversAtOnce = drivers.size() / 2;
            } else {
                step.forEachRow(drivers, row -> joinAlone(drivers, row));
                from += drivers.size();
                driversAtOnce = Math.min(Batch.MAX_ROWS, 2 * driversAtOnce);
            }
        }
    }

    @Override
    public void accept(Row row) throws IOException {
        accept(step.asBatch(row));
    }

    private void joinAlone(Batch drivers, int row) throws IOException {
        candidates.forEach(ofStep -> ofStep.turnToDriver(drivers, row));
        rowBuilder.write(matches.of(drivers.row(row)));
    }

    /** False, having done nothing, if they make too many rows for one batch. */
    private boolean join(Batch drivers, Program.Runner runner) throws IOException {
        Deferred alone = new Deferred(drivers.size());
        Joined joined = new Joined(unjoined(node, drivers), Batch.allRows(), Selection.all(drivers.size()));
        for (int number = 0; number < probes.size(); number++) {
            joined = takeStep(number, joined, drivers, alone);
            if (joined == null) {
                return false;
            }
        }
        write(drivers, oneEachIfAsked(joined, alone), runner, alone);
        return true;
    }

    private @Nullable Joined takeStep(int number, Joined before, Batch drivers, Deferred alone) {
        Pairs pairs = findPairs(number, before, drivers, alone);
        if (pairs == null) {
            return null;
        }
        Batch repeated = before.batch().select(pairs.rows, pairs.count);
        Vector[] columns = repeated.columns();
        Vector[] values = ValueDecoder.readColumns(candidates.get(number).bytes(), pairs.offsets, pairs.count,
                sides.get(number).keptKinds());
        int[] positions = sides.get(number).positionsInJoinedRow();
        for (int i = 0; i < positions.length; i++) {
            columns[positions[i]] = values[i];
        }
        int[] driverOf = new int[pairs.count];
        for (int pair = 0; pair < driverOf.length; pair++) {
            driverOf[pair] = before.drivers()[pairs.rows[pair]];
        }
        Joined after = new Joined(repeated.withColumns(columns), driverOf, Selection.all(pairs.count));
        if (!node.steps().get(number).tests().isEmpty()) {
            after = tested(number, after, pairs, alone);
        }
        if (node.rules().onMiss() == CombineNode.OnMiss.ERROR) {
            deferDrivers(after.rows().where(pairs::isPadded), driverOf, alone);
        }
        return after;
    }

    /** Pairs each row with its candidates, and with a padding unless it is known to have a match or to need none. */
    private @Nullable Pairs findPairs(int number, Joined joined, Batch drivers, Deferred alone) {
        Deferred failed = new Deferred(joined.batch().size());
        Operands.OfBatch operands = probes.get(number).probe().read(joined.batch(), joined.rows(), failed);
        deferDrivers(failed.rows(), joined.drivers(), alone);
        Candidates found = candidates.get(number);
        found.prepare(operands);

        boolean hasTests = !node.steps().get(number).tests().isEmpty();
        boolean firstSuffices = node.takesOnlyFirstMatch(number) && !hasTests;
        boolean pads = node.rules().onMiss() != CombineNode.OnMiss.SKIP;
        int mostEach = node.rules().match() == CombineNode.Match.ALL ? mostPairs : MOST_DOUBTFUL_CANDIDATES;
        Pairs pairs = new Pairs(joined.rows().count());
        for (int i = 0; i < joined.rows().count() && pairs.count <= mostPairs; i++) {
            int row = joined.rows().rows()[i];
            int first = pairs.count;
            found.turnToDriver(drivers, joined.drivers()[row]);
            if (found.start(operands, row)) {
                boolean inMemory = found.isInMemory();
                while (inMemory && pairs.count - first <= (firstSuffices ? 0 : mostEach) && found.advance()) {
                    pairs.add(row, found.offset());
                }
                if (!inMemory || pairs.count - first > mostEach) {
                    alone.add(joined.drivers()[row]);
                    pairs.count = first;
                }
            }
            if (pads && (hasTests || pairs.count == first)) {
                pairs.add(row, PADDED);
            }
        }
        return pairs.count > mostPairs ? null : pairs;
    }

    /** Keeps the pairs that pass the tests, and the padding of a row that has none such. */
    private Joined tested(int number, Joined joined, Pairs pairs, Deferred alone) {
        Deferred failed = new Deferred(pairs.count);
        Selection passed = probes.get(number)
                .accepted(joined.batch(), joined.rows().where(pair -> !pairs.isPadded(pair)), failed);
        deferDrivers(failed.rows(), joined.drivers(), alone);
        int[] kept = new int[pairs.count];
        int count = 0;
        int next = 0;
        for (int pair = 0; pair < pairs.count; pair++) {
            boolean passes = next < passed.count() && passed.rows()[next] == pair;
            next += passes ? 1 : 0;
            if (passes || (pairs.isPadded(pair) && (count == 0 || pairs.rows[kept[count - 1]] != pairs.rows[pair]))) {
                kept[count++] = pair;
            }
        }
        return new Joined(joined.batch(), joined.drivers(), new Selection(kept, count));
    }

    /** Under {@code first} a driver record keeps its first row, and under {@code one} is deferred if it has more. */
    private Joined oneEachIfAsked(Joined joined, Deferred alone) {
        if (node.rules().match() == CombineNode.Match.ALL) {
            return joined;
        }
        int[] firsts = new int[joined.rows().count()];
        int count = 0;
        for (int i = 0; i < firsts.length; i++) {
            int row = joined.rows().rows()[i];
            if (count == 0 || joined.drivers()[firsts[count - 1]] != joined.drivers()[row]) {
                firsts[count++] = row;
            } else if (node.rules().match() == CombineNode.Match.ONE) {
                alone.add(joined.drivers()[row]);
            }
        }
        return new Joined(joined.batch(), joined.drivers(), new Selection(firsts, count));
    }

    private void write(Batch drivers, Joined joined, Program.Runner runner, Deferred alone) throws IOException {
        Deferred failed = new Deferred(joined.batch().size());
        VectorRoutine.Result result = runner.apply(joined.batch(), joined.rows(), failed);
        Vector[] columns = output.withFollowers(result.values(), joined.batch());
        output.longRows().deferLong(columns, IntStream.range(0, columns.length).toArray(), result.kept(), failed);
        deferDrivers(failed.rows(), joined.drivers(), alone);
        Batch made = joined.batch().with(columns, CarriedSubset.of(joined.batch().carried(), notEmitted));
        Selection rows = alone.isEmpty()
                ? result.kept()
                : result.kept().where(row -> !alone.contains(joined.drivers()[row]));

        // A driver record's rows lie side by side, so each stretch of records has a stretch of rows.
        int[] written = new int[drivers.size()];
        int[] firstRows = new int[drivers.size()];
        int[] endRows = new int[drivers.size()];
        int count = 0;
        for (int i = 0; i < rows.count(); i++) {
            int driver = joined.drivers()[rows.rows()[i]];
            if (count == 0 || written[count - 1] != driver) {
                written[count++] = driver;
                firstRows[driver] = i;
            }
            endRows[driver] = i + 1;
        }
        Selection missed = output.unmatched().settle(drivers.size(), joined, alone, step);
        step.finish(drivers, new Selection(written, count).union(missed), alone, stretch -> {
            Selection matched = stretch.without(missed);
            if (!matched.isEmpty()) {
                step.emit(made.select(rows.part(firstRows[matched.first()], endRows[matched.last()])));
            }
            output.unmatched().emitDrivers(drivers, missed.between(stretch.first(), stretch.last()), step);
        }, row -> joinAlone(drivers, row));
    }

    private static void deferDrivers(Selection rows, int[] drivers, Deferred alone) {
        for (int i = 0; i < rows.count(); i++) {
            alone.add(drivers[rows.rows()[i]]);
        }
    }

    /** Joined rows, each beside where the values of one candidate start. */
    private static final class Pairs {
        int[] rows;
        int[] offsets;
        int count;

        Pairs(int expected) {
            this.rows = new int[expected + 1];
            this.offsets = new int[expected + 1];
        }

        void add(int row, int offset) {
            if (count == rows.length) {
                rows = Arrays.copyOf(rows, 2 * count);
                offsets = Arrays.copyOf(offsets, 2 * count);
            }
            rows[count] = row;
            offsets[count++] = offset;
        }

        boolean isPadded(int pair) {
            return offsets[pair] == PADDED;
        }
    }
}
