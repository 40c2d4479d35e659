package dev.clinker.format.edi;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Converts the items of one column, with short cuts for the two commonest: plain text, and nothing. */
final class ColumnReader {
    private static final Pattern OWN_ZONE = Pattern
            .compile("(?:Z|(?:\\+|(?<=\\d{6}|:\\d\\d|\\.\\d{1,9}| )-)\\d\\d(?::?\\d\\d)?)\\s*$");

    private final Converter converter;
    private final boolean keepsText;
    private final boolean keepsNull;
    private final boolean readsStamps;

    ColumnReader(Converter converter) {
        DeclaredColumn column = converter.column();
        this.converter = converter;
        this.keepsText = column.type().kind() == Kind.STRING && !column.multiple() && column.choices() == null
                && !Boolean.TRUE.equals(column.trim());
        this.keepsNull = !column.required() && column.fallback() == null;
        this.readsStamps = readsStamps(column);
    }

    /** Columns as these formats have them: nullable, whatever their declared type. */
    static SourceColumns compile(List<DeclaredColumn> columns, SourceDeclaration source, Spellings spellings,
            Diagnostics diagnostics) {
        List<DeclaredColumn> nullable = columns.stream().map(column -> column.withType(column.type().orNull()))
                .toList();
        return SourceColumns.compile(nullable, source, spellings, diagnostics);
    }

    static ColumnReader[] of(SourceColumns columns) {
        return columns.converters().stream().map(ColumnReader::new).toArray(ColumnReader[]::new);
    }

    static boolean readsStamps(DeclaredColumn column) {
        return column.type().kind() == Kind.DATE || column.type().kind() == Kind.DATE_TIME;
    }

    /** The part of an item that a date or a date_time is read from. */
    static Value stamp(Value item, Syntax syntax) {
        return item instanceof StringValue text ? syntax.stamp(text) : item;
    }

    /** From an item of a segment of this message. */
    Value read(Value item, Syntax syntax, Message message) {
        return read(readsStamps ? stamp(item, syntax) : item, message.zone());
    }

    /** @param zone see {@link Message#zone()} */
    Value read(Value item, int zone) {
        Value value = read(item);
        return zone == 0 || !readsStamps ? value : inZone(value, item, zone);
    }

    /** From null, text that is not empty, or an array of those: the column's values, or else the lines of its text. */
    Value read(Value item) {
        if (item instanceof StringValue text) {
            return keepsText ? text : converter.text(text.bytes(), text.start(), text.end());
        }
        if (item instanceof ArrayValue(List<Value> items) && !converter.column().multiple()) {
            return read(TextLines.join(items));
        }
        if (item instanceof ArrayValue array && (keepsNull || !array.items().stream().allMatch(Value.NULL::equals))) {
            return converter.value(array);
        }
        if (!keepsNull) {
            return converter.absent();
        }
        return converter.column().multiple() ? ArrayValue.EMPTY : Value.NULL;
    }

    /** Moves to UTC each date_time whose text names no zone. */
    private static Value inZone(Value converted, Value item, int zone) {
        if (converted instanceof ArrayValue(List<Value> times) && item instanceof ArrayValue(List<Value> texts)
                && times.size() == texts.size()) {
            return new ArrayValue(IntStream.range(0, times.size())
                    .mapToObj(index -> inZone(times.get(index), texts.get(index), zone))
                    .toList());
        }
        if (!(converted instanceof DateTimeValue time && item instanceof StringValue text)
                || OWN_ZONE.matcher(text.toString()).find()) {
            return converted;
        }
        long second = time.epochSecond() - zone;
        if (!DateTimeValue.inRange(second)) {
            throw new RecordFailure(ValueText.quote(text) + " is out of range in the message's zone")
                    .withValue(text.detached());
        }
        return new DateTimeValue(second, time.nano());
    }
}
