package dev.clinker.format.parquet;

import dev.clinker.batch.Vector;
import dev.clinker.format.convert.CellText;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.text.Utf8;
import dev.clinker.record.BoolValue;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FieldType;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * What the stored values of one column mean.
 *
 * @param stated its type, as the footer has it
 * @param kind of the values that it gives, but for the few that only text can hold
 * @param direct which stored numbers go into a {@link Vector} as they are, if any
 * @param isText whether stored bytes that are UTF-8 are their own value
 * @param problem ends "the field `x` …" for a stored value that gives none
 */
record ScalarType(FieldType stated, Kind kind, Reader reader, @Nullable Direct direct, boolean isText, String problem) {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final int UUID_BYTES = 16;
    private static final int DIGITS_OF_AN_UNSIGNED_LONG = 20;
    /** Of a decimal of 256 bits, the widest that any writer makes. */
    private static final int MOST_DECIMAL_BYTES = 32;
    private static final int MOST_DECIMAL_SCALE = 76;
    private static final String OUT_OF_RANGE = "holds a date or time that is out of range";

    @FunctionalInterface
    interface Reader {
        /** From the form that {@link PlainValues} gives. Null if the value has the type's problem. */
        @Nullable
        Value read(long stored, byte[] bytes);
    }

    /** A stored number whose bits under {@code mask} lie within the bounds is flat, times {@code factor}. */
    record Direct(long mask, long least, long greatest, long factor, byte tag) {
        static final Direct ALL = between(Long.MIN_VALUE, Long.MAX_VALUE, 1);

        static Direct between(long least, long greatest, long factor) {
            return new Direct(-1, least, greatest, factor, (byte) 0);
        }

        boolean covers(long stored) {
            return (stored & mask) >= least && (stored & mask) <= greatest;
        }

        boolean coversAll() {
            return least == Long.MIN_VALUE && greatest == Long.MAX_VALUE;
        }
    }

    /** @param reader the column that reads it; null for a carried field */
    static ScalarType of(Element.Scalar column, @Nullable DeclaredColumn reader) {
        Kind wanted = reader == null ? Kind.ANY : reader.type().kind();
        Annotation annotation = Annotation.of(column.type());
        if (annotation == Annotation.Mark.OPAQUE) {
            return new ScalarType(FieldType.of(Kind.ERROR), Kind.ANY, (stored, bytes) -> null, null, false,
                    "is of a type that no column can hold; leave it out with `on_unmapped: drop`");
        }
        if (annotation instanceof Annotation.Decimal decimal) {
            return decimal(column, decimal);
        }
        return switch (column.stored()) {
            case BOOLEAN -> flat(Kind.BOOL, (stored, bytes) -> BoolValue.of(stored != 0), Direct.ALL);
            case INT32, INT64 -> whole(column, annotation, wanted);
            case INT96 -> dated(FieldType.of(Kind.DATE_TIME), ScalarType::julianTimestamp, null, wanted);
            case FLOAT -> floating((stored, bytes) -> widened(Float.intBitsToFloat((int) stored)), null, wanted);
            case DOUBLE -> floating((stored, bytes) -> Double.longBitsToDouble(stored),
                    new Direct(Long.MAX_VALUE, 0, Double.doubleToLongBits(Double.MAX_VALUE), 1, (byte) 0), wanted);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> binary(column, annotation, wanted);
        };
    }

    private static ScalarType flat(Kind kind, Reader reader, @Nullable Direct direct) {
        return new ScalarType(FieldType.of(kind), kind, reader, direct, false, OUT_OF_RANGE);
    }

    private static ScalarType whole(Element.Scalar column, Annotation annotation, Kind wanted) {
        return switch (annotation) {
            case Annotation.Timestamp(long perSecond, boolean utc) -> timestamps(perSecond, utc, wanted);
            case Annotation.Time(long perSecond) -> flat(Kind.STRING, (ticks, bytes) -> time(ticks, perSecond), null);
            case Annotation.Mark mark when mark == Annotation.Mark.DATE -> dated(FieldType.of(Kind.DATE),
                    (day, bytes) -> DateValue.inRange(day) ? new DateValue((int) day) : null,
                    Direct.between(DateValue.FIRST_DAY, DateValue.LAST_DAY, 1), wanted);
            case Annotation.Mark mark when mark == Annotation.Mark.UNSIGNED -> unsigned(column);
            case Annotation other -> flat(Kind.INT, (number, bytes) -> new IntValue(number), Direct.ALL);
        };
    }

    private static ScalarType unsigned(Element.Scalar column) {
        Direct small = Direct.between(0, Long.MAX_VALUE, 1);
        if (column.stored() == Type.INT32) {
            return flat(Kind.INT, (number, bytes) -> new IntValue(Integer.toUnsignedLong((int) number)), small);
        }
        return new ScalarType(FieldType.decimal(DIGITS_OF_AN_UNSIGNED_LONG, 0), Kind.INT,
                (number, bytes) -> number >= 0 ? new IntValue(number) : StringValue.of(Long.toUnsignedString(number)),
                small, false, "");
    }

    @FunctionalInterface
    private interface FloatReader {
        double read(long stored, byte[] bytes);
    }

    /** NaN and the infinities are text where text will do. */
    private static ScalarType floating(FloatReader floats, @Nullable Direct direct, Kind wanted) {
        Reader reader = (stored, bytes) -> {
            double number = floats.read(stored, bytes);
            if (Double.isFinite(number)) {
                return new FloatValue(number);
            }
            return takesText(wanted) ? StringValue.of(Double.toString(number)) : null;
        };
        return new ScalarType(FieldType.of(Kind.FLOAT), Kind.FLOAT, reader, direct, false,
                "holds NaN or an infinity, which is no number here; declare the column as `string` to read it as text");
    }

    /** By way of its shortest digits, so that 0.1 stays 0.1. */
    private static double widened(float number) {
        return Double.parseDouble(Float.toString(number));
    }

    private static ScalarType decimal(Element.Scalar column, Annotation.Decimal type) {
        int scale = type.scale();
        if (scale < 0 || scale > MOST_DECIMAL_SCALE) {
            throw column.damaged("has the scale " + scale);
        }
        boolean isInteger = column.stored() == Type.INT32 || column.stored() == Type.INT64;
        if (!isInteger && column.stored() != Type.BYTE_ARRAY && column.stored() != Type.FIXED_LEN_BYTE_ARRAY) {
            throw column.damaged("is a decimal that is stored as " + column.stored());
        }
        Reader reader = isInteger
                ? (coefficient, bytes) -> decimal(coefficient, scale)
                : (slice, bytes) -> decimal(bytes, Vector.start(slice), Vector.end(slice), scale);
        Direct direct = isInteger && scale <= DecimalValue.MAX_SCALE
                ? new Direct(-1, Long.MIN_VALUE, Long.MAX_VALUE, 1, (byte) scale)
                : null;
        FieldType stated = FieldType.decimal(Math.clamp(type.precision(), Math.max(scale, 1), FieldType.ANY_DIGITS),
                scale);
        return new ScalarType(stated, Kind.DECIMAL, reader, direct, false, "holds no decimal");
    }

    private static Value decimal(long coefficient, int scale) {
        return scale <= DecimalValue.MAX_SCALE
                ? DecimalValue.of(coefficient, scale)
                : wideDecimal(BigDecimal.valueOf(coefficient, scale));
    }

    /** From two's complement, the highest byte first. */
    private static @Nullable Value decimal(byte[] bytes, int start, int end, int scale) {
        if (start == end || end - start > MOST_DECIMAL_BYTES) {
            return null;
        }
        int low = Math.max(start, end - Long.BYTES);
        long coefficient = Long.reverseBytes(Words.get(bytes, low)) >> (Byte.SIZE * (Long.BYTES - (end - low)));
        for (int at = start; at < low; at++) {
            if (bytes[at] != coefficient >> (Long.SIZE - 1)) {
                return wideDecimal(new BigDecimal(new BigInteger(bytes, start, end - start), scale));
            }
        }
        return decimal(coefficient, scale);
    }

    /** A wide number sheds the zeros that its column's scale gave it; one that is still too wide stays digits. */
    private static Value wideDecimal(BigDecimal number) {
        if (DecimalValue.fits(number)) {
            return DecimalValue.of(number);
        }
        BigDecimal shortest = number.setScale(Math.max(0, number.stripTrailingZeros().scale()));
        return DecimalValue.fits(shortest) ? DecimalValue.of(shortest) : StringValue.of(number.toPlainString());
    }

    private static ScalarType timestamps(long perSecond, boolean utc, Kind wanted) {
        boolean nanos = perSecond == Annotation.NANOS;
        Direct direct = null;
        if (!nanos) {
            long perDay = perSecond * DateTimeValue.SECONDS_PER_DAY;
            direct = Direct.between(DateValue.FIRST_DAY * perDay, (DateValue.LAST_DAY + 1) * perDay - 1,
                    Annotation.MICROS / perSecond);
        }
        return dated(FieldType.dateTime(nanos ? FieldType.NANO_DIGITS : FieldType.MICRO_DIGITS, utc),
                (ticks, bytes) -> timestamp(0, ticks, perSecond), direct, wanted);
    }

    /** Only a date column takes a date as such; for any other it is text, as in JSON. */
    private static ScalarType dated(FieldType stated, Reader dates, @Nullable Direct direct, Kind wanted) {
        if (wanted == Kind.DATE || wanted == Kind.DATE_TIME) {
            return new ScalarType(stated, stated.kind(), dates, direct, false, OUT_OF_RANGE);
        }
        Reader texts = (stored, bytes) -> {
            Value date = dates.read(stored, bytes);
            return date == null ? null : CellText.of("", date);
        };
        return new ScalarType(stated, Kind.STRING, texts, null, false, OUT_OF_RANGE);
    }

    private static @Nullable Value timestamp(long fromSecond, long ticks, long perSecond) {
        long second = fromSecond + Math.floorDiv(ticks, perSecond);
        long nano = Math.floorMod(ticks, perSecond) * (Annotation.NANOS / perSecond);
        return DateTimeValue.inRange(second) ? new DateTimeValue(second, (int) nano) : null;
    }

    private static @Nullable Value julianTimestamp(long slice, byte[] bytes) {
        int day = (int) Words.get(bytes, Vector.start(slice) + Long.BYTES);
        long midnight = (day - JULIAN_DAY_OF_1970) * DateTimeValue.SECONDS_PER_DAY;
        return timestamp(midnight, Words.get(bytes, Vector.start(slice)), Annotation.NANOS);
    }

    /** A time of day is text. */
    private static @Nullable Value time(long ticks, long perSecond) {
        boolean inDay = ticks >= 0 && ticks / perSecond < DateTimeValue.SECONDS_PER_DAY;
        Value moment = inDay ? timestamp(0, ticks, perSecond) : null;
        return moment == null
                ? null
                : StringValue.of(StringUtils.substringAfter(CellText.of("", moment).toString(), 'T'));
    }

    private static ScalarType binary(Element.Scalar column, Annotation annotation, Kind wanted) {
        if (annotation == Annotation.Mark.UUID && column.width() == UUID_BYTES) {
            return flat(Kind.STRING, ScalarType::uuid, null);
        }
        if (annotation == Annotation.Mark.HALF_FLOAT && column.width() == Short.BYTES) {
            return floating(
                    (slice, bytes) -> widened(Float.float16ToFloat((short) Words.get(bytes, Vector.start(slice)))),
                    null, wanted);
        }
        // Bad bytes in a column that the footer calls text are damage, which base64 would only hide.
        boolean anyBytes = takesText(wanted) && !isMarkedAsText(annotation);
        Reader reader = (slice, bytes) -> {
            int start = Vector.start(slice);
            int end = Vector.end(slice);
            if (Utf8.validUpTo(bytes, start, end) == end) {
                return StringValue.slice(bytes, start, end);
            }
            return anyBytes
                    ? StringValue.of(Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, start, end)))
                    : null;
        };
        return new ScalarType(FieldType.of(Kind.STRING), Kind.STRING, reader, null, true,
                "holds bytes that are not UTF-8");
    }

    static boolean isMarkedAsText(Annotation annotation) {
        return annotation == Annotation.Mark.TEXT || annotation == Annotation.Mark.JSON;
    }

    private static Value uuid(long slice, byte[] bytes) {
        ByteBuffer stored = ByteBuffer.wrap(bytes, Vector.start(slice), UUID_BYTES);
        return StringValue.of(new UUID(stored.getLong(), stored.getLong()).toString());
    }

    private static boolean takesText(Kind wanted) {
        return wanted == Kind.STRING || wanted == Kind.ANY;
    }
}
