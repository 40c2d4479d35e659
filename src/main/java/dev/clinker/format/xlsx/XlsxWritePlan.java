package dev.clinker.format.xlsx;

import dev.clinker.format.FormatWriter;
import dev.clinker.format.SharedFile;
import dev.clinker.format.WriteContext;
import dev.clinker.format.WritePlan;
import dev.clinker.format.schema.JoinValues.InCell;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * @param joins by written name, for the columns that {@code join_values} lists
 * @param scaled the written names of the columns to which the schema gives a scale
 */
record XlsxWritePlan(String sheet, Map<String, InCell> joins, Set<String> scaled) implements WritePlan {
    @Override
    public String extension() {
        return "xlsx";
    }

    @Override
    public String mediaType() {
        return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
    }

    @Override
    public boolean needsFixedColumns() {
        return true;
    }

    @Override
    public Optional<SharedFile> sharedFile() {
        return Optional.of(new SharedFile(sheet, XlsxWriter::join));
    }

    @Override
    public FormatWriter open(WriteContext context) throws IOException {
        return new XlsxWriter(this, context);
    }
}
