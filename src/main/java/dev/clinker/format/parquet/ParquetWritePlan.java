package dev.clinker.format.parquet;

import dev.clinker.format.FormatWriter;
import dev.clinker.format.WriteContext;
import dev.clinker.format.WritePlan;
import dev.clinker.format.schema.DeclaredColumn;
import java.io.IOException;
import java.util.Map;

/** @param declared the columns of the output's {@code schema}, by name */
record ParquetWritePlan(Map<String, DeclaredColumn> declared) implements WritePlan {
    @Override
    public String extension() {
        return "parquet";
    }

    @Override
    public String mediaType() {
        return "application/vnd.apache.parquet";
    }

    @Override
    public boolean needsFixedColumns() {
        return true;
    }

    @Override
    public boolean storesTypes() {
        return true;
    }

    @Override
    public FormatWriter open(WriteContext context) throws IOException {
        return new ParquetWriter(context.columns().columns().stream()
                .map(column -> WrittenColumn.of(column, declared.get(column.name())))
                .toList(), context);
    }
}
