package dev.clinker.cxl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.cxl.vector.VectorRoutine;
import dev.clinker.record.BoolValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

/** The closures define the language. What the vector loops finish, they finish with the same values. */
class VectorAgreementTest {
    private static final int ROWS = 24;
    private static final long[] INTEGERS = {0, 1, -1, 2, 3, 7, -250, 1250, 1L << 31, 3_037_000_500L, (1L << 53) + 1,
            999_999_999_999_999_999L, Long.MAX_VALUE, Long.MIN_VALUE + 1};
    private static final double[] FLOATS = {0, -0.0, 0.5, -2.5, 3, 0.1, 1e18, 1e300};
    private static final String[] TEXTS = {"", "12", "AB-7", "ab-7", "é😀", "2031-01-31", "more than sixteen bytes"};

    @Property(tries = 3000, seed = "20310709")
    void aRowThatIsNotDeferredHasTheValuesThatTheClosuresGive(@ForAll long seed) {
        Workbench bench = new Workbench();
        String cxl = new RandomCxl(seed).scalarProgram();
        Program program = bench.program(cxl);
        int compared = bench.diagnostics.errorCount() == 0 ? compare(program.runner(bench.job), seed, cxl) : 0;

        Statistics.collect(compared > 0);
        Statistics.coverage(coverage -> coverage.check(true).percentage(share -> share > 40));
    }

    /** Gives the number of rows that the loops finished. */
    private static int compare(Program.Runner runner, long seed, String cxl) {
        Random random = new Random(seed);
        Row[] rows = Stream.generate(() -> order(random)).limit(ROWS).toArray(Row[]::new);
        Deferred deferred = new Deferred(ROWS);
        VectorRoutine.Result result = runner.apply(Batch.ofRows(rows, ROWS), Selection.all(ROWS), deferred);

        Selection finished = deferred.finishedOf(Selection.all(ROWS));
        for (int i = 0; i < finished.count(); i++) {
            int row = finished.rows()[i];
            boolean isKept = !result.kept().where(kept -> kept == row).isEmpty();
            Row expected = runner.apply(rows[row]);
            assertThat(isKept ? describe(Batch.valuesAt(result.values(), row)) : null)
                    .as("%s for %s", cxl, describe(rows[row].values()))
                    .isEqualTo(expected == null ? null : describe(expected.values()));
        }
        return finished.count();
    }

    private static List<String> describe(Value[] values) {
        return Stream.of(values).map(value -> value.kind() + " " + ValueText.of(value)).toList();
    }

    private static Row order(Random random) {
        Value[] values = Workbench.ORDER.values().clone();
        values[0] = new IntValue(integer(random));
        values[1] = DecimalValue.of(integer(random), random.nextInt(4) == 0 ? random.nextInt(19) : 2);
        values[2] = new FloatValue(FLOATS[random.nextInt(FLOATS.length)]);
        values[3] = StringValue.of(TEXTS[random.nextInt(TEXTS.length)]);
        values[4] = DateValue.of(LocalDate.ofEpochDay(random.nextInt(-1000, 30_000)));
        values[5] = random.nextBoolean() ? BoolValue.TRUE : BoolValue.FALSE;
        values[6] = random.nextBoolean() ? Value.NULL : new IntValue(integer(random));
        values[8] = values[random.nextInt(9)];
        return Workbench.ORDER.withValues(values);
    }

    private static long integer(Random random) {
        return INTEGERS[random.nextInt(INTEGERS.length)];
    }
}
