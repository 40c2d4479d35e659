package dev.clinker.format.schema;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.schema.Feature.Use;
import dev.clinker.format.text.Characters;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How one field's text is cut into the elements of a {@code multiple} column.
 *
 * @param field as the file names it
 */
public record SplitValues(Spanned<String> field, String delimiter, @Nullable String escape, boolean json,
        List<Use> uses) {

    private static final String SEMICOLON = ";";
    private static final Keys KEYS = new Keys("an entry of `split_values`");
    private static final Key<String> FIELD = KEYS.required("field", Shapes.TEXT, "The field, as the file names it.");
    private static final Key<String> DELIMITER = KEYS.withDefault("delimiter", Characters.atLeastOne("delimiter"),
            SEMICOLON, "The text between two values.");
    private static final OptionalKey<String> ESCAPE = KEYS.optional("escape", Characters.one("escape"),
            "CSV: the character that makes the next one literal.");
    private static final Key<Boolean> JSON = KEYS.withDefault("json", Shapes.BOOL, false,
            "CSV: whether the cell is a JSON array.");

    static final Shape<Items<SplitValues>> LIST = FieldLists.of("split_values", KEYS.readAs(SplitValues::read),
            field -> new SplitValues(field, SEMICOLON, null, false, List.of()), SplitValues::field);

    private static SplitValues read(Fields fields) {
        String delimiter = fields.get(DELIMITER);
        String escape = fields.get(ESCAPE).orElse(null);
        if (fields.get(JSON) && (escape != null || fields.has(DELIMITER))) {
            String other = escape != null ? "escape" : "delimiter";
            fields.diagnostics().error(Code.CONFLICT, fields.keySpan(JSON), "`json: true` cannot go with `" + other
                    + "`").help("a JSON array has its own commas and escapes");
        } else if (escape != null && (escape.equals(delimiter) || !Characters.isOne(delimiter))) {
            fields.diagnostics().error(Code.CONFLICT, fields.keySpan(ESCAPE), "`escape` needs a `delimiter` that is "
                    + "one other character, but that is `" + delimiter + "`");
        }
        List<Use> uses = new UsedFeatures(fields, " in `split_values`").note(Feature.SPLIT_ESCAPES, ESCAPE, JSON)
                .list();
        return new SplitValues(fields.spanned(FIELD), delimiter, escape, fields.get(JSON), uses);
    }

    /** Refuses the entries that no {@code multiple} column reads. */
    static void check(List<SplitValues> entries, DeclaredSchema schema, Diagnostics diagnostics) {
        Map<String, Boolean> multiple = schema.columns().stream()
                .collect(Collectors.toMap(DeclaredColumn::field, DeclaredColumn::mayBeMultiple, Boolean::logicalOr));
        for (SplitValues entry : entries) {
            String field = entry.field.value();
            if (!multiple.containsKey(field) && schema.complete()) {
                diagnostics.error(Code.UNKNOWN_COLUMN, entry.field.span(), "`split_values` names `" + field
                        + "`, which no column reads")
                        .help("name the field as the file does: by its `source_name`, if it has one")
                        .suggest(field, schema.columns().stream().map(DeclaredColumn::field).toList());
            } else if (!multiple.getOrDefault(field, true)) {
                diagnostics.error(Code.CONFLICT, entry.field.span(), "`split_values` names `" + field
                        + "`, whose column is not `multiple`").help("give the column `multiple: true`");
            }
        }
    }
}
