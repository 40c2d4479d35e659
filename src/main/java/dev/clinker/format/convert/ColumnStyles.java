package dev.clinker.format.convert;

import dev.clinker.batch.Batch;
import dev.clinker.batch.CarriedColumns;
import dev.clinker.batch.Vector;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.FileSpellings;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.record.Carried;
import dev.clinker.record.Column;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@code format}, {@code scale} and {@code precision} in an output's schema, applied before any writer. */
public final class ColumnStyles {
    private final Map<String, Style> styles = new HashMap<>();

    private ColumnStyles() {}

    /** Warns of a style that no written column has the name for. */
    public static ColumnStyles of(List<DeclaredColumn> declared, OutputFacts facts, Diagnostics diagnostics) {
        ColumnStyles all = new ColumnStyles();
        for (DeclaredColumn column : declared) {
            if (column.format() == null && column.scale() == null && column.precision() == null) {
                continue;
            }
            all.styles.put(column.name(), new Style(column));
            if (facts.complete() && column.fallback() == null && facts.columns().indexOf(column.name()) < 0) {
                warnOfNoColumn(column, facts, diagnostics);
            }
        }
        return all;
    }

    /** The {@code default} of an output's column as it is written, with its style applied; null if it has none. */
    public static Value defaultOf(DeclaredColumn column, Diagnostics diagnostics) {
        int errors = diagnostics.errorCount();
        Converter converter = new ConverterCompiler(Spellings.STANDARD, List.of(), FileSpellings.NONE, diagnostics)
                .compile(column, null);
        boolean usable = column.fallback() != null && column.type().kind() != Kind.ERROR
                && diagnostics.errorCount() == errors;
        return usable ? new Style(column).apply(converter.absent()) : Value.NULL;
    }

    /** What a column's own style makes of a value. */
    public static UnaryOperator<Value> styleOf(DeclaredColumn column) {
        return new Style(column)::apply;
    }

    public boolean isEmpty() {
        return styles.isEmpty();
    }

    /** The columns with the types that their values have afterwards: a formatted date is text. */
    public Schema styled(Schema columns) {
        return new Schema(columns.columns().stream().map(this::styled).toList());
    }

    /** Styles rows that have these columns, and the fields that they carry. Any thread may use it. */
    public UnaryOperator<Row> forRowsOf(Schema columns) {
        int[] positions = IntStream.range(0, columns.size())
                .filter(position -> styles.containsKey(columns.column(position).name()))
                .toArray();
        Style[] applied = IntStream.of(positions)
                .mapToObj(position -> styles.get(columns.column(position).name()))
                .toArray(Style[]::new);
        return row -> {
            Value[] values = row.values().clone();
            for (int i = 0; i < positions.length; i++) {
                values[positions[i]] = applied[i].apply(values[positions[i]]);
            }
            return new Row(values, styled(row.carried()), row.origin());
        };
    }

    /** The same for a whole batch; null if it has to be styled a row at a time, as when one of them fails. */
    public @Nullable Batch styled(Batch batch, Schema columns) {
        if (batch.isMadeOfRows() || !(batch.carried() instanceof CarriedColumns.Uniform carried)
                || carried.names().stream().anyMatch(styles::containsKey)) {
            return null;
        }
        Vector[] vectors = batch.columns();
        try {
            for (int position = 0; position < vectors.length; position++) {
                Style style = styles.get(columns.column(position).name());
                if (style != null) {
                    vectors[position] = style.apply(vectors[position], batch.size());
                }
            }
        } catch (RecordFailure metAgain) {
            return null;
        }
        return batch.withColumns(vectors);
    }

    /** A carried field is seldom typed, so the warning stands even where one may have the name. */
    private static void warnOfNoColumn(DeclaredColumn column, OutputFacts facts, Diagnostics diagnostics) {
        String unless = facts.carriedFields()
                ? "; to style a carried field that is not already a decimal, declare it in the source"
                : "";
        diagnostics.warning(Code.NO_EFFECT, column.span(), "the `schema` says how to write `" + column.name()
                + "`, which is not a column that this output writes" + unless)
                .suggest(column.name(), facts.columns().names());
    }

    /** Text, which is what most carried fields hold, has no style and is not looked up. */
    private Carried styled(Carried carried) {
        if (carried.isEmpty()) {
            return carried;
        }
        Value[] values = carried.values().clone();
        for (int i = 0; i < values.length; i++) {
            Style style = values[i] instanceof StringValue ? null : styles.get(carried.names().get(i));
            if (style != null) {
                values[i] = style.apply(values[i]);
            }
        }
        return new Carried(carried.names(), values);
    }

    private Column styled(Column column) {
        Style style = styles.get(column.name());
        return style == null
                ? column
                : Column.of(column.name(), style.typeAfter(column.type())).knownAs(column.known());
    }
}
