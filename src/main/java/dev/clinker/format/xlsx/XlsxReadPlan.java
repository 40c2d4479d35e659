package dev.clinker.format.xlsx;

import dev.clinker.format.Carrying;
import dev.clinker.format.FormatReader;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.table.Positions;
import dev.clinker.record.FieldType;
import dev.clinker.record.Schema;
import java.io.IOException;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** @param positions null if the sheets have a header */
record XlsxReadPlan(XlsxInput options, SourceColumns columns, @Nullable Positions positions) implements ReadPlan {
    @Override
    public Schema schema() {
        return columns.schema();
    }

    @Override
    public Carrying carrying() {
        return columns.undeclared().carrying(options.readsSeveralSheets() ? Carrying.LATE : Carrying.FROM_HEADER);
    }

    @Override
    public Function<String, @Nullable FieldType> fieldTypes(ReadContext context) {
        return name -> null;
    }

    @Override
    public FormatReader open(ReadContext context) throws IOException {
        Archive archive = Archive.open(context);
        try {
            return new XlsxReader(this, archive, context);
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(archive);
            throw failure;
        }
    }
}
