package dev.clinker.format.convert;

import dev.clinker.batch.Vector;
import dev.clinker.format.schema.DateFormat;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DatePattern;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.Decimals;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.stream.IntStream;

/** How one column of an output's schema changes the dates or decimals that are written under its name. */
record Style(DeclaredColumn column) {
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
        return new Type(kindAfter(type.kind()), type.nullable(), type.item() == null ? null : kindAfter(type.item()));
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
        return Failures.unwritable(column.name(), number, ValueText.quote(number) + " " + problem).at(column.span());
    }
}
