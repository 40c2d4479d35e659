package dev.clinker.format.xlsx;

import dev.clinker.format.convert.CellText;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.convert.RawValue;
import dev.clinker.format.schema.DateFormat;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.table.Cells;
import dev.clinker.format.xlsx.SheetRows.SheetRow;
import dev.clinker.format.xlsx.Workbook.DateSystem;
import dev.clinker.record.BoolValue;
import dev.clinker.record.Category;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * The cells of one row, as values.
 *
 * @param merged the columns whose cells are copies of a merged one above
 */
record SheetCells(SheetRow row, BitSet merged, DateSystem dates, List<String> nullValues) implements Cells {

    /** A row that is no record. */
    SheetCells(SheetRow row, DateSystem dates) {
        this(row, new BitSet(0), dates, List.of());
    }

    /** The row as a header would name columns. */
    List<String> texts() {
        return IntStream.range(0, row.cells().size()).mapToObj(cell -> ValueText.of(asRead(cell))).toList();
    }

    @Override
    public int count() {
        return row.cells().size();
    }

    @Override
    public boolean isBlank(int cell) {
        return row.isBlank(cell);
    }

    @Override
    public Value convert(int cell, Converter converter) {
        DeclaredColumn column = converter.column();
        Kind kind = column.type().kind();
        if (merged.get(cell) && (kind == Kind.DECIMAL || kind == Kind.FLOAT)) {
            // An amount that spans rows would count once for each.
            return converter.value(StringValue.EMPTY);
        }
        return switch (row.cell(cell)) {
            case Cell.Text(StringValue text) -> converter.text(text.bytes(), text.start(), text.end());
            case Cell.Numeric number -> convert(number, converter);
            case Cell.Moment(DateTimeValue moment, NumberFormatKind look) ->
                converter.value(kind == Kind.DATE || kind == Kind.DATE_TIME ? moment : asText(moment, look));
            case Cell.Bool(BoolValue value) -> converter.value(value);
            case Cell.Fault fault when column.type().nullable() && meansNull(fault) -> converter.absent();
            case Cell other -> throw noValue(cell, "column `" + column.name() + "`: ")
                    .inField(column.name())
                    .at(column.span());
        };
    }

    @Override
    public Value carry(int cell) {
        return switch (row.cell(cell)) {
            case Cell.Fault fault when meansNull(fault) -> Value.NULL;
            case Cell.Fault fault -> throw noValue(cell, "");
            case Cell.Uncomputed formula -> throw noValue(cell, "");
            case Cell other -> asRead(cell);
        };
    }

    @Override
    public Value asRead(int cell) {
        return switch (row.cell(cell)) {
            case Cell.Text(StringValue text) -> text.isEmpty() ? Value.NULL : text;
            case Cell.Numeric number -> asShown(number).untyped();
            case Cell.Moment(DateTimeValue moment, NumberFormatKind look) -> asText(moment, look);
            case Cell.Bool(BoolValue value) -> value;
            case Cell.Fault(StringValue code) -> code;
            case Cell.Uncomputed formula -> Value.NULL;
        };
    }

    private Value convert(Cell.Numeric number, Converter converter) {
        DeclaredColumn column = converter.column();
        Kind kind = column.type().kind();
        boolean spellsDate = column.format() instanceof DateFormat.Strftime
                && number.style().look() == NumberFormatKind.NUMBER;
        if ((kind == Kind.DATE || kind == Kind.DATE_TIME) && !spellsDate) {
            return converter.value(moment(number, column));
        }
        if (kind == Kind.INT && number.stored() instanceof IntValue whole) {
            return converter.value(whole);
        }
        if (kind == Kind.FLOAT) {
            return converter.value(new FloatValue(number.value()));
        }
        if (kind == Kind.STRING && number.style().look() == NumberFormatKind.NUMBER) {
            return converter.convert(new RawValue.Digits(padded(number)));
        }
        boolean keepsText = kind == Kind.STRING || kind == Kind.ANY;
        return converter.convert(keepsText ? asShown(number) : new RawValue.Digits(number.digits()));
    }

    /** With the leading zeros that its style shows, as for a postcode. */
    private static StringValue padded(Cell.Numeric number) {
        StringValue digits = number.digits();
        if (number.style().leastDigits() <= 1) {
            return digits;
        }
        String size = StringUtils.stripStart(digits.toString(), "-");
        int zeros = number.style().leastDigits() - StringUtils.substringBefore(size, '.').length();
        return StringValue.of((number.value() < 0 ? "-" : "") + "0".repeat(Math.max(zeros, 0)) + size);
    }

    private DateTimeValue moment(Cell.Numeric number, DeclaredColumn column) {
        DateTimeValue moment = dates.moment(number.value());
        if (moment == null) {
            throw new RecordFailure("column `" + column.name() + "`: " + ValueText.quote(number.digits()) + " is no "
                    + "day in the workbook's calendar; if its digits spell a date, give the column a `format`")
                    .inField(column.name())
                    .withValue(number.digits())
                    .at(column.span());
        }
        return moment;
    }

    /** A number that looks like a date or a time is its text. */
    private RawValue asShown(Cell.Numeric number) {
        boolean timeOfDay = number.style().look() == NumberFormatKind.TIME && number.value() >= 0 && number.value() < 1;
        DateSystem system = timeOfDay ? DateSystem.FROM_1904 : dates;
        DateTimeValue moment = number.style().look() == NumberFormatKind.NUMBER ? null : system.moment(number.value());
        if (moment == null) {
            return new RawValue.Digits(number.digits());
        }
        StringValue text = asText(moment, number.style().look());
        return new RawValue.Plain(timeOfDay ? StringValue.of(StringUtils.substringAfter(text.toString(), 'T')) : text);
    }

    private static StringValue asText(DateTimeValue moment, NumberFormatKind look) {
        boolean isDate = look == NumberFormatKind.DATE && moment.equals(DateTimeValue.atMidnight(moment.date()));
        return CellText.of("", isDate ? moment.date() : moment);
    }

    private boolean meansNull(Cell.Fault fault) {
        return nullValues.contains(fault.code().toString());
    }

    private RecordFailure noValue(int cell, String prefix) {
        String subject = prefix + "cell " + SheetXml.columnName(cell) + row.number();
        if (row.cell(cell) instanceof Cell.Fault(StringValue code)) {
            return new RecordFailure(subject + " holds the error " + ValueText.quote(code) + "; to read it as null in "
                    + "a nullable column, list it in `null_values`").withValue(code);
        }
        return new RecordFailure(Category.MALFORMED_RECORD, subject + " holds a formula with no stored result; open "
                + "the workbook in a spreadsheet program and save it again");
    }
}
