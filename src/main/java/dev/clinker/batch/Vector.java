package dev.clinker.batch;

import dev.clinker.record.BoolValue;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import dev.clinker.record.Words;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column of a {@link Batch}. Whoever makes a vector fills it, and after that nobody changes it.
 *
 * <p>Each row has a tag and a long. A tag of 0 or more means that the value is <em>flat</em>: it is of the vector's
 * {@link #kind()}, and the long holds it.
 *
 * <ul>
 * <li>An int is itself, a bool 0 or 1, and a float its bits.
 * <li>A decimal is its coefficient, and the tag is its scale.
 * <li>A date is its day, and a date-time its microsecond, counted from 1970.
 * <li>A string is a {@link #slice} of {@link #text()}.
 * </ul>
 *
 * <p>Any other value is {@link #NULL} or {@link #BOXED}, so a vector of any kind can hold any value. A loop tests the
 * tags once, works on the longs, and leaves every other row to {@link #get} and {@link #set}.
 */
public final class Vector {
    public static final byte NULL = -1;
    public static final byte BOXED = -2;
    public static final int BYTES_OF_A_ROW = 1 + Long.BYTES;
    /** A longer string is boxed, which costs less than a copy. */
    public static final int LONGEST_COPIED = 1024;

    /** Stands for any column that is null throughout, or that nothing reads. */
    public static final Vector NULLS = constant(Value.NULL, Batch.MAX_ROWS);

    private static final int MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1000;

    private static final int SHARED = -1;

    private final Kind kind;
    private final byte[] tags;
    private final long[] longs;
    private byte[] text;
    /** Where the next string is copied to, or {@link #SHARED} if the array is not this vector's to write. */
    private int textEnd;
    private @Nullable Value @Nullable [] boxed;

    private Vector(Kind kind, int rows, byte[] text, int textEnd) {
        this.kind = kind;
        this.tags = new byte[rows];
        this.longs = new long[rows];
        this.text = text;
        this.textEnd = textEnd;
    }

    /** One whose rows are all a flat zero until they are set. Strings are copied into it. */
    public static Vector of(Kind kind, int rows) {
        Vector vector = new Vector(kind, rows, StringValue.EMPTY.bytes(), 0);
        if (!isFlat(kind)) {
            Arrays.fill(vector.tags, NULL);
        }
        return vector;
    }

    /** One of strings that are mostly slices of {@code text}, which nobody changes. */
    public static Vector over(byte[] text, int rows) {
        return new Vector(Kind.STRING, rows, text, SHARED);
    }

    /** One that suits this value and others like it, and copies no string. */
    public static Vector like(Value value, int rows) {
        return value instanceof StringValue string ? over(string.bytes(), rows) : of(value.kind(), rows);
    }

    public static Vector constant(Value given, int rows) {
        Value value = given instanceof StringValue string ? withSlack(string) : given;
        Vector vector = like(value, rows);
        if (rows > 0) {
            vector.set(0, value);
            Arrays.fill(vector.tags, vector.tags[0]);
            Arrays.fill(vector.longs, vector.longs[0]);
        }
        if (vector.boxed != null) {
            Arrays.fill(vector.boxed, value);
        }
        return vector;
    }

    /** So many columns of {@link #NULLS}. */
    public static Vector[] nulls(int columns) {
        Vector[] vectors = new Vector[columns];
        Arrays.fill(vectors, NULLS);
        return vectors;
    }

    public static long slice(int start, int end) {
        return ((long) start << Integer.SIZE) | end;
    }

    public static int start(long slice) {
        return (int) (slice >>> Integer.SIZE);
    }

    public static int end(long slice) {
        return (int) slice;
    }

    public static DateTimeValue dateTime(long micros) {
        return new DateTimeValue(Math.floorDiv(micros, MICROS_PER_SECOND),
                Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO);
    }

    /** Of its flat values. */
    public Kind kind() {
        return kind;
    }

    public byte[] tags() {
        return tags;
    }

    public long[] longs() {
        return longs;
    }

    /** What flat strings are slices of. While the vector is being filled, it may be replaced by a longer copy. */
    public byte[] text() {
        return text;
    }

    public boolean isNull(int row) {
        return tags[row] == NULL;
    }

    /** Whether a condition holds; null does not. */
    public boolean isTrue(int row) {
        return tags[row] >= 0 ? kind == Kind.BOOL && longs[row] != 0 : get(row).equals(BoolValue.TRUE);
    }

    public Value get(int row) {
        byte tag = tags[row];
        if (tag < 0) {
            return tag == NULL ? Value.NULL : Objects.requireNonNull(Objects.requireNonNull(boxed)[row]);
        }
        long flat = longs[row];
        return switch (kind) {
            case STRING -> StringValue.slice(text, start(flat), end(flat));
            case INT -> new IntValue(flat);
            case DECIMAL -> DecimalValue.of(flat, tag);
            case DATE -> new DateValue((int) flat);
            case FLOAT -> new FloatValue(Double.longBitsToDouble(flat));
            case BOOL -> BoolValue.of(flat != 0);
            case DATE_TIME -> dateTime(flat);
            case NULL, ARRAY, MAP, NUMERIC, ANY, ERROR -> throw new IllegalStateException(kind + " is never flat");
        };
    }

    public void set(int row, Value value) {
        if (value instanceof StringValue string) {
            setText(row, string.bytes(), string.start(), string.end());
        } else if (value instanceof NullValue) {
            tags[row] = NULL;
        } else if (kind == Kind.INT && value instanceof IntValue number) {
            setFlat(row, 0, number.value());
        } else if (kind == Kind.DECIMAL && value instanceof DecimalValue number && number.isCompact()) {
            setFlat(row, number.scale(), number.coefficient());
        } else {
            setRarer(row, value);
        }
    }

    /** @param tag a decimal's scale, and otherwise 0 */
    public void setFlat(int row, int tag, long flat) {
        tags[row] = (byte) tag;
        longs[row] = flat;
    }

    public void setNull(int row) {
        tags[row] = NULL;
    }

    /** @param bytes valid UTF-8, which it may keep, so nobody changes them afterwards */
    @SuppressWarnings("ReferenceEquality")
    public void setText(int row, byte[] bytes, int start, int end) {
        if (kind == Kind.STRING && bytes == text) {
            setFlat(row, 0, slice(start, end));
        } else if (kind == Kind.STRING && textEnd != SHARED && end - start <= LONGEST_COPIED) {
            int at = allocateText(row, end - start);
            Words.copy(bytes, start, text, at, end - start);
        } else {
            box(row, StringValue.slice(bytes, start, end));
        }
    }

    /**
     * Makes the row a string of so many bytes, for the caller to write into {@link #text()}, and gives where they
     * start. There is room after them for {@link Words#copy}. Only for strings in a vector from {@link #of}.
     */
    public int allocateText(int row, int length) {
        int start = textEnd;
        textEnd = Math.addExact(start, length);
        if (textEnd > text.length - Words.COPY_SLACK) {
            // The first strings tell how much all will need.
            long expected = start == 0 ? (Math.min(length, Byte.MAX_VALUE) + 4L) * tags.length : 0;
            text = Arrays.copyOf(text, Math.toIntExact(Math.max(expected, 2L * textEnd) + Words.COPY_SLACK));
        }
        setFlat(row, 0, slice(start, textEnd));
        return start;
    }

    /** Sets a row to one of another vector. */
    public void copy(int row, Vector source, int sourceRow) {
        byte tag = source.tags[sourceRow];
        long flat = source.longs[sourceRow];
        if (tag == BOXED || (tag != NULL && source.kind != kind)) {
            set(row, source.get(sourceRow));
        } else if (tag != NULL && kind == Kind.STRING) {
            setText(row, source.text, start(flat), end(flat));
        } else {
            setFlat(row, tag, flat);
        }
    }

    /** The first {@code count} of these rows, side by side. A row may be named more than once. */
    @SuppressWarnings("ReferenceEquality")
    public Vector select(int[] rows, int count) {
        if (this == NULLS) {
            return this;
        }
        Vector chosen = new Vector(kind, count, text, SHARED);
        for (int i = 0; i < count; i++) {
            chosen.tags[i] = tags[rows[i]];
            chosen.longs[i] = longs[rows[i]];
        }
        for (int i = 0; boxed != null && i < count; i++) {
            if (chosen.tags[i] == BOXED) {
                chosen.box(i, get(rows[i]));
            }
        }
        return chosen;
    }

    /** How much text has been copied into it. */
    public int copiedBytes() {
        return Math.max(textEnd, 0);
    }

    /** The length of the row's string; 0 if it is none. */
    public int textLength(int row) {
        if (tags[row] >= 0) {
            return kind == Kind.STRING ? end(longs[row]) - start(longs[row]) : 0;
        }
        return get(row) instanceof StringValue string ? string.byteLength() : 0;
    }

    /** False if none of its rows is boxed. */
    public boolean hasBoxed() {
        return boxed != null;
    }

    /** Whether its first rows are all flat. */
    public boolean isFlatUpTo(int rows) {
        int all = 0;
        for (int row = 0; row < rows; row++) {
            all |= tags[row];
        }
        return all >= 0;
    }

    /** No less than what {@link #textLength} gives for any of the rows. */
    public int longestText(Selection rows) {
        int longest = 0;
        // The slice of a row that is not flat can only make this too large.
        for (int i = 0; kind == Kind.STRING && i < rows.count(); i++) {
            long slice = longs[rows.rows()[i]];
            longest = Math.max(longest, end(slice) - start(slice));
        }
        for (int i = 0; boxed != null && i < rows.count(); i++) {
            longest = Math.max(longest, tags[rows.rows()[i]] == BOXED ? textLength(rows.rows()[i]) : 0);
        }
        return longest;
    }

    /** About how much its first rows take when they are written out, each with its own copy of any text. */
    public long writtenSize(int rows) {
        long bytes = (long) BYTES_OF_A_ROW * rows;
        for (int row = 0; kind == Kind.STRING && row < rows; row++) {
            bytes += end(longs[row]) - start(longs[row]);
        }
        return bytes + boxedSize(rows);
    }

    /** About how much memory its first rows hold. Text that is shared with others is not counted. */
    @SuppressWarnings("ReferenceEquality")
    public long byteSize(int rows) {
        if (this == NULLS) {
            return 0;
        }
        return (long) BYTES_OF_A_ROW * rows + copiedBytes() + boxedSize(rows);
    }

    private long boxedSize(int rows) {
        long bytes = 0;
        for (int row = 0; boxed != null && row < rows; row++) {
            bytes += tags[row] == BOXED ? Values.retainedSize(get(row)) : 0;
        }
        return bytes;
    }

    private void setRarer(int row, Value value) {
        if (kind == Kind.DATE && value instanceof DateValue date) {
            setFlat(row, 0, date.epochDay());
        } else if (kind == Kind.BOOL && value instanceof BoolValue bool) {
            setFlat(row, 0, bool.value() ? 1 : 0);
        } else if (kind == Kind.FLOAT && value instanceof FloatValue number
                && number.digits() == null) {
            setFlat(row, 0, Double.doubleToRawLongBits(number.value()));
        } else if (kind == Kind.DATE_TIME && value instanceof DateTimeValue time
                && time.nano() % NANOS_PER_MICRO == 0) {
            setFlat(row, 0, time.epochSecond() * MICROS_PER_SECOND + time.nano() / NANOS_PER_MICRO);
        } else {
            box(row, value);
        }
    }

    private void box(int row, Value value) {
        if (boxed == null) {
            boxed = new Value[tags.length];
        }
        boxed[row] = value;
        tags[row] = BOXED;
    }

    /** A short string with room after it, so that it can be read two words at a time. */
    private static StringValue withSlack(StringValue string) {
        int length = string.byteLength();
        return length > Words.COPY_SLACK
                ? string
                : StringValue.slice(Arrays.copyOfRange(string.bytes(), string.start(),
                        string.end() + Words.COPY_SLACK), 0, length);
    }

    private static boolean isFlat(Kind kind) {
        return switch (kind) {
            case STRING, INT, DECIMAL, DATE, FLOAT, BOOL, DATE_TIME -> true;
            case NULL, ARRAY, MAP, NUMERIC, ANY, ERROR -> false;
        };
    }
}
