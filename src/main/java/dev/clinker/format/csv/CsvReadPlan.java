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
    public boolean maySplit() {
        return true;
    }

    @Override
    public FormatReader open(ReadContext context) throws IOException {
        CsvFile file = new CsvFile(options, context);
        CsvLayout layout;
        try (TextInput text = file.openTop()) {
            Preamble top = new Preamble(text, options);
            layout = positions == null
                    ? Layouts.fromHeader(file, top, columns)
                    : Layouts.fromFirstRows(file, top, positions);
        }
        return new CsvReader(file.openAt(layout.firstLine(), layout.dialect()), layout, context);
    }
}
