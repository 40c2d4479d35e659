package dev.clinker.format.schema;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.schema.Feature.Use;
import dev.clinker.record.DatePattern;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a source says about its columns and fields: all that a format needs, beside its own options, to plan reading.
 *
 * @param dateFormats the pipeline's
 */
public record SourceDeclaration(
        DeclaredSchema schema,
        @Nullable DeclaredSchema formatSchema,
        OnUnmapped onUnmapped,
        boolean onUnmappedWritten,
        Items<SplitValues> splitValues,
        List<SplitToRows> splitToRows,
        List<DatePattern> dateFormats,
        FileSpellings file,
        List<Use> uses) {

    public static final Keys KEYS = new Keys("a source's columns");
    private static final Key<SchemaReference> SCHEMA = KEYS.required("schema", SchemaReference.SHAPE,
            "The columns, or the path of an uploaded YAML file that lists them.");
    private static final OptionalKey<SchemaReference> FORMAT_SCHEMA = KEYS.optional("format_schema",
            SchemaReference.SHAPE, "Fixed-width: the older place for the layout, beside a `schema` with no positions.");
    private static final Key<OnUnmapped> ON_UNMAPPED = KEYS.withDefault("on_unmapped", OnUnmapped.shape(),
            OnUnmapped.AUTO_WIDEN, "What becomes of a field that the schema does not name.");
    private static final Key<Items<SplitValues>> SPLIT_VALUES = KEYS.withDefault("split_values", SplitValues.LIST,
            Items.none(), "The fields whose text is cut into the elements of a `multiple` column.");
    private static final Key<Items<SplitToRows>> SPLIT_TO_ROWS = KEYS.withDefault("split_to_rows", SplitToRows.LIST,
            Items.none(), "The repeated fields that give a record for each occurrence.");

    /** Reads the {@link #KEYS}, whatever mistakes they hold. */
    public static SourceDeclaration read(Fields fields, List<DatePattern> dateFormats, SchemaFiles files,
            Diagnostics diagnostics) {
        DeclaredSchema schema = SchemaReference.at(SCHEMA, fields).orElseThrow().resolve(files, diagnostics);
        DeclaredSchema formatSchema = SchemaReference.at(FORMAT_SCHEMA, fields)
                .map(reference -> reference.resolve(files, diagnostics))
                .orElse(null);
        Items<SplitValues> splitValues = FieldLists.at(SPLIT_VALUES, fields);
        List<SplitToRows> splitToRows = fields.get(SPLIT_TO_ROWS).values();
        SplitValues.check(splitValues.values(), schema, diagnostics);
        SplitToRows.checkTogether(splitToRows, diagnostics);
        SplitToRows.check(splitToRows, schema, diagnostics);

        List<Use> uses = new ArrayList<>(schema.uses());
        uses.addAll(new UsedFeatures(fields, "")
                .noteAround(Feature.FORMAT_SCHEMA, FORMAT_SCHEMA,
                        formatSchema == null ? List.of() : formatSchema.uses())
                .noteAround(Feature.SPLIT_VALUES, SPLIT_VALUES,
                        splitValues.values().stream().flatMap(entry -> entry.uses().stream()).toList())
                .note(Feature.SPLIT_TO_ROWS, SPLIT_TO_ROWS)
                .list());
        return new SourceDeclaration(schema, formatSchema, fields.get(ON_UNMAPPED), fields.has(ON_UNMAPPED),
                splitValues, splitToRows, List.copyOf(dateFormats), FileSpellings.NONE, List.copyOf(uses));
    }

    /** For planning the reading of one file. */
    public SourceDeclaration forFile(FileSpellings spellings) {
        return new SourceDeclaration(schema, formatSchema, onUnmapped, onUnmappedWritten, splitValues, splitToRows,
                dateFormats, spellings, uses);
    }

    /** Refuses each feature that is used and not {@code supported}, and says whether there was none. */
    public boolean allowOnly(Set<Feature> supported, String format, Diagnostics diagnostics) {
        return Use.allow(uses, supported, "a source of type `" + format + "`", diagnostics);
    }
}
