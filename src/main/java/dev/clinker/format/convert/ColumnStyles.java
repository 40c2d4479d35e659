package dev.clinker.format.convert;

import dev.clinker.batch.Batch;
import dev.clinker.batch.CarriedColumns;
import dev.clinker.batch.Vector;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.schema.DateFormat;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.FileSpellings;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Carried;
import dev.clinker.record.Column;
import dev.clinker.record.DatePattern;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.Decimals;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@code format}, {@code scale} and {@code precision} in an output's schema, applied before any writer. */
public final class ColumnStyles {
    private final Map<String, ColumnStyle> styles = new HashMap<>();

    private ColumnStyles() {}

    /** Warns of a style that no written column has the name for. */
    public static ColumnStyles of(List<DeclaredColumn> declared, OutputFacts facts, Diagnostics diagnostics) {
        ColumnStyles all = new ColumnStyles();
        for (DeclaredColumn column : declared) {
            if (column.format() == null && column.scale() == null && column.precision() == null) {
                continue;
            }
            all.styles.put(column.name(), new ColumnStyle(column));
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
        return usable ? new ColumnStyle(column).apply(converter.absent()) : Value.NULL;
    }

    /** What a column's own style makes of a value. */
    public static UnaryOperator<Value> styleOf(DeclaredColumn column) {
        return new ColumnStyle(column)::apply;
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
        ColumnStyle[] applied = IntStream.of(positions)
                .mapToObj(position -> styles.get(columns.column(position).name()))
                .toArray(ColumnStyle[]::new);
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
                ColumnStyle style = styles.get(columns.column(position).name());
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
            ColumnStyle style = values[i] instanceof StringValue ? null : styles.get(carried.names().get(i));
            if (style != null) {
                values[i] = style.apply(values[i]);
            }
        }
        return new Carried(carried.names(), values);
    }

    private Column styled(Column column) {
        ColumnStyle style = styles.get(column.name());
        return style == null
                ? column
                : Column.of(column.name(), style.typeAfter(column.type())).knownAs(column.known());
    }

    /** How one column of an output's schema changes the dates or decimals that are written under its name. */
    private record ColumnStyle(DeclaredColumn column) {
        Value apply(Value value) {
            DateFormat format = column.format();
            return switch (value) {
                case DecimalValue number -> fit(number);
                case DateValue date when format != null -> spell(DateTimeValue.atMidnight(date), Kind.DATE, format);
                case DateTimeValue time when format != null -> spell(time, Kind.DATE_TIME, format);
                case ArrayValue array -> new ArrayValue(array.items().stream().map(this::apply).toList());
                case Value other -> other;
            };
        }

        /** @throws RecordFailure if any row fails */
        Vector apply(Vector values, int rows) {
            if (IntStream.range(0, rows).allMatch(row -> keeps(values, row))) {
                return values;
            }
            Vector styled = Vector.of(kindAfter(values.kind()), rows);
            for (int row = 0; row < rows; row++) {
                styled.set(row, apply(values.get(row)));
            }
            return styled;
        }

        private boolean keeps(Vector values, int row) {
            Integer scale = column.scale();
            return values.isNull(row) || (values.kind() == Kind.DECIMAL && column.precision() == null && scale != null
                    && values.tags()[row] == scale);
        }

        Type typeAfter(Type type) {
            return new Type(kindAfter(type.kind()), type.nullable(),
                    type.item() == null ? null : kindAfter(type.item()));
        }

        private Kind kindAfter(Kind kind) {
            DateFormat format = column.format();
            if (format == null || (kind != Kind.DATE && kind != Kind.DATE_TIME)) {
                return kind;
            }
            return switch (format) {
                case DateFormat.Strftime pattern -> Kind.STRING;
                case DateFormat.Serial serial -> kind == Kind.DATE ? Kind.INT : Kind.FLOAT;
            };
        }

        private static Value spell(DateTimeValue time, Kind kind, DateFormat format) {
            return switch (format) {
                case DateFormat.Strftime(DatePattern pattern) -> {
                    ByteBuilder text = new ByteBuilder();
                    pattern.format(text, time);
                    yield text.toStringValue();
                }
                case DateFormat.Serial serial -> kind == Kind.DATE
                        ? new IntValue(Math.round(SerialDates.of(time)))
                        : new FloatValue(SerialDates.of(time));
            };
        }

        private DecimalValue fit(DecimalValue number) {
            Integer scale = column.scale();
            DecimalValue fitted = number;
            if (scale != null) {
                fitted = scale < number.scale()
                        ? Decimals.round(number, scale, column.rounding())
                        : Decimals.rescale(number, scale);
            }
            if (fitted == null) {
                throw unwritable(number, "is too large for a decimal with a `scale` of " + scale);
            }
            if (column.precision() != null && fitted.toBigDecimal().precision() > column.precision()) {
                throw unwritable(fitted, "has more digits than the `precision` of " + column.precision());
            }
            return fitted;
        }

        private RecordFailure unwritable(DecimalValue number, String problem) {
            return Failures.unwritable(column.name(), number, ValueText.quote(number) + " " + problem)
                    .at(column.span());
        }
    }
}
