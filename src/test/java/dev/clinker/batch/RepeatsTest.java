package dev.clinker.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.record.DecimalValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RepeatsTest {
    private static final int ROWS = 1000;
    private static final List<Value> VALUES = List.of(Value.NULL, DecimalValue.of(0, 0), DecimalValue.of(25, 1),
            DecimalValue.of(25, 2), DecimalValue.of(7, 0), StringValue.of("boxed"), StringValue.of("also boxed"));

    @Property(seed = "1", tries = 30)
    void everyRowGetsAnEarlierOneWithTheSameKeys(@ForAll long seed) {
        Random random = new Random(seed);
        Vector[] keys = {Vector.of(Kind.DECIMAL, ROWS), Vector.of(Kind.INT, ROWS)};
        for (int row = 0; row < ROWS; row++) {
            keys[0].set(row, VALUES.get(random.nextInt(VALUES.size())));
            keys[1].set(row, new IntValue(random.nextInt(3)));
        }
        Selection rows = Selection.all(ROWS).where(row -> random.nextBoolean());

        Repeats repeats = Repeats.among(keys, rows);

        int[] firstOf = new int[ROWS];
        Arrays.stream(repeats.firsts().rows(), 0, repeats.firsts().count()).forEach(row -> firstOf[row] = row);
        repeats.spread(firstOf, rows);
        assertThat(repeats.firsts().count()).isLessThan(rows.count());
        Arrays.stream(rows.rows(), 0, rows.count()).forEach(row -> {
            assertThat(firstOf[row]).isLessThanOrEqualTo(row);
            assertThat(Batch.valuesAt(keys, firstOf[row])).isEqualTo(Batch.valuesAt(keys, row));
        });
    }
}
