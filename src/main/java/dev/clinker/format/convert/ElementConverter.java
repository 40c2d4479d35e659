package dev.clinker.format.convert;

import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.FileSpellings;
import dev.clinker.format.schema.FileSpellings.DayOrder;
import dev.clinker.format.schema.FileSpellings.Settled;
import dev.clinker.format.text.Spaces;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.BoolValue;
import dev.clinker.record.CodePoints;
import dev.clinker.record.DatePattern;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.JsonValues;
import dev.clinker.record.Kind;
import dev.clinker.record.MapValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Converts one value to a column's type. Whatever means "no value" comes back as null, for the caller to judge; a
 * failure quotes the value and does not yet name the column.
 */
final class ElementConverter {
    private final Kind kind;
    private final boolean keepsText;
    private final boolean trimsText;
    private final boolean emptyIsNull;
    private final StringValue[] nullValues;
    private final Spellings.@Nullable Extra extra;
    private final ValueParser textParser;
    /** The separator options do not touch a number that its format has marked as one. */
    private final ValueParser digitsParser;
    private final FastPath shortcut;

    ElementConverter(DeclaredColumn column, Spellings spellings, List<DatePattern> dateFormats, FileSpellings file) {
        boolean nullable = column.type().nullable();
        kind = column.type().kind();
        keepsText = kind == Kind.STRING || kind == Kind.ANY;
        trimsText = Objects.requireNonNullElse(column.trim(), spellings.trim());
        emptyIsNull = !keepsText || (nullable && isNull(spellings.empty(), column));
        nullValues = spellings.nullValues().stream()
                .filter(text -> nullable)
                .map(StringValue::of)
                .toArray(StringValue[]::new);
        extra = column.format() == null ? spellings.extra() : null;
        Settled settled = file.settled(column);
        Separators separators = settled == null ? spellings.separators() : spellings.separators().orAs(settled);
        ValueParser parser = parser(column, separators, dateFormats, settled);
        Consumer<StringValue> collector = file.collector(column);
        textParser = collector == null ? parser : new Collecting(parser, collector, kind);
        digitsParser = parser(column, Separators.Given.OF_DIGITS, dateFormats, null);
        shortcut = collector == null ? FastPath.of(column, spellings, separators, dateFormats) : FastPath.NONE;
    }

    FastPath shortcut() {
        return shortcut;
    }

    boolean trims() {
        return !keepsText || trimsText;
    }

    Value text(byte[] bytes, int start, int end) {
        boolean bare = start < end && bytes[start] > ' ' && bytes[end - 1] > ' ';
        int from = bare ? start : CodePoints.trimStart(bytes, start, end);
        int to = bare ? end : CodePoints.trimEnd(bytes, from, end);
        if (isListedNull(bytes, from, to)) {
            return Value.NULL;
        }
        if (keepsText) {
            StringValue text = trimsText ? StringValue.slice(bytes, from, to) : StringValue.slice(bytes, start, end);
            return text.isEmpty() && emptyIsNull ? Value.NULL : text;
        }
        if (from == to) {
            return Value.NULL;
        }
        Value value = textParser.parse(bytes, from, to);
        return value != null ? value : extraOrFail(StringValue.slice(bytes, from, to));
    }

    /** Whether the text, which stood in quotes, is the empty string and not a null. */
    boolean isEmptyString(byte[] bytes, int start, int end) {
        boolean empty = trimsText ? Spaces.isBlank(bytes, start, end) : start == end;
        return empty && kind == Kind.STRING && !isListedNull(bytes, start, start);
    }

    /** Whether the trimmed text is among {@code null_values}. */
    boolean isListedNull(byte[] bytes, int start, int end) {
        for (StringValue listed : nullValues) {
            if (Arrays.equals(bytes, start, end, listed.bytes(), listed.start(), listed.end())) {
                return true;
            }
        }
        return false;
    }

    Value number(byte[] bytes, int start, int end) {
        if (keepsText) {
            StringValue digits = StringValue.slice(bytes, start, end);
            return kind == Kind.ANY ? JsonValues.number(digits) : digits;
        }
        Value value = digitsParser.parse(bytes, start, end);
        if (value == null) {
            throw unreadable(StringValue.slice(bytes, start, end), digitsParser);
        }
        return value;
    }

    Value convert(RawValue raw) {
        return switch (raw) {
            case RawValue.Plain(Value value) -> value(value);
            case RawValue.Digits(StringValue digits) -> number(digits.bytes(), digits.start(), digits.end());
            case RawValue.Items items -> value(items.untyped());
        };
    }

    Value value(Value value) {
        if (value instanceof StringValue text) {
            return text(text.bytes(), text.start(), text.end());
        }
        if (value instanceof NullValue || kind == Kind.ANY || (value.kind() == kind && kind != Kind.DECIMAL)) {
            return value;
        }
        if (value.kind().isNumber()) {
            StringValue digits = StringValue.of(ValueText.of(value));
            return number(digits.bytes(), digits.start(), digits.end());
        }
        Value converted = otherKind(value);
        if (converted == null) {
            throw misfit(value);
        }
        return converted;
    }

    private @Nullable Value otherKind(Value value) {
        return switch (value) {
            case BoolValue bool when kind == Kind.STRING -> StringValue.of(ValueText.of(bool));
            case DateValue date when kind == Kind.STRING -> StringValue.of(ValueText.of(date));
            case DateValue date when kind == Kind.DATE_TIME -> DateTimeValue.atMidnight(date);
            case DateTimeValue time when kind == Kind.DATE -> textParser.fit(time);
            case DateTimeValue time when kind == Kind.STRING -> CellText.of("", time);
            case Value other -> null;
        };
    }

    private Value extraOrFail(StringValue text) {
        Value read = extra == null ? null : extra.read(kind, text);
        if (read == null) {
            throw unreadable(text, textParser);
        }
        Value fitted = textParser.fit(read);
        if (fitted == null) {
            throw unreadable(StringValue.of(ValueText.of(read)), digitsParser);
        }
        return fitted;
    }

    private RecordFailure misfit(Value value) {
        String advice = "";
        if (value instanceof ArrayValue) {
            advice = "; give the column `multiple: true`, or declare it as `array`";
        } else if (value instanceof MapValue) {
            advice = "; declare the column as `map`";
        }
        String message = ValueText.quote(value) + " is " + TypeNames.of(value.kind()) + ", not " + TypeNames.of(kind);
        return new RecordFailure(message + advice).withValue(value);
    }

    private static RecordFailure unreadable(StringValue text, ValueParser parser) {
        return new RecordFailure(ValueText.quote(text) + " " + parser.explain(text)).withValue(text.detached());
    }

    private static boolean isNull(Spellings.Empty empty, DeclaredColumn column) {
        return switch (empty) {
            case IS_TEXT -> false;
            case IS_NULL_UNLESS_QUOTED -> column.type().kind() == Kind.STRING && !column.multiple();
            case IS_NULL -> true;
        };
    }

    private static ValueParser parser(DeclaredColumn column, Separators separators, List<DatePattern> dateFormats,
            @Nullable Settled settled) {
        Kind kind = column.type().kind();
        return switch (kind) {
            case INT, FLOAT, DECIMAL -> new NumberParser(column, separators, settled);
            case DATE, DATE_TIME -> new DateParser(column, dateFormats, separators,
                    settled == null ? DayOrder.UNSETTLED : settled.dayOrder());
            case BOOL -> new BoolParser();
            case NULL, STRING, ARRAY, MAP, NUMERIC, ANY, ERROR -> new NoTextParser(kind);
        };
    }

    /**
     * Hands each text to a file's {@link Survey}. What it cannot read may yet be read once the file is settled, so it
     * gives a value that nobody will use rather than fail, which in a section would end the survey.
     */
    private record Collecting(ValueParser parser, Consumer<StringValue> collector, Kind kind) implements ValueParser {
        @Override
        public Value parse(byte[] bytes, int start, int end) {
            collector.accept(StringValue.slice(bytes, start, end));
            Value value = parser.parse(bytes, start, end);
            if (value != null) {
                return value;
            }
            return kind.isNumber() ? new IntValue(0) : new DateValue(0);
        }

        @Override
        public String explain(StringValue text) {
            return parser.explain(text);
        }

        @Override
        public @Nullable Value fit(Value value) {
            return parser.fit(value);
        }
    }

    /** Reads the words for yes and no, in any case. */
    private static final class BoolParser implements ValueParser {
        private static final String[] YES = {"true", "t", "yes", "y", "on", "1"};
        private static final String[] NO = {"false", "f", "no", "n", "off", "0"};

        @Override
        public @Nullable Value parse(byte[] bytes, int start, int end) {
            for (int i = 0; i < YES.length; i++) {
                if (spells(bytes, start, end, YES[i])) {
                    return BoolValue.TRUE;
                }
                if (spells(bytes, start, end, NO[i])) {
                    return BoolValue.FALSE;
                }
            }
            return null;
        }

        @Override
        public String explain(StringValue text) {
            return "is not a bool, which is one of " + String.join(", ", YES) + " or one of " + String.join(", ", NO);
        }

        private static boolean spells(byte[] bytes, int start, int end, String word) {
            if (end - start != word.length()) {
                return false;
            }
            for (int i = 0; i < word.length(); i++) {
                if (Character.toLowerCase(bytes[start + i] & 0xFF) != word.charAt(i)) {
                    return false;
                }
            }
            return true;
        }
    }

    /** For the types that no text spells. */
    private record NoTextParser(Kind kind) implements ValueParser {
        @Override
        public @Nullable Value parse(byte[] bytes, int start, int end) {
            return null;
        }

        @Override
        public String explain(StringValue text) {
            String advice = kind == Kind.ARRAY ? "; to cut text into elements, use `multiple` and `split_values`" : "";
            return "is not " + TypeNames.of(kind) + advice;
        }
    }
}
