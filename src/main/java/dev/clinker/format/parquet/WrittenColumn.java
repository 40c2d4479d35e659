package dev.clinker.format.parquet;

import dev.clinker.format.convert.CellText;
import dev.clinker.format.convert.Failures;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.record.BoolValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Column;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.FieldType;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.JsonText;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * One optional column of a written file.
 *
 * @param storage of each item, if it is a list
 * @param precision of its decimals, as is {@code scale}
 * @param utc whether its timestamps are instants
 */
record WrittenColumn(String name, WrittenType storage, boolean isList, int precision, int scale, boolean utc) {
    private static final int DEFAULT_SCALE = 18;
    private static final int NANOS_PER_MICRO = 1_000;
    private static final String LIST = "list";
    private static final String ELEMENT = "element";
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    /** @param declared in the output's {@code schema}, which has the last word on a type that the plan leaves open */
    static WrittenColumn of(Column column, @Nullable DeclaredColumn declared) {
        FieldType known = column.known();
        Kind kind = column.type().kind();
        Kind item = column.type().item();
        boolean open = column.type().isOpen() || kind == Kind.NULL;
        if (declared != null) {
            Kind stated = declared.format() == null ? declared.type().kind() : Kind.STRING;
            item = declared.multiple() && item == null && (open || kind == Kind.ARRAY) ? stated : item;
            kind = open ? stated : kind;
        } else if (open && known != null && (known.kind() != Kind.DECIMAL || fitsDecimal(known))) {
            kind = known.kind();
            item = known.isList() ? kind : null;
        }
        Kind each = item == null ? kind : item;
        FieldType type = known != null && known.kind() == each ? known : FieldType.of(each);
        return each == Kind.DECIMAL
                ? decimal(column.name(), item != null, declared, type)
                : new WrittenColumn(column.name(), storageOf(type), item != null, 0, 0, type.utc());
    }

    private static boolean fitsDecimal(FieldType type) {
        return type.precision() <= WrittenType.DECIMAL_DIGITS;
    }

    private static WrittenColumn decimal(String name, boolean isList, @Nullable DeclaredColumn declared,
            FieldType known) {
        int scale = known.scale() <= WrittenType.DECIMAL_DIGITS ? known.scale() : DEFAULT_SCALE;
        int precision = known.precision();
        if (declared != null && declared.scale() != null) {
            scale = declared.scale();
            precision = Objects.requireNonNullElse(declared.precision(), WrittenType.DECIMAL_DIGITS);
        }
        precision = Math.clamp(precision, Math.max(scale, 1), WrittenType.DECIMAL_DIGITS);
        WrittenType storage = precision <= WrittenType.SHORT_DECIMAL_DIGITS
                ? WrittenType.SHORT_DECIMAL
                : WrittenType.DECIMAL;
        return new WrittenColumn(name, storage, isList, precision, scale, false);
    }

    private static WrittenType storageOf(FieldType type) {
        return switch (type.kind()) {
            case BOOL -> WrittenType.BOOLEAN;
            case INT -> WrittenType.INT64;
            case FLOAT -> WrittenType.DOUBLE;
            case DECIMAL -> WrittenType.DECIMAL;
            case DATE -> WrittenType.DATE;
            case DATE_TIME ->
                type.scale() == FieldType.NANO_DIGITS ? WrittenType.NANO_TIMESTAMP : WrittenType.TIMESTAMP;
            case ARRAY, MAP -> WrittenType.JSON;
            case STRING, NULL, NUMERIC, ANY, ERROR -> WrittenType.STRING;
        };
    }

    List<SchemaElement> elements() {
        SchemaElement value = annotated(new SchemaElement(isList ? ELEMENT : name).setType(storage.inFooter))
                .setRepetition_type(FieldRepetitionType.OPTIONAL);
        if (!isList) {
            return List.of(value);
        }
        SchemaElement list = new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL)
                .setNum_children(1)
                .setLogicalType(LogicalType.LIST(new ListType()))
                .setConverted_type(ConvertedType.LIST);
        SchemaElement items = new SchemaElement(LIST).setRepetition_type(FieldRepetitionType.REPEATED);
        return List.of(list, items.setNum_children(1), value);
    }

    /** For new readers and old. */
    private SchemaElement annotated(SchemaElement element) {
        if (storage == WrittenType.DECIMAL) {
            element.setType_length(storage.width);
        }
        return switch (storage) {
            case BOOLEAN, INT64, DOUBLE -> element;
            case SHORT_DECIMAL, DECIMAL -> element.setConverted_type(ConvertedType.DECIMAL)
                    .setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, precision)))
                    .setPrecision(precision)
                    .setScale(scale);
            case DATE -> element.setLogicalType(LogicalType.DATE(new DateType())).setConverted_type(ConvertedType.DATE);
            case TIMESTAMP -> element.setConverted_type(ConvertedType.TIMESTAMP_MICROS).setLogicalType(
                    LogicalType.TIMESTAMP(new TimestampType(utc, TimeUnit.MICROS(new MicroSeconds()))));
            case NANO_TIMESTAMP -> element.setLogicalType(
                    LogicalType.TIMESTAMP(new TimestampType(utc, TimeUnit.NANOS(new NanoSeconds()))));
            case STRING -> element.setLogicalType(LogicalType.STRING(new StringType()))
                    .setConverted_type(ConvertedType.UTF8);
            case JSON -> element.setLogicalType(LogicalType.JSON(new JsonType())).setConverted_type(ConvertedType.JSON);
        };
    }

    List<String> path() {
        return isList ? List.of(name, LIST, ELEMENT) : List.of(name);
    }

    /**
     * Appends a value that is not null, as a {@link PageBuffer} holds it.
     *
     * @throws RecordFailure if the column cannot hold it exactly
     */
    void encode(Value value, ByteBuilder out) {
        switch (storage) {
            case JSON -> appendText(JsonText.COMPACT.of(value), out);
            case STRING -> appendText(value instanceof StringValue text ? text : CellText.of(name, value), out);
            case BOOLEAN -> out.append(as(BoolValue.class, value).value() ? 1 : 0);
            case INT64 -> PlainValues.append(as(IntValue.class, value).value(), Long.BYTES, out);
            case DOUBLE -> PlainValues.append(Double.doubleToLongBits(toDouble(value)), Long.BYTES, out);
            case SHORT_DECIMAL -> PlainValues.append(coefficient(value).longValue(), Long.BYTES, out);
            case DECIMAL -> {
                BigInteger coefficient = coefficient(value);
                PlainValues.append(Long.reverseBytes(coefficient.shiftRight(Long.SIZE).longValue()), Long.BYTES, out);
                PlainValues.append(Long.reverseBytes(coefficient.longValue()), Long.BYTES, out);
            }
            case DATE -> PlainValues.append(as(DateValue.class, dated(value)).epochDay(), Integer.BYTES, out);
            case TIMESTAMP, NANO_TIMESTAMP ->
                PlainValues.append(ticks(as(DateTimeValue.class, dated(value))), Long.BYTES, out);
        }
    }

    private static void appendText(StringValue text, ByteBuilder out) {
        PlainValues.append(text.byteLength(), Integer.BYTES, out);
        out.append(text);
    }

    private double toDouble(Value value) {
        return switch (value) {
            case IntValue(long whole) when (long) (double) whole == whole -> (double) whole;
            case StringValue text when NOT_FINITE.contains(text.toString()) -> Double.parseDouble(text.toString());
            case Value other -> as(FloatValue.class, other).value();
        };
    }

    private BigInteger coefficient(Value value) {
        BigDecimal exact = FieldType.exactNumber(value);
        if (exact == null) {
            throw ofAnotherType(value);
        }
        BigDecimal shortest = exact.stripTrailingZeros();
        if (shortest.scale() > scale
                || (exact.signum() != 0 && (long) shortest.precision() - shortest.scale() > precision - scale)) {
            throw unwritable(value, "does not fit DECIMAL(" + precision + ", " + scale + "); give the column another "
                    + "`scale` in the output's `schema`");
        }
        return shortest.setScale(scale).unscaledValue();
    }

    /** A carried date is text on its way here. */
    private Value dated(Value value) {
        if (!(value instanceof StringValue text)) {
            return value;
        }
        try {
            return storage == WrittenType.DATE
                    ? DateValue.of(LocalDate.parse(text.toString()))
                    : DateTimeValue.of(LocalDateTime.parse(text.toString()));
        } catch (DateTimeParseException notADate) {
            return value;
        }
    }

    private long ticks(DateTimeValue time) {
        if (storage == WrittenType.TIMESTAMP) {
            if (time.nano() % NANOS_PER_MICRO != 0) {
                throw unwritable(time, "is finer than the microseconds that are written");
            }
            return time.epochSecond() * Annotation.MICROS + time.nano() / NANOS_PER_MICRO;
        }
        try {
            return Duration.ofSeconds(time.epochSecond(), time.nano()).toNanos();
        } catch (ArithmeticException outOfRange) {
            throw unwritable(time, "is outside the years 1678 to 2261, which nanoseconds can count");
        }
    }

    private <T extends Value> T as(Class<T> type, Value value) {
        if (!type.isInstance(value)) {
            throw ofAnotherType(value);
        }
        return type.cast(value);
    }

    private RecordFailure ofAnotherType(Value value) {
        return unwritable(value, "is of type `" + value.kind() + "`, which a Parquet column of type `" + storage.kind
                + "` cannot hold; convert it in a transform");
    }

    private RecordFailure unwritable(Value value, String problem) {
        return Failures.unwritable(name, value, ValueText.quote(value) + " " + problem);
    }
}
