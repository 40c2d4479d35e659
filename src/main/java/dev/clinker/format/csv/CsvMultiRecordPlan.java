package dev.clinker.format.csv;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.Carrying;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.document.Extract;
import dev.clinker.format.records.MultiRecordReader;
import dev.clinker.format.records.RecordTypes;
import dev.clinker.format.records.TaggedLines;
import dev.clinker.format.schema.DeclaredSchema.Discriminator;
import dev.clinker.format.schema.DeclaredSchema.RecordType;
import dev.clinker.format.schema.DeclaredSchema.Records;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.format.text.Spaces;
import dev.clinker.format.text.TextChunk;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/**
 * A CSV source whose files hold several types of record.
 *
 * @param widths how many cells each type has
 */
record CsvMultiRecordPlan(CsvInput options, RecordTypes types, String tagName, int tagCell, int[] widths)
        implements
            ReadPlan {
    static ReadPlan of(CsvInput options, Records records, SourceDeclaration source, Envelope envelope,
            Diagnostics diagnostics) {
        Discriminator tag = records.discriminator();
        Spanned<String> field = tag.field();
        if (field == null || tag.start() != null || tag.width() != null) {
            diagnostics.error(Code.CONFLICT, tag.span(), "in CSV, the `discriminator` takes `field`, and neither "
                    + "`start` nor `width`").help("name the column that holds the tag, as in `{field: kind}`");
        }
        RecordTypes types = new RecordTypes(records,
                envelope.extractedBy(Extract.Method.RECORD_TYPE, "csv", diagnostics), source,
                options.spellings(), diagnostics);
        return new CsvMultiRecordPlan(options, types,
                field == null ? "" : field.value(),
                field == null ? 0 : tagCell(field, records, diagnostics),
                records.types().stream().mapToInt(type -> type.schema().columns().size()).toArray());
    }

    @Override
    public Schema schema() {
        return types.shapes().schema();
    }

    @Override
    public Carrying carrying() {
        return Carrying.NEVER;
    }

    @Override
    public Map<String, Schema> sections() {
        return types.sectionSchemas();
    }

    @Override
    public MultiRecordReader open(ReadContext context) throws IOException {
        CsvFile file = new CsvFile(options, context);
        Dialect dialect;
        long firstLine;
        try (TextInput top = file.openTop()) {
            dialect = new CsvFile.Preamble(top, options).candidates().getFirst();
            firstLine = top.line();
        }
        TextInput text = file.openAt(firstLine, dialect);
        try {
            MultiRecordReader.Syntax syntax = new MultiRecordReader.Syntax(new CsvBounds(dialect),
                    chunk -> new TaggedRows(chunk, dialect, tagCell, widths),
                    options.rows().hasHeader() ? tagName : null);
            return new MultiRecordReader(types, syntax, text, context, () -> open(context));
        } catch (RuntimeException failure) {
            IOUtils.closeQuietly(text);
            throw failure;
        }
    }

    private static int tagCell(Spanned<String> field, Records records, Diagnostics diagnostics) {
        int agreed = -1;
        for (RecordType type : records.types().stream().filter(each -> each.schema().complete()).toList()) {
            List<String> names = type.schema().toSchema().names();
            int cell = names.indexOf(field.value());
            String subject = "the `discriminator` column `" + field.value() + "`";
            if (cell < 0) {
                diagnostics.error(Code.UNKNOWN_COLUMN, type.id().span(), "the record type `" + type.id().value()
                        + "` lacks " + subject).suggest(field.value(), names);
            } else if (agreed >= 0 && cell != agreed) {
                diagnostics.error(Code.CONFLICT, type.schema().columns().get(cell).span(), subject + " is cell "
                        + (cell + 1) + " in `" + type.id().value() + "`, but cell " + (agreed + 1) + " in an earlier "
                        + "record type");
            } else {
                agreed = cell;
            }
        }
        return agreed;
    }

    /** The rows of one chunk of a file with several types of record. Cells that a row lacks are empty. */
    private static final class TaggedRows implements TaggedLines {
        private final CsvReader.Walk walk;
        private final CsvScanner cells;
        private final int tagCell;
        private final int[] widths;
        private int width;

        TaggedRows(TextChunk chunk, Dialect dialect, int tagCell, int[] widths) {
            this.walk = new CsvReader.Walk(chunk, new CsvBounds(dialect));
            this.cells = walk.cells();
            this.tagCell = tagCell;
            this.widths = widths;
        }

        @Override
        public boolean advance() {
            return walk.advance();
        }

        @Override
        public long line() {
            return walk.line();
        }

        @Override
        public StringValue tag() {
            return asRead(tagCell);
        }

        @Override
        public void select(int type) {
            width = widths[type];
        }

        @Override
        public void check() {
            RecordFailure stray = walk.cells().strayText();
            if (stray != null) {
                throw stray;
            }
            for (int cell = width; cell < cells.width(); cell++) {
                if (cell >= cells.count() || !Spaces.trim(cells.asRead(cell)).isEmpty()) {
                    throw new RecordFailure(Category.MALFORMED_RECORD, "cell " + (cell + 1) + " holds "
                            + ValueText.quote(asRead(cell)) + ", but its record type has only "
                            + CsvReader.cells(width))
                            .withValue(asRead(cell));
                }
            }
        }

        @Override
        public Value convert(int cell, Converter converter) {
            return cell < cells.count() ? cells.convert(cell, converter) : converter.value(StringValue.EMPTY);
        }

        @Override
        public StringValue asRead(int cell) {
            return cell < cells.count() ? cells.asRead(cell) : StringValue.EMPTY;
        }
    }
}
