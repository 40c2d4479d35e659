package dev.clinker.format.parquet;

import dev.clinker.record.BoolValue;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/** The Parquet types that are written. */
enum Storage {
    BOOLEAN(PrimitiveTypeName.BOOLEAN, Type.BOOLEAN),
    INT64(PrimitiveTypeName.INT64, Type.INT64),
    DOUBLE(PrimitiveTypeName.DOUBLE, Type.DOUBLE),
    DECIMAL(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY, Type.FIXED_LEN_BYTE_ARRAY),
    DATE(PrimitiveTypeName.INT32, Type.INT32),
    TIMESTAMP(PrimitiveTypeName.INT64, Type.INT64),
    STRING(PrimitiveTypeName.BINARY, Type.BYTE_ARRAY),
    JSON(PrimitiveTypeName.BINARY, Type.BYTE_ARRAY);

    static final int DECIMAL_DIGITS = 38;
    static final int NANOS_PER_MICRO = 1_000;
    private static final int DECIMAL_BYTES = 16;

    private final PrimitiveTypeName inLibrary;
    final Type inFooter;

    Storage(PrimitiveTypeName inLibrary, Type inFooter) {
        this.inLibrary = inLibrary;
        this.inFooter = inFooter;
    }

    static Storage of(Kind kind) {
        return switch (kind) {
            case BOOL -> BOOLEAN;
            case INT -> INT64;
            case FLOAT -> DOUBLE;
            case DECIMAL -> DECIMAL;
            case DATE -> DATE;
            case DATE_TIME -> TIMESTAMP;
            case ARRAY, MAP -> JSON;
            case STRING, NULL, NUMERIC, ANY, ERROR -> STRING;
        };
    }

    /** As the footer describes it, to new readers and old. */
    SchemaElement element(String name, int scale) {
        SchemaElement element = new SchemaElement(name).setType(inFooter);
        return switch (this) {
            case BOOLEAN, INT64, DOUBLE -> element;
            case DECIMAL -> element.setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, DECIMAL_DIGITS)))
                    .setConverted_type(ConvertedType.DECIMAL)
                    .setType_length(DECIMAL_BYTES)
                    .setPrecision(DECIMAL_DIGITS)
                    .setScale(scale);
            case DATE -> element.setLogicalType(LogicalType.DATE(new DateType())).setConverted_type(ConvertedType.DATE);
            case TIMESTAMP -> element.setConverted_type(ConvertedType.TIMESTAMP_MICROS).setLogicalType(
                    LogicalType.TIMESTAMP(new TimestampType(false, TimeUnit.MICROS(new MicroSeconds()))));
            case STRING -> element.setLogicalType(LogicalType.STRING(new StringType()))
                    .setConverted_type(ConvertedType.UTF8);
            case JSON -> element.setLogicalType(LogicalType.JSON(new JsonType())).setConverted_type(ConvertedType.JSON);
        };
    }

    /** As the library's encoders need it, with the annotation that decides how its statistics are ordered. */
    PrimitiveType primitive(String name) {
        Types.PrimitiveBuilder<PrimitiveType> type = Types.optional(inLibrary);
        return switch (this) {
            case DECIMAL -> type.length(DECIMAL_BYTES).as(LogicalTypeAnnotation.decimalType(0, DECIMAL_DIGITS))
                    .named(name);
            case STRING, JSON -> type.as(LogicalTypeAnnotation.stringType()).named(name);
            case BOOLEAN, INT64, DOUBLE, DATE, TIMESTAMP -> type.named(name);
        };
    }

    /** Writes a value that its {@link WrittenColumn} has admitted, and gives about how many bytes it takes. */
    static int write(ColumnWriter out, Value value, int scale, int repetition, int definition) {
        switch (value) {
            case BoolValue bool -> out.write(bool.value(), repetition, definition);
            case IntValue(long number) -> out.write(number, repetition, definition);
            case FloatValue number -> out.write(number.value(), repetition, definition);
            case DecimalValue number -> out.write(coefficient(number, scale), repetition, definition);
            case DateValue(int day) -> out.write(day, repetition, definition);
            case DateTimeValue(long second, int nano) ->
                out.write(second * Annotation.MICROS + nano / NANOS_PER_MICRO, repetition, definition);
            case StringValue text -> out.write(
                    Binary.fromReusedByteArray(text.bytes(), text.start(), text.byteLength()), repetition, definition);
            case Value other -> throw new IllegalStateException("a " + other.kind() + " was admitted");
        }
        return DECIMAL_BYTES + (value instanceof StringValue text ? text.byteLength() : 0);
    }

    private static Binary coefficient(DecimalValue number, int scale) {
        BigInteger coefficient = number.toBigDecimal().setScale(scale).unscaledValue();
        return Binary.fromConstantByteArray(ByteBuffer.allocate(DECIMAL_BYTES)
                .putLong(coefficient.shiftRight(Long.SIZE).longValue())
                .putLong(coefficient.longValue())
                .array());
    }
}
