package dev.clinker.format.parquet;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.nested.Dialect;
import dev.clinker.format.nested.TreePlan;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Shape;
import java.util.Set;

/** The options of a Parquet source, of which there are none. */
public record ParquetInput() {
    public static final Set<Feature> FEATURES = Set.of(Feature.READING_RULES, Feature.OPTIONAL, Feature.TRIM,
            Feature.MULTIPLE, Feature.SPLIT_VALUES, Feature.SPLIT_TO_ROWS);

    public static final Shape<ParquetInput> SHAPE = new Keys("Parquet source options")
            .readAs(fields -> new ParquetInput());

    public ReadPlan plan(SourceDeclaration source, Diagnostics diagnostics) {
        SourceColumns columns = SourceColumns.compile(source, Spellings.STANDARD, diagnostics);
        return new ParquetReadPlan(new TreePlan(columns, source.splitToRows(), Dialect.OBJECTS));
    }
}
