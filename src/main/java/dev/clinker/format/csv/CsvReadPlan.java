package dev.clinker.format.csv;

import dev.clinker.format.Carrying;
import dev.clinker.format.FormatReader;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.table.Positions;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Schema;
import java.io.IOException;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** @param positions null if the files have a header */
record CsvReadPlan(CsvInput options, SourceColumns columns, @Nullable Positions positions) implements ReadPlan {
    @Override
    public Schema schema() {
        return columns.schema();
    }

    @Override
    public Carrying carrying() {
        return columns.undeclared().carrying(Carrying.FROM_HEADER);
    }

    @Override
    public FormatReader open(ReadContext context) throws IOException {
        CsvLayout layout = layout(context);
        TextInput text = TextInput.open(context, options.encoding());
        try {
            text.skipLines(layout.firstLine() - 1);
            return new CsvReader(text, layout, context);
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(text);
            throw failure;
        }
    }

    private CsvLayout layout(ReadContext context) throws IOException {
        try (TextInput text = TextInput.open(context, options.encoding())) {
            Preamble top = new Preamble(text, options);
            return positions == null ? Layouts.fromHeader(top, columns) : Layouts.fromFirstRow(top, positions);
        }
    }
}
