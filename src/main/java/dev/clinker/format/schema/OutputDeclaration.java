package dev.clinker.format.schema;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.schema.Feature.Use;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What an output says about its values: all that a format needs, beside its own options and the {@link OutputFacts},
 * to plan writing. A writer gets values to which the schema's {@code format} and {@code scale} are already applied.
 *
 * @param span of the output's {@code config}, for a mistake that has no nearer place
 */
public record OutputDeclaration(@Nullable DeclaredSchema schema, boolean preserveNulls, List<JoinValues> joinValues,
        Span span, List<Use> uses) {

    public static final Keys KEYS = new Keys("an output's values");
    private static final OptionalKey<SchemaReference> SCHEMA = KEYS.optional("schema", SchemaReference.SHAPE,
            "The `format` of dates and the `scale` of decimals, by written name; in fixed-width, the layout.");
    private static final Key<Boolean> PRESERVE_NULLS = KEYS.withDefault("preserve_nulls", Shapes.BOOL, false,
            "JSON and XML: whether a null column is written rather than left out.");
    private static final Key<Items<JoinValues>> JOIN_VALUES = KEYS.withDefault("join_values", JoinValues.LIST,
            Items.none(), "How the arrays in these columns are written.");

    /** Reads the {@link #KEYS}, whatever mistakes they hold. */
    public static OutputDeclaration read(Fields fields, OutputFacts facts, SchemaFiles files, Diagnostics diagnostics) {
        DeclaredSchema schema = SchemaReference.at(SCHEMA, fields)
                .map(reference -> reference.resolve(files, diagnostics))
                .orElse(null);
        List<JoinValues> joinValues = fields.get(JOIN_VALUES).values();
        joinValues.forEach(entry -> checkWritten(entry.field(), facts, diagnostics));

        List<Use> uses = new ArrayList<>(schema == null ? List.of() : schema.uses());
        List<Use> inEntries = joinValues.stream().flatMap(entry -> entry.uses().stream()).toList();
        uses.addAll(new UsedFeatures(fields, "").noteAround(Feature.JOIN_VALUES, JOIN_VALUES, inEntries).list());
        return new OutputDeclaration(schema, fields.get(PRESERVE_NULLS), joinValues, fields.span(), List.copyOf(uses));
    }

    /** The columns of the {@code schema}; none if there is none. */
    public List<DeclaredColumn> columns() {
        return schema == null ? List.of() : schema.columns();
    }

    /** By written name, for the columns that {@code join_values} lists. */
    public Map<String, JoinValues.InCell> cellJoins() {
        return joinValues.stream()
                .collect(Collectors.toUnmodifiableMap(entry -> entry.field().value(), JoinValues::inCell));
    }

    /** Refuses each feature that is used and not {@code supported}, and says whether there was none. */
    public boolean allowOnly(Set<Feature> supported, String format, Diagnostics diagnostics) {
        List<Use> ofFormat = uses.stream().filter(use -> use.feature() != Feature.ROUNDING).toList();
        return Use.allow(ofFormat, supported, "an output of type `" + format + "`", diagnostics);
    }

    private static void checkWritten(Spanned<String> field, OutputFacts facts, Diagnostics diagnostics) {
        if (!facts.complete() || facts.columns().indexOf(field.value()) >= 0) {
            return;
        }
        String message = "`join_values` names `" + field.value() + "`, which is not a column that this output writes";
        Diagnostics.Report report = facts.carriedFields()
                ? diagnostics.warning(Code.NO_EFFECT, field.span(), message).help("it applies only to a carried field")
                : diagnostics.error(Code.UNKNOWN_COLUMN, field.span(), message);
        report.suggest(field.value(), facts.columns().names());
    }
}
