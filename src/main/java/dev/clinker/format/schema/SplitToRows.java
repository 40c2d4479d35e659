package dev.clinker.format.schema;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field each of whose occurrences gives a record.
 *
 * @param field as the file names it
 */
public record SplitToRows(Spanned<String> field, Mode mode, boolean keepEmpty,
        @Nullable Spanned<String> positionColumn) {

    /** Entries multiply, so no useful list is long; and they are checked against one another. */
    private static final int MOST_ENTRIES = 64;
    private static final Keys KEYS = new Keys("an entry of `split_to_rows`");
    private static final Key<String> FIELD = KEYS.required("field", Shapes.TEXT, "The field, as the file names it.");
    private static final Key<Mode> MODE = KEYS.withDefault("mode", Shapes.oneOf(Mode.class), Mode.EXTRACT,
            "Whether the occurrence's fields move to the top, or keep their dotted names.");
    private static final Key<Boolean> KEEP_EMPTY = KEYS.withDefault("keep_empty", Shapes.BOOL, true,
            "Whether a record with no occurrence is kept.");
    private static final OptionalKey<String> POSITION_COLUMN = KEYS.optional("position_column", Shapes.TEXT,
            "The field that gets the occurrence's number, from 1.");

    static final Shape<Items<SplitToRows>> LIST = FieldLists.of("split_to_rows", KEYS.readAs(SplitToRows::read),
            field -> new SplitToRows(field, Mode.EXTRACT, true, null), SplitToRows::field);

    /** Where an occurrence's fields go. */
    public enum Mode {
        /** To the top of the record. */
        EXTRACT,
        /** They keep their dotted names. */
        SPLIT
    }

    private static SplitToRows read(Fields fields) {
        return new SplitToRows(fields.spanned(FIELD), fields.get(MODE), fields.get(KEEP_EMPTY),
                fields.find(POSITION_COLUMN).orElse(null));
    }

    /** Checks the entries against one another. */
    static void checkTogether(List<SplitToRows> entries, Diagnostics diagnostics) {
        if (entries.size() > MOST_ENTRIES) {
            diagnostics.error(Code.TOO_LARGE, entries.get(MOST_ENTRIES).field.span(), "`split_to_rows` has more than "
                    + MOST_ENTRIES + " entries");
            return;
        }
        DuplicateNames.refuse(entries.stream().flatMap(entry -> Stream.ofNullable(entry.positionColumn)).toList(),
                name -> name, "the `position_column`", diagnostics);
        for (SplitToRows inner : entries) {
            for (SplitToRows outer : entries) {
                if (!inner.field.value().startsWith(outer.field.value() + ".")) {
                    continue;
                }
                String what = "`split_to_rows` of `" + inner.field.value() + "` inside `" + outer.field.value() + "`";
                if (outer.mode != Mode.SPLIT || entries.indexOf(outer) > entries.indexOf(inner)) {
                    diagnostics.error(Code.CONFLICT, inner.field.span(), what + " needs the outer entry to come "
                            + "first, with `mode: split`").related("the outer entry", outer.field.span());
                }
            }
        }
    }

    /** Refuses a field that is also read whole, as an array. */
    static void check(List<SplitToRows> entries, DeclaredSchema schema, Diagnostics diagnostics) {
        Set<String> multiple = schema.columns().stream()
                .filter(DeclaredColumn::multiple)
                .map(DeclaredColumn::field)
                .collect(Collectors.toSet());
        for (SplitToRows entry : entries) {
            if (multiple.contains(entry.field.value())) {
                diagnostics.error(Code.CONFLICT, entry.field.span(), "`" + entry.field.value()
                        + "` is in `split_to_rows`, and its column is `multiple`")
                        .help("the first gives a record for each value, the second one array of them; keep one");
            }
        }
    }
}
