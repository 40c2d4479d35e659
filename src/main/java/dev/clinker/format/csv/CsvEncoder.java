package dev.clinker.format.csv;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Vector;
import dev.clinker.format.Formulas;
import dev.clinker.format.ParallelWritePlan.Encoder;
import dev.clinker.format.Warnings;
import dev.clinker.format.convert.CellText;
import dev.clinker.format.convert.Failures;
import dev.clinker.format.schema.JoinValues.OnConflict;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.record.Words;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Spells rows as UTF-8, quoting only the cells that would otherwise be read back differently. */
final class CsvEncoder implements Encoder {
    private final CellText[] columns;
    /** For each column, whether it is a {@code nullable(string)}, in which an empty cell is a null. */
    private final boolean[] quotesEmpty;
    private final byte[] delimiter;
    private final int quote;
    /** The delimiter's first byte, and that and the quote eight times each. */
    private final byte separator;
    private final long separators;
    private final long quotes;
    /** Whether the delimiter is one byte and there is a quote, so that one search finds what needs quotes. */
    private final boolean isPlain;
    private final boolean marksFormulas;
    private final boolean decimalComma;
    private final boolean crlf;
    /** Whether ints and dates can skip the search for what needs quotes. */
    private final boolean digitsAreSafe;
    private final CsvBounds bounds;
    private final Warnings warnings;
    private final ByteBuilder spelled = new ByteBuilder();
    private boolean hasMarked;
    private @Nullable Batch atHand;
    private Vector[] vectors = {};

    /** @param warnings is told to expect marked formulas before one is written */
    CsvEncoder(CsvOutput options, Schema schema, CellText[] columns, Warnings warnings) {
        Dialect dialect = options.dialect();
        this.columns = columns;
        this.quotesEmpty = new boolean[columns.length];
        for (int i = 0; i < columns.length; i++) {
            quotesEmpty[i] = schema.column(i).type().equals(Type.STRING.orNull());
        }
        this.delimiter = dialect.delimiterBytes();
        this.quote = dialect.quote();
        this.separator = delimiter[0];
        this.separators = Words.EACH_BYTE * separator;
        this.quotes = Words.EACH_BYTE * quote;
        this.isPlain = delimiter.length == 1 && quote != Dialect.NONE;
        this.marksFormulas = dialect.formulas() == Formulas.ESCAPE;
        this.decimalComma = options.decimalComma();
        this.crlf = options.lineSeparator() == CsvOutput.LineSeparator.CRLF;
        this.digitsAreSafe = IntStream.of(delimiter[0], quote).allMatch(mark -> "0123456789.-".indexOf(mark) < 0);
        this.bounds = new CsvBounds(dialect);
        this.warnings = warnings;
    }

    @Override
    public void encode(Row row, ByteBuilder out) {
        Value[] values = row.values();
        int start = out.length();
        for (int i = 0; i < columns.length; i++) {
            if (i > 0) {
                appendDelimiter(out);
            }
            appendCell(out, values[i], i);
        }
        if (bounds.holdsNothing(out.array(), start, out.length()) && quote != Dialect.NONE) {
            out.setLength(start);
            appendBlankRow(out, values);
        }
        if (crlf) {
            out.append('\r');
        }
        out.append('\n');
    }

    /** Tuned: the everyday cells are spelled straight from the vectors. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public void encode(Batch batch, int row, ByteBuilder out) {
        if (!isPlain || !digitsAreSafe || decimalComma) {
            encode(batch.row(row), out);
            return;
        }
        if (batch != atHand) {
            atHand = batch;
            vectors = batch.columns();
        }
        int start = out.length();
        for (int i = 0; i < vectors.length; i++) {
            Vector vector = vectors[i];
            int tag = vector.tags()[row];
            long flat = vector.longs()[row];
            Kind kind = tag < 0 ? Kind.ANY : vector.kind();
            if (kind == Kind.STRING) {
                if (appendBare(out, vector.text(), Vector.start(flat), Vector.end(flat), i)) {
                    continue;
                }
                appendCell(out, vector.get(row), i);
            } else if (kind == Kind.INT) {
                ValueText.appendInt(out, flat);
            } else if (kind == Kind.DECIMAL) {
                ValueText.appendDecimal(out, flat, tag);
            } else if (kind == Kind.DATE) {
                ValueText.appendDate(out, (int) flat);
            } else if (tag != Vector.NULL) {
                appendCell(out, vector.get(row), i);
            }
            out.append(separator);
        }
        out.setLength(Math.max(start, out.length() - 1));
        if (bounds.holdsNothing(out.array(), start, out.length())) {
            out.setLength(start);
            encode(batch.row(row), out);
            return;
        }
        if (crlf) {
            out.append('\r');
        }
        out.append('\n');
    }

    /**
     * Copies text two words at a time while it looks at it, and appends the delimiter; false, with nothing appended,
     * if it needs more care.
     */
    private boolean appendBare(ByteBuilder out, byte[] text, int start, int end, int column) {
        if (end > text.length - Words.COPY_SLACK
                || (start == end ? quotesEmpty[column] : Formulas.needsMark(text, start, end))) {
            return false;
        }
        byte[] target = out.reserve(end - start + Words.COPY_SLACK + 1);
        int shift = out.length() - start;
        long special = 0;
        int at = start;
        do {
            int length = Math.min(end - at, Words.COPY_SLACK);
            long first = Words.get(text, at);
            long second = Words.get(text, at + Long.BYTES);
            Words.put(target, at + shift, first);
            Words.put(target, at + shift + Long.BYTES, second);
            special |= (CellEnds.marks(first, separators, quotes) & Words.firstBytes(length))
                    | (CellEnds.marks(second, separators, quotes) & Words.secondBytes(length));
            at += Words.COPY_SLACK;
        } while (at < end);
        if (special != 0) {
            return false;
        }
        target[end + shift] = separator;
        out.setLength(end + shift + 1);
        return true;
    }

    /** A source skips a row of bare delimiters, so one cell is quoted: if it can be, one that reads back the same. */
    private void appendBlankRow(ByteBuilder out, Value[] values) {
        int quoted = IntStream.range(0, columns.length)
                .filter(i -> !quotesEmpty[i] || !(values[i] instanceof NullValue))
                .findFirst()
                .orElse(0);
        for (int i = 0; i < columns.length; i++) {
            if (i > 0) {
                appendDelimiter(out);
            }
            StringValue text = spell(values[i], i);
            if (i == quoted) {
                appendQuoted(out, text);
            } else {
                out.append(text);
            }
        }
    }

    private void appendDelimiter(ByteBuilder out) {
        if (delimiter.length == 1) {
            out.append(delimiter[0]);
        } else {
            out.append(delimiter);
        }
    }

    /** Tuned: the everyday types are tested for one by one, which is faster than a switch over types. */
    private void appendCell(ByteBuilder out, Value value, int column) {
        if (value instanceof StringValue text) {
            appendText(out, text, column);
        } else if (digitsAreSafe && value instanceof IntValue number) {
            ValueText.appendInt(out, number.value());
        } else if (digitsAreSafe && !decimalComma && value instanceof DecimalValue number) {
            ValueText.appendDecimal(out, number);
        } else if (digitsAreSafe && value instanceof DateValue date) {
            ValueText.appendDate(out, date);
        } else if (!(value instanceof NullValue)) {
            appendText(out, spell(value, column), column);
            spelled.clear();
        }
    }

    /** The text is valid until the next call. */
    private StringValue spell(Value value, int column) {
        spelled.setLength(0);
        boolean asJson = value instanceof ArrayValue && columns[column].join().onConflict() == OnConflict.ENCODE_JSON;
        columns[column].append(spelled, decimalComma && !asJson ? withCommas(value) : value);
        return StringValue.slice(spelled.array(), 0, spelled.length());
    }

    private static Value withCommas(Value value) {
        if (value instanceof ArrayValue(List<Value> items)) {
            return new ArrayValue(items.stream().map(CsvEncoder::withCommas).toList());
        }
        return value.kind().isNumber() ? StringValue.of(ValueText.of(value).replace('.', ',')) : value;
    }

    private void appendText(ByteBuilder out, StringValue text, int column) {
        byte[] bytes = text.bytes();
        int start = text.start();
        int end = text.end();
        if (!isPlain || start == end || Formulas.needsMark(bytes, start, end)) {
            appendAnyText(out, text, column);
        } else if (ByteSearch.lineEndOr(bytes, start, end, delimiter[0], (byte) quote) < end) {
            appendQuoted(out, text);
        } else {
            out.append(bytes, start, end);
        }
    }

    private void appendAnyText(ByteBuilder out, StringValue text, int column) {
        boolean marked = marksFormulas && Formulas.needsMark(text.bytes(), text.start(), text.end());
        if (marked && !hasMarked) {
            hasMarked = true;
            warnings.expect(CsvWritePlan.FORMULAS);
        }
        StringValue cell = marked ? new ByteBuilder().append(Formulas.MARK).append(text).toStringValue() : text;
        if (quote != Dialect.NONE && (cell.isEmpty() ? quotesEmpty[column] : needsQuotes(cell))) {
            appendQuoted(out, cell);
        } else if (needsQuotes(cell)) {
            StringValue kept = StringValue.of(text.toString());
            throw Failures.unwritable(columns[column].column(), kept, ValueText.quote(kept) + " holds the delimiter "
                    + "or a line end, and `quote_char` is empty; replace them, or choose another `delimiter`");
        } else {
            out.append(cell);
        }
    }

    /** With a long delimiter, the end of a cell and the start of the delimiter after it may look like one too. */
    private boolean needsQuotes(StringValue text) {
        byte[] bytes = text.bytes();
        for (int at = text.start(); at < text.end(); at++) {
            if (bytes[at] == quote || ByteSearch.isLineEnd(bytes[at]) || looksLikeDelimiter(bytes, at, text.end())) {
                return true;
            }
        }
        return false;
    }

    private boolean looksLikeDelimiter(byte[] bytes, int at, int end) {
        for (int i = 0; i < delimiter.length; i++) {
            if (delimiter[i] != (at + i < end ? bytes[at + i] : delimiter[at + i - end])) {
                return false;
            }
        }
        return true;
    }

    private void appendQuoted(ByteBuilder out, StringValue text) {
        byte[] bytes = text.bytes();
        out.append(quote);
        int copied = text.start();
        for (int at = text.start(); at < text.end(); at++) {
            if (bytes[at] == quote) {
                out.append(bytes, copied, at + 1);
                copied = at;
            }
        }
        out.append(bytes, copied, text.end()).append(quote);
    }
}
