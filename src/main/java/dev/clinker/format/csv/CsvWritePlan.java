package dev.clinker.format.csv;

import dev.clinker.format.BadFile;
import dev.clinker.format.Formulas;
import dev.clinker.format.ParallelWritePlan.Encoder;
import dev.clinker.format.Warnings;
import dev.clinker.format.WriteContext;
import dev.clinker.format.convert.CellText;
import dev.clinker.format.frame.FrameOptions;
import dev.clinker.format.frame.FrameablePlan;
import dev.clinker.format.schema.JoinValues.InCell;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.Framing;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;

/** @param joins by written name, for the columns that {@code join_values} lists */
record CsvWritePlan(CsvOutput options, Map<String, InCell> joins) implements FrameablePlan {
    /** The cause of the warning about marked formulas. */
    static final String FORMULAS = "formulas";
    @Override
    public String extension() {
        return "csv";
    }

    @Override
    public String mediaType() {
        return options.text().mediaType("text/csv");
    }

    @Override
    public boolean needsFixedColumns() {
        return true;
    }

    @Override
    public Encoder encoder(Schema columns, Warnings warnings) {
        return options.text().checking(utf8Encoder(columns, warnings), columns);
    }

    @Override
    public Writer open(WriteContext context) throws IOException {
        Schema columns = context.columns();
        Warnings warnings = context.resources().warnings();
        ByteBuilder header = new ByteBuilder();
        if (context.header()) {
            Value[] names = columns.columns().stream().map(column -> StringValue.of(column.name()))
                    .toArray(Value[]::new);
            try {
                utf8Encoder(columns, warnings).encode(Row.of(names), header);
            } catch (RecordFailure unquotable) {
                throw new BadFile("the header cannot be written: " + unquotable.message());
            }
        }
        Encoder encoder = encoder(columns, warnings);
        Writer file = options.text().open(context, encoder, Framing.around(header.toString(), ""));
        CountingWriter writer = new CountingWriter(this, file, encoder, warnings);
        writer.countMarks(header.array(), 0, header.length());
        return writer;
    }

    @Override
    public FrameOptions frameOptions() {
        return options.frames();
    }

    @Override
    public Encoder sectionEncoder(End end, Schema fields, Warnings warnings) {
        return new CsvWritePlan(options, Map.of()).encoder(fields, warnings);
    }

    private Encoder utf8Encoder(Schema columns, Warnings warnings) {
        CellText[] cells = columns.columns().stream()
                .map(column -> new CellText(column.name(), joins.getOrDefault(column.name(), InCell.DEFAULT)))
                .toArray(CellText[]::new);
        return new CsvEncoder(options, columns, cells, warnings);
    }

    /** Counts the marked formulas in what reaches the file, since an encoder's work may be thrown away. */
    private static final class CountingWriter implements Writer {
        private final Dialect keepingMarks;
        private final boolean marksFormulas;
        private final Writer file;
        private final Encoder encoder;
        private final Warnings warnings;
        private final ByteBuilder oneRow = new ByteBuilder();
        private long marks;

        CountingWriter(CsvWritePlan plan, Writer file, Encoder encoder, Warnings warnings) {
            Dialect dialect = plan.options().dialect();
            this.keepingMarks = new Dialect(dialect.delimiter(), dialect.quote(), Dialect.NONE, Formulas.KEEP, false,
                    false);
            this.marksFormulas = dialect.formulas() == Formulas.ESCAPE;
            this.file = file;
            this.encoder = encoder;
            this.warnings = warnings;
        }

        @Override
        public void write(Row row) throws IOException {
            oneRow.setLength(0);
            encoder.encode(row, oneRow);
            writeEncoded(oneRow.array(), 0, oneRow.length());
            oneRow.clear();
        }

        @Override
        public void writeEncoded(byte[] bytes, int start, int end) throws IOException {
            countMarks(bytes, start, end);
            file.writeEncoded(bytes, start, end);
        }

        @Override
        public void finish() throws IOException {
            file.finish();
            if (marks > 0) {
                warnings.count(FORMULAS, marks,
                        count -> Formulas.describeMarks(count) + "; `formulas: keep` leaves such text as it is");
            }
        }

        void countMarks(byte[] bytes, int start, int end) {
            if (!marksFormulas || !warnings.isExpected(FORMULAS)) {
                return;
            }
            CsvScanner cells = new CsvScanner(keepingMarks, bytes);
            int at = start;
            while (at < end) {
                at = ByteSearch.afterLineEnd(bytes, cells.scan(at, end), end);
                for (int cell = 0; cell < cells.count(); cell++) {
                    marks += !cells.isOrdinary(cell) && isMarked(cells.asRead(cell)) ? 1 : 0;
                }
            }
        }

        private static boolean isMarked(StringValue text) {
            return Formulas.isMarked(text.bytes(), text.start(), text.end());
        }
    }
}
