package dev.clinker.format.xlsx;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.clinker.format.convert.CellText;
import dev.clinker.format.convert.Failures;
import dev.clinker.format.convert.SerialDates;
import dev.clinker.format.schema.JoinValues.InCell;
import dev.clinker.format.text.Spaces;
import dev.clinker.format.xlsx.Workbook.DateSystem;
import dev.clinker.record.BoolValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.math.BigDecimal;
import java.util.stream.IntStream;

/** Spells rows as a worksheet holds them. A value that a number cell would change is written as text, but for a
 * long fraction, such as an average's, to which nobody has given a {@code scale}. */
final class SheetXml {
    private static final int LONGEST_TEXT = 32_767;
    private static final int LETTERS = 26;
    private static final long PAST_MOST_DIGITS = 1_000_000_000_000_000L;
    private static final int NANOS_PER_MILLI = 1_000_000;
    private static final byte[] TEXT_START = ascii("\" t=\"inlineStr\"><is><t xml:space=\"preserve\">");
    private static final byte[] TEXT_END = ascii("</t></is></c>");
    private static final byte[] BOOL_START = ascii("\" t=\"b\"><v>");
    private static final byte[] STYLE_START = ascii("\" s=\"");
    private static final byte[] VALUE_START = ascii("\"><v>");
    private static final byte[] VALUE_END = ascii("</v></c>");

    private final CellText[] texts;
    private final boolean[] scaled;
    private final byte[][] cellStarts;

    SheetXml(Schema columns, XlsxWritePlan plan) {
        texts = columns.names().stream()
                .map(name -> new CellText(name, plan.joins().getOrDefault(name, InCell.DEFAULT)))
                .toArray(CellText[]::new);
        scaled = new boolean[texts.length];
        for (int column = 0; column < texts.length; column++) {
            scaled[column] = plan.scaled().contains(texts[column].column());
        }
        cellStarts = IntStream.range(0, texts.length)
                .mapToObj(column -> ascii("<c r=\"" + columnName(column)))
                .toArray(byte[][]::new);
    }

    /** {@code A} for 0, and {@code AA} after {@code Z}. */
    static String columnName(int column) {
        return (column < LETTERS ? "" : columnName(column / LETTERS - 1)) + (char) ('A' + column % LETTERS);
    }

    /** @throws RecordFailure if a cell cannot hold one of the values */
    void appendRow(ByteBuilder out, Row row, int number) {
        ValueText.appendInt(out.append("<row r=\""), number);
        out.append('"').append('>');
        int start = out.length();
        for (int column = 0; column < texts.length; column++) {
            Value value = row.get(column);
            if (!(value instanceof NullValue)) {
                out.append(cellStarts[column]);
                ValueText.appendInt(out, number);
                appendContent(out, value, texts[column], scaled[column]);
            }
        }
        if (out.length() == start && texts.length > 0) {
            // A source skips a row with no cell.
            ValueText.appendInt(out.append(cellStarts[0]), number);
            appendText(out, StringValue.EMPTY, texts[0].column());
        }
        out.append("</row>");
    }

    /** @throws RecordFailure if a cell cannot hold one of the names */
    void appendHeader(ByteBuilder out) {
        out.append("<row r=\"1\">");
        for (int column = 0; column < texts.length; column++) {
            String name = texts[column].column();
            appendText(out.append(cellStarts[column]).append('1'), StringValue.of(name), name,
                    Boilerplate.HEADER_STYLE);
        }
        out.append("</row>");
    }

    private static void appendContent(ByteBuilder out, Value value, CellText text, boolean scaled) {
        switch (value) {
            case StringValue string -> appendText(out, string, text.column());
            case BoolValue bool -> out.append(BOOL_START).append(bool.value() ? '1' : '0').append(VALUE_END);
            case FloatValue number when number.digits() == null || Math.abs(number.value()) < PAST_MOST_DIGITS ->
                appendNumber(out, number, Boilerplate.GENERAL_STYLE);
            case IntValue number when isExact(number.value()) -> appendNumber(out, number, Boilerplate.decimalStyle(0));
            case DecimalValue number when number.isCompact() && isExact(number.coefficient()) ->
                appendNumber(out, number, Boilerplate.decimalStyle(number.scale()));
            case DecimalValue number when !scaled && losesOnlyFraction(number.toBigDecimal()) -> appendNumber(out,
                    new FloatValue(number.toBigDecimal().round(Cell.Numeric.ROUNDING).doubleValue()),
                    Boilerplate.GENERAL_STYLE);
            case DateValue date when hasSerial(DateTimeValue.atMidnight(date)) ->
                appendNumber(out, serial(DateTimeValue.atMidnight(date)), Boilerplate.DATE_STYLE);
            case DateTimeValue time when hasSerial(time) ->
                appendNumber(out, serial(time), Boilerplate.DATE_TIME_STYLE);
            case Value other -> {
                ByteBuilder spelled = new ByteBuilder();
                text.append(spelled, other);
                appendText(out, spelled.toStringValue(), text.column());
            }
        }
    }

    private static void appendText(ByteBuilder out, StringValue text, String column) {
        appendText(out, text, column, Spaces.isBlank(text) ? Boilerplate.QUOTED_STYLE : Boilerplate.GENERAL_STYLE);
    }

    private static void appendText(ByteBuilder out, StringValue text, String column, int style) {
        if (text.byteLength() > LONGEST_TEXT && text.toString().length() > LONGEST_TEXT) {
            throw Failures.unwritable(column, text, ValueText.quote(text) + " is longer than the " + LONGEST_TEXT
                    + " characters that a cell holds");
        }
        if (style != Boilerplate.GENERAL_STYLE) {
            ValueText.appendInt(out.append(STYLE_START), style);
        }
        out.append(TEXT_START);
        XlsxEscapes.append(out, text);
        out.append(TEXT_END);
    }

    private static void appendNumber(ByteBuilder out, Value number, int style) {
        out.append(STYLE_START);
        ValueText.appendInt(out, style);
        out.append(VALUE_START);
        ValueText.append(out, number);
        out.append(VALUE_END);
    }

    private static boolean isExact(long digits) {
        return digits > -PAST_MOST_DIGITS && digits < PAST_MOST_DIGITS;
    }

    private static boolean losesOnlyFraction(BigDecimal number) {
        return number.precision() - number.scale() <= Cell.Numeric.MOST_DIGITS;
    }

    private static boolean hasSerial(DateTimeValue time) {
        return time.nano() % NANOS_PER_MILLI == 0 && SerialDates.of(time) >= DateSystem.FIRST_PLAIN_SERIAL;
    }

    private static FloatValue serial(DateTimeValue time) {
        return new FloatValue(SerialDates.of(time));
    }

    private static byte[] ascii(String text) {
        return text.getBytes(US_ASCII);
    }
}
