package dev.clinker.format.schema;

import dev.clinker.diagnostic.Code;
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
import org.jspecify.annotations.Nullable;

/**
 * How an output writes one column's arrays.
 *
 * @param field the written name
 */
public record JoinValues(Spanned<String> field, InCell inCell, @Nullable Spanned<String> repeatAs,
        @Nullable Spanned<String> wrapIn, List<Use> uses) {

    private static final Keys KEYS = new Keys("an entry of `join_values`");
    private static final Key<String> FIELD = KEYS.required("field", Shapes.TEXT, "The column, by its written name.");
    private static final Key<String> DELIMITER = KEYS.withDefault("delimiter", Characters.one("delimiter"),
            InCell.DEFAULT.delimiter(), "CSV: the character between two values.");
    private static final Key<OnConflict> ON_CONFLICT = KEYS.withDefault("on_conflict", Shapes.oneOf(OnConflict.class),
            InCell.DEFAULT.onConflict(), "CSV: what to do about a value that holds the delimiter.");
    private static final Key<String> ESCAPE = KEYS.withDefault("escape", Characters.one("escape"),
            InCell.DEFAULT.escape(), "CSV: the character that `on_conflict: escape` writes.");
    private static final OptionalKey<String> REPEAT_AS = KEYS.optional("repeat_as", Shapes.TEXT,
            "XML: the element of each value. By default, the column's name.");
    private static final OptionalKey<String> WRAP_IN = KEYS.optional("wrap_in", Shapes.TEXT,
            "XML: an element around the values.");

    static final Shape<Items<JoinValues>> LIST = FieldLists.of("join_values", KEYS.readAs(JoinValues::read),
            field -> new JoinValues(field, InCell.DEFAULT, null, null, List.of()), JoinValues::field);

    /** The settings of a format that writes an array into one cell. */
    public record InCell(String delimiter, OnConflict onConflict, String escape) {
        /** Of a column that has no entry. */
        public static final InCell DEFAULT = new InCell(";", OnConflict.ERROR, "\\");
    }

    /** What is done so that a value which holds the delimiter is not read back as two. */
    public enum OnConflict {
        ERROR,
        ESCAPE,
        ENCODE_JSON
    }

    private static JoinValues read(Fields fields) {
        InCell inCell = new InCell(fields.get(DELIMITER), fields.get(ON_CONFLICT), fields.get(ESCAPE));
        boolean escapes = inCell.onConflict() == OnConflict.ESCAPE;
        if ((escapes || fields.has(ESCAPE)) && inCell.escape().equals(inCell.delimiter())) {
            fields.diagnostics().error(Code.CONFLICT, fields.keySpan(ESCAPE), "`escape` and `delimiter` are both `"
                    + inCell.escape() + "`");
        } else if (!escapes && fields.has(ESCAPE) && !fields.isBroken(ON_CONFLICT)) {
            fields.diagnostics().warning(Code.NO_EFFECT, fields.keySpan(ESCAPE), "`escape` is used only under "
                    + "`on_conflict: escape`");
        }
        UsedFeatures uses = new UsedFeatures(fields, " in `join_values`")
                .note(Feature.JOIN_IN_CELL, DELIMITER, ON_CONFLICT, ESCAPE)
                .note(Feature.JOIN_AS_ELEMENTS, REPEAT_AS, WRAP_IN);
        return new JoinValues(fields.spanned(FIELD), inCell, fields.find(REPEAT_AS).orElse(null),
                fields.find(WRAP_IN).orElse(null), uses.list());
    }
}
