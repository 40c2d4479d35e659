package dev.clinker.format.parquet;

import static dev.clinker.format.parquet.Thrift.required;

import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;

/** A column's logical type, in either of the two ways that a footer may give it. */
sealed interface Annotation {
    long MILLIS = 1_000;
    long MICROS = 1_000_000;
    long NANOS = 1_000_000_000;

    record Decimal(int precision, int scale) implements Annotation {}

    record Timestamp(long perSecond, boolean utc) implements Annotation {}

    record Time(long perSecond) implements Annotation {}

    enum Mark implements Annotation {
        /** Nothing that changes how the value is read. */
        NONE,
        TEXT,
        DATE,
        UNSIGNED,
        UUID,
        JSON,
        HALF_FLOAT,
        /** Bytes that are not text, such as an interval. */
        OPAQUE
    }

    static Annotation of(SchemaElement element) {
        LogicalType logical = element.getLogicalType();
        if (logical != null && logical.isSet()) {
            return ofLogical(logical);
        }
        ConvertedType converted = element.getConverted_type();
        return converted == null ? Mark.NONE : ofConverted(converted, element);
    }

    private static Annotation ofLogical(LogicalType type) {
        return switch (type.getSetField()) {
            case DECIMAL -> new Decimal(type.getDECIMAL().getPrecision(), type.getDECIMAL().getScale());
            case TIMESTAMP -> new Timestamp(perSecond(required(type.getTIMESTAMP().getUnit())),
                    type.getTIMESTAMP().isIsAdjustedToUTC());
            case TIME -> new Time(perSecond(required(type.getTIME().getUnit())));
            case INTEGER -> type.getINTEGER().isIsSigned() ? Mark.NONE : Mark.UNSIGNED;
            case DATE -> Mark.DATE;
            case UUID -> Mark.UUID;
            case JSON -> Mark.JSON;
            case FLOAT16 -> Mark.HALF_FLOAT;
            case STRING, ENUM -> Mark.TEXT;
            case UNKNOWN -> Mark.NONE;
            default -> Mark.OPAQUE;
        };
    }

    private static Annotation ofConverted(ConvertedType type, SchemaElement element) {
        return switch (type) {
            case DECIMAL -> new Decimal(element.getPrecision(), element.getScale());
            case TIMESTAMP_MILLIS -> new Timestamp(MILLIS, true);
            case TIMESTAMP_MICROS -> new Timestamp(MICROS, true);
            case TIME_MILLIS -> new Time(MILLIS);
            case TIME_MICROS -> new Time(MICROS);
            case UINT_8, UINT_16, UINT_32, UINT_64 -> Mark.UNSIGNED;
            case DATE -> Mark.DATE;
            case JSON -> Mark.JSON;
            case BSON, INTERVAL -> Mark.OPAQUE;
            case UTF8, ENUM -> Mark.TEXT;
            case INT_8, INT_16, INT_32, INT_64, LIST, MAP, MAP_KEY_VALUE -> Mark.NONE;
        };
    }

    private static long perSecond(TimeUnit unit) {
        if (!unit.isSet()) {
            throw ParquetFile.damaged("a time has no unit");
        }
        return switch (unit.getSetField()) {
            case MILLIS -> MILLIS;
            case MICROS -> MICROS;
            case NANOS -> NANOS;
        };
    }
}
