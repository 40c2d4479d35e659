package dev.clinker.format.csv;

import dev.clinker.format.ParallelWritePlan.Encoder;
import dev.clinker.format.convert.CellText;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.Spaces;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;

/** Spells rows as UTF-8, quoting only the cells that would otherwise be read back differently. */
final class CsvEncoder implements Encoder {
    static final byte QUOTE = '"';

    private final CellText[] columns;
    private final byte delimiter;
    private final boolean crlf;
    /** Whether numbers and dates can skip the search for what needs quotes. */
    private final boolean digitsAreSafe;
    private final ByteBuilder spelled = new ByteBuilder();

    CsvEncoder(CsvOutput options, CellText[] columns) {
        this.columns = columns;
        this.delimiter = (byte) options.delimiter();
        this.crlf = options.lineSeparator() == CsvOutput.LineSeparator.CRLF;
        this.digitsAreSafe = "0123456789.-".indexOf(options.delimiter()) < 0;
    }

    @Override
    public void encode(Row row, ByteBuilder out) {
        Value[] values = row.values();
        for (int i = 0; i < columns.length; i++) {
            if (i > 0) {
                out.append(delimiter);
            }
            appendCell(out, values[i], columns[i]);
        }
        if (crlf) {
            out.append('\r');
        }
        out.append('\n');
    }

    /** Tuned: the everyday types are tested for one by one, which is faster than a switch over types. */
    private void appendCell(ByteBuilder out, Value value, CellText column) {
        if (value instanceof StringValue text) {
            appendText(out, text.bytes(), text.start(), text.end());
        } else if (digitsAreSafe && value instanceof IntValue number) {
            ValueText.appendInt(out, number.value());
        } else if (digitsAreSafe && value instanceof DecimalValue number) {
            ValueText.appendDecimal(out, number);
        } else if (digitsAreSafe && value instanceof DateValue date) {
            ValueText.appendDate(out, date);
        } else if (!(value instanceof NullValue) || columns.length == 1) {
            spelled.setLength(0);
            column.append(spelled, value);
            appendText(out, spelled.array(), 0, spelled.length());
            spelled.clear();
        }
    }

    private void appendText(ByteBuilder out, byte[] bytes, int start, int end) {
        boolean special = ByteSearch.lineEndOr(bytes, start, end, delimiter, QUOTE) < end;
        if (special || (columns.length == 1 && Spaces.isBlank(bytes, start, end))) {
            appendQuoted(out, bytes, start, end);
        } else {
            out.append(bytes, start, end);
        }
    }

    private static void appendQuoted(ByteBuilder out, byte[] bytes, int start, int end) {
        out.append(QUOTE);
        int copied = start;
        for (int at = start; at < end; at++) {
            if (bytes[at] == QUOTE) {
                out.append(bytes, copied, at + 1);
                copied = at;
            }
        }
        out.append(bytes, copied, end).append(QUOTE);
    }
}
