package dev.clinker.engine.flow;

import dev.clinker.batch.CarriedColumns;
import dev.clinker.batch.Vector;
import dev.clinker.record.Carried;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some of the carried fields of rows that share one list of names. */
public final class CarriedSubset {
    private final int[] positions;
    private final List<String> names;

    public CarriedSubset(List<String> all, Predicate<String> keeps) {
        this.positions = IntStream.range(0, all.size()).filter(i -> keeps.test(all.get(i))).toArray();
        this.names = IntStream.of(positions).mapToObj(all::get).toList();
    }

    /** The fields that go on from a node with these columns: one that has a column's name gives way. */
    public static CarriedLayouts<CarriedSubset> beside(Schema columns) {
        return new CarriedLayouts<>(names -> new CarriedSubset(names, name -> columns.indexOf(name) < 0));
    }

    /** The subset of each row's fields. */
    public static CarriedColumns of(CarriedColumns all, CarriedLayouts<CarriedSubset> subsets) {
        return switch (all) {
            case CarriedColumns.Uniform uniform -> subsets.of(uniform.names()).of(uniform);
            case CarriedColumns.Boxed(Carried[] fields) -> new CarriedColumns.Boxed(
                    Stream.of(fields).map(one -> subsets.of(one).of(one)).toArray(Carried[]::new));
        };
    }

    public CarriedColumns of(CarriedColumns.Uniform all) {
        if (positions.length == all.vectors().length) {
            return all;
        }
        Vector[] vectors = new Vector[positions.length];
        Arrays.setAll(vectors, i -> all.vectors()[positions[i]]);
        return new CarriedColumns.Uniform(names, vectors);
    }

    public Carried of(Carried all) {
        if (positions.length == all.values().length) {
            return all;
        }
        if (positions.length == 0) {
            return Carried.NONE;
        }
        Value[] values = new Value[positions.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = all.values()[positions[i]];
        }
        return new Carried(names, values);
    }
}
