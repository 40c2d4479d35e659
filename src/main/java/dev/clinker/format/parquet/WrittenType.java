package dev.clinker.format.parquet;

import dev.clinker.record.FieldType;
import dev.clinker.record.Kind;
import dev.clinker.record.Words;
import org.apache.parquet.format.Type;

/** The Parquet types that are written. */
enum WrittenType {
    BOOLEAN(Kind.BOOL, Type.BOOLEAN, 1),
    INT64(Kind.INT, Type.INT64, Long.BYTES),
    DOUBLE(Kind.FLOAT, Type.DOUBLE, Long.BYTES),
    SHORT_DECIMAL(Kind.DECIMAL, Type.INT64, Long.BYTES),
    DECIMAL(Kind.DECIMAL, Type.FIXED_LEN_BYTE_ARRAY, 2 * Long.BYTES),
    DATE(Kind.DATE, Type.INT32, Integer.BYTES),
    TIMESTAMP(Kind.DATE_TIME, Type.INT64, Long.BYTES),
    NANO_TIMESTAMP(Kind.DATE_TIME, Type.INT64, Long.BYTES),
    STRING(Kind.STRING, Type.BYTE_ARRAY, 0),
    JSON(Kind.ANY, Type.BYTE_ARRAY, 0);

    static final int DECIMAL_DIGITS = FieldType.USUAL_PRECISION;
    static final int SHORT_DECIMAL_DIGITS = 18;

    final Kind kind;
    final Type inFooter;
    /** The bytes of each value in a {@link PageBuffer}; 0 if its length comes first. */
    final int width;

    WrittenType(Kind kind, Type inFooter, int width) {
        this.kind = kind;
        this.inFooter = inFooter;
        this.width = width;
    }

    /** Where the value at {@code start} of a {@link PageBuffer}'s bytes ends. */
    int endOf(byte[] values, int start) {
        return start + (width > 0 ? width : Integer.BYTES + (int) Words.get(values, start));
    }
}
