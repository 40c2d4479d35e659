package dev.clinker.format.csv;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.Carrying;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.document.Extract;
import dev.clinker.format.records.MultiRecordReader;
import dev.clinker.format.records.RecordTypes;
import dev.clinker.format.schema.DeclaredSchema.Discriminator;
import dev.clinker.format.schema.DeclaredSchema.RecordType;
import dev.clinker.format.schema.DeclaredSchema.Records;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Schema;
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
            dialect = new Preamble(top, options).candidates().getFirst();
            firstLine = top.line();
        }
        TextInput text = file.openAt(firstLine, dialect);
        try {
            MultiRecordReader.Syntax syntax = new MultiRecordReader.Syntax(new CsvBounds(dialect),
                    chunk -> new CsvTaggedLines(chunk, dialect, tagCell, widths),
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
}
