package dev.clinker.format.convert;

import dev.clinker.batch.Vector;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.text.Spaces;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.Category;
import dev.clinker.record.CivilDates;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.Decimals;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.NumberText;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives one declared column its value in each record, from whatever a reader found: the type, {@code default},
 * {@code required}, {@code enum}, {@code multiple} and {@code split_values}. Any thread may call it.
 *
 * <p>Every method may throw a {@link RecordFailure} that names the column and the value. The reader adds where the
 * record is. A string that comes back may share the bytes that were passed in.
 */
public final class Converter {
    /** One byte of text can make an element that takes dozens. */
    private static final int MOST_PARTS = 250_000;
    private static final int ANY_SCALE = -1;

    private final DeclaredColumn column;
    private final ElementConverter element;
    private final @Nullable Splitter splitter;
    private final @Nullable Choices choices;
    private final @Nullable Value fallback;
    private final FastPath shortcut;
    private final int scale;

    Converter(DeclaredColumn column, ElementConverter element, @Nullable Splitter splitter, @Nullable Choices choices,
            @Nullable Value fallback) {
        this.column = column;
        this.element = element;
        this.splitter = splitter;
        this.choices = choices;
        this.fallback = fallback;
        this.shortcut = choices == null ? element.shortcut() : FastPath.NONE;
        this.scale = Objects.requireNonNullElse(column.scale(), ANY_SCALE);
    }

    public DeclaredColumn column() {
        return column;
    }

    /** From text, which must be valid UTF-8 and may be empty. */
    public Value text(byte[] bytes, int start, int end) {
        if (shortcut == FastPath.TEXT && start < end) {
            return StringValue.slice(bytes, start, end);
        }
        Value value = shortcut == FastPath.DATE ? IsoDates.date(bytes, start, end) : plainNumber(bytes, start, end);
        return value != null ? value : anyText(bytes, start, end);
    }

    /** A vector for this column's values, in which text that lies in {@code bytes} is not copied. */
    public Vector newVector(byte[] bytes, int rows) {
        Kind kind = column.multiple() ? Kind.ARRAY : column.type().kind();
        return kind == Kind.STRING || kind == Kind.ANY ? Vector.over(bytes, rows) : Vector.of(kind, rows);
    }

    /** Whether no text can fail, so that a column which nothing reads need not be looked at. */
    public boolean takesAnyText() {
        return shortcut == FastPath.TEXT && !column.required();
    }

    /** As {@link #text(byte[], int, int)}, into a row of a vector from {@link #newVector}. */
    public void text(byte[] bytes, int start, int end, Vector out, int row) {
        if (start == end || !setShort(bytes, start, end, out, row)) {
            out.set(row, text(bytes, start, end));
        }
    }

    /**
     * The same for many texts, as far as they are spelled in the everyday way. Tuned: each type has a loop of its own.
     *
     * @param slices by row, as {@link Vector#slice}; an empty one is left to the caller
     * @param left takes the rows that it has not set, in order
     * @return how many those are
     */
    public int everydayTexts(byte[] bytes, long[] slices, int rows, Vector out, int[] left) {
        int count = 0;
        switch (shortcut) {
            case TEXT -> {
                for (int row = 0; row < rows; row++) {
                    out.longs()[row] = slices[row];
                    left[count] = row;
                    count += Vector.start(slices[row]) == Vector.end(slices[row]) ? 1 : 0;
                }
            }
            case TRIMMED_TEXT -> {
                for (int row = 0; row < rows; row++) {
                    if (!setBareText(bytes, Vector.start(slices[row]), Vector.end(slices[row]), out, row)) {
                        left[count++] = row;
                    }
                }
            }
            case INT -> {
                for (int row = 0; row < rows; row++) {
                    if (!setInt(bytes, Vector.start(slices[row]), Vector.end(slices[row]), out, row)) {
                        left[count++] = row;
                    }
                }
            }
            case DATE -> {
                for (int row = 0; row < rows; row++) {
                    if (!setDate(bytes, Vector.start(slices[row]), Vector.end(slices[row]), out, row)) {
                        left[count++] = row;
                    }
                }
            }
            case DECIMAL, DECIMAL_WITH_COMMA, FLOAT, NONE -> {
                for (int row = 0; row < rows; row++) {
                    if (!setFraction(bytes, Vector.start(slices[row]), Vector.end(slices[row]), out, row)) {
                        left[count++] = row;
                    }
                }
            }
        }
        return count;
    }

    private boolean setShort(byte[] bytes, int start, int end, Vector out, int row) {
        return switch (shortcut) {
            case TEXT -> {
                out.setText(row, bytes, start, end);
                yield true;
            }
            case TRIMMED_TEXT -> setBareText(bytes, start, end, out, row);
            case INT -> setInt(bytes, start, end, out, row);
            case DATE -> setDate(bytes, start, end, out, row);
            case DECIMAL, DECIMAL_WITH_COMMA, FLOAT, NONE -> setFraction(bytes, start, end, out, row);
        };
    }

    private static boolean setBareText(byte[] bytes, int start, int end, Vector out, int row) {
        boolean bare = start < end && bytes[start] > ' ' && bytes[end - 1] > ' ';
        if (bare) {
            out.setText(row, bytes, start, end);
        }
        return bare;
    }

    private static boolean setInt(byte[] bytes, int start, int end, Vector out, int row) {
        long packed = NumberText.parsePacked(bytes, start, end, (byte) '.');
        out.setFlat(row, 0, NumberText.coefficientOf(packed));
        return packed != NumberText.NOT_PLAIN && NumberText.scaleOf(packed) == 0;
    }

    private static boolean setDate(byte[] bytes, int start, int end, Vector out, int row) {
        int day = IsoDates.epochDay(bytes, start, end);
        out.setFlat(row, 0, day == CivilDates.NO_DAY ? 0 : day);
        return day != CivilDates.NO_DAY;
    }

    private boolean setFraction(byte[] bytes, int start, int end, Vector out, int row) {
        if (shortcut == FastPath.NONE) {
            return false;
        }
        long packed = NumberText.parsePacked(bytes, start, end,
                (byte) (shortcut == FastPath.DECIMAL_WITH_COMMA ? ',' : '.'));
        if (shortcut == FastPath.FLOAT) {
            double number = NumberText.floatOf(packed);
            out.setFlat(row, 0, Double.isNaN(number) ? 0 : Double.doubleToRawLongBits(number));
            return !Double.isNaN(number);
        }
        int places = scale == ANY_SCALE ? NumberText.scaleOf(packed) : scale;
        if (packed == NumberText.NOT_PLAIN || places < NumberText.scaleOf(packed)) {
            return false;
        }
        long coefficient = Decimals.shifted(NumberText.coefficientOf(packed), places - NumberText.scaleOf(packed));
        out.setFlat(row, places, coefficient);
        return coefficient != Decimals.TOO_WIDE;
    }

    /** From text that stood in quotes, so that it is a string even if it is empty. */
    public Value quotedText(byte[] bytes, int start, int end) {
        if (column.multiple() || !element.isEmptyString(bytes, start, end)) {
            return text(bytes, start, end);
        }
        try {
            return single(StringValue.EMPTY, true);
        } catch (RecordFailure failure) {
            throw blamed(failure);
        }
    }

    private @Nullable Value plainNumber(byte[] bytes, int start, int end) {
        if (shortcut == FastPath.INT) {
            return NumberText.parseInt(bytes, start, end);
        }
        DecimalValue number = shortcut == FastPath.DECIMAL ? NumberText.parseDecimal(bytes, start, end) : null;
        return number != null && (scale == ANY_SCALE || scale == number.scale()) ? number : null;
    }

    private Value anyText(byte[] bytes, int start, int end) {
        if (column.multiple()) {
            return value(StringValue.slice(bytes, start, end));
        }
        try {
            return single(element.text(bytes, start, end), true);
        } catch (RecordFailure failure) {
            throw blamed(failure);
        }
    }

    /** From the digits of a number as JSON writes one. */
    public Value number(byte[] bytes, int start, int end) {
        Value plain = plainNumber(bytes, start, end);
        if (plain != null) {
            return plain;
        }
        if (column.multiple()) {
            return convert(new RawValue.Digits(StringValue.slice(bytes, start, end)));
        }
        try {
            return single(element.number(bytes, start, end), false);
        } catch (RecordFailure failure) {
            throw blamed(failure);
        }
    }

    /** The same, into a row of a vector from {@link #newVector}. */
    public void number(byte[] bytes, int start, int end, Vector out, int row) {
        boolean isSet = switch (shortcut) {
            case INT -> setInt(bytes, start, end, out, row);
            case DECIMAL, FLOAT -> setFraction(bytes, start, end, out, row);
            case NONE, TEXT, TRIMMED_TEXT, DATE, DECIMAL_WITH_COMMA -> false;
        };
        if (!isSet) {
            out.set(row, number(bytes, start, end));
        }
    }

    /** From a null, or a field that the record lacks. */
    public Value absent() {
        return convert(RawValue.Plain.NULL);
    }

    /**
     * From a bool, a map, or a value that its file has typed. An array with numbers that were written as digits goes
     * to {@link #convert} instead, so that none passes through a float.
     */
    public Value value(Value value) {
        return convert(new RawValue.Plain(value));
    }

    public Value convert(RawValue raw) {
        try {
            return unblamed(raw);
        } catch (RecordFailure failure) {
            throw blamed(failure);
        }
    }

    /** As {@link #convert}, but a failure does not name the column. */
    Value unblamed(RawValue raw) {
        return column.multiple() ? multiple(raw) : single(element.convert(raw), isText(raw));
    }

    private Value single(Value value, boolean fromText) {
        if (value instanceof NullValue) {
            return missing(fromText);
        }
        if (value instanceof StringValue text && text.isEmpty()) {
            if (fallback != null && column.type().kind() != Kind.STRING) {
                return fallback;
            }
            failIfRequired("empty");
        }
        if (choices != null) {
            choices.check(value);
        }
        return value;
    }

    private Value missing(boolean fromText) {
        if (fallback != null) {
            return fallback;
        }
        String state = fromText ? "empty" : "null or absent";
        failIfRequired(state);
        if (column.type().nullable()) {
            return Value.NULL;
        }
        if (column.multiple()) {
            return ArrayValue.EMPTY;
        }
        RecordFailure failure = new RecordFailure("the value is " + state + "; declare the column as `nullable("
                + column.type() + ")`, or give it a `default`");
        throw fromText ? failure.withValue(StringValue.EMPTY) : failure;
    }

    private Value multiple(RawValue raw) {
        if (raw instanceof RawValue.Plain(Value value) && (value instanceof NullValue || isListedNull(value))) {
            return missing(false);
        }
        List<Value> elements = new ArrayList<>();
        for (RawValue occurrence : occurrences(raw)) {
            if (splitter == null || !(occurrence instanceof RawValue.Plain(StringValue text))) {
                elements.add(oneOfMany(occurrence));
            } else if (!isEmpty(text)) {
                splitter.split(text, part -> addPart(part, elements));
            }
        }
        if (elements.isEmpty()) {
            if (fallback != null && isText(raw)) {
                return fallback;
            }
            failIfRequired("empty");
        }
        return new ArrayValue(elements);
    }

    private void addPart(RawValue part, List<Value> elements) {
        if (elements.size() >= MOST_PARTS) {
            throw new RecordFailure("`split_values` cuts it into more than " + MOST_PARTS + " values");
        }
        elements.add(oneOfMany(part));
    }

    private Value oneOfMany(RawValue raw) {
        Value value = element.convert(raw);
        if (value instanceof NullValue && !column.type().nullable()) {
            throw new RecordFailure("one of its values is empty or null; declare the column as `nullable("
                    + column.type() + ")`").withValue(raw.untyped());
        }
        if (choices != null) {
            choices.check(value);
        }
        return value;
    }

    private boolean isListedNull(Value value) {
        if (!(value instanceof StringValue text)) {
            return false;
        }
        StringValue trimmed = Spaces.trim(text);
        return element.isListedNull(trimmed.bytes(), trimmed.start(), trimmed.end());
    }

    private boolean isEmpty(StringValue text) {
        return element.trims() ? Spaces.isBlank(text) : text.isEmpty();
    }

    private void failIfRequired(String state) {
        if (column.required()) {
            throw new RecordFailure(Category.MISSING_REQUIRED_FIELD, "the value is " + state + ", but is `required`");
        }
    }

    private RecordFailure blamed(RecordFailure failure) {
        return Failures.prefixed("column `" + column.name() + "`: ", failure).inField(column.name()).at(column.span());
    }

    private static List<RawValue> occurrences(RawValue raw) {
        return switch (raw) {
            case RawValue.Items(List<RawValue> items) -> items;
            case RawValue.Plain(ArrayValue(List<Value> items)) ->
                items.stream().<RawValue>map(RawValue.Plain::new).toList();
            case RawValue lone -> List.of(lone);
        };
    }

    private static boolean isText(RawValue raw) {
        return raw instanceof RawValue.Plain(Value value) && value instanceof StringValue;
    }
}
