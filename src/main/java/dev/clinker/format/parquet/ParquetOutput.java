package dev.clinker.format.parquet;

import dev.clinker.format.FormatWriter;
import dev.clinker.format.WriteContext;
import dev.clinker.format.WritePlan;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.OutputDeclaration;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Shape;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The options of a Parquet output, of which there are none. */
public record ParquetOutput() {
    public static final Set<Feature> FEATURES = Set.of(Feature.MULTIPLE);

    public static final Shape<ParquetOutput> SHAPE = new Keys("Parquet output options")
            .readAs(fields -> new ParquetOutput());

    public WritePlan plan(OutputDeclaration output) {
        return new ParquetWritePlan(output.columns().stream()
                .collect(Collectors.toUnmodifiableMap(DeclaredColumn::name, column -> column)));
    }

    /** @param declared the columns of the output's {@code schema}, by name */
    private record ParquetWritePlan(Map<String, DeclaredColumn> declared) implements WritePlan {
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
}
