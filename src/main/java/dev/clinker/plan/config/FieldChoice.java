package dev.clinker.plan.config;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.MappingEntries;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;

/**
 * The keys with which an output chooses its fields.
 *
 * @param includeUnmapped nothing if it is not written
 * @param whole false if any of the keys is broken, so that what would be written is in doubt
 * @param span of the key that narrows the output most
 */
public record FieldChoice(
        Optional<Boolean> includeUnmapped,
        List<Spanned<String>> exclude,
        Optional<Mapping> mapping,
        boolean correlationKeys,
        boolean whole,
        Span span) {

    private static final Shape<Item> ITEM = Shapes.either(
            Shapes.TEXT.spanned().map(name -> new Item(name, name)),
            Shapes.mapOf(Shapes.TEXT).refine(FieldChoice::onlyEntry));
    private static final Shape<Mapping> MAPPING_SHAPE = Shapes.either(
            Shapes.nonEmptyListOf(ITEM).map(items -> new Mapping(items.values(), true, items.complete())),
            Shapes.mapOf(Shapes.TEXT).refine(FieldChoice::renames));

    static final Keys KEYS = new Keys("the choice of fields");
    private static final OptionalKey<Boolean> INCLUDE_UNMAPPED = KEYS.optional("include_unmapped", Shapes.BOOL,
            "`false` writes only what a `mapping` list names or, without one, the emitted columns. True by default, "
                    + "but a `mapping` list that leaves any field unnamed needs it.");
    private static final OptionalKey<Items<String>> EXCLUDE = KEYS.optional("exclude", Shapes.listOf(Shapes.TEXT),
            "Incoming names to leave out, in any letter case, with the dotted names below them.");
    private static final OptionalKey<Mapping> MAPPING = KEYS.optional("mapping", MAPPING_SHAPE,
            "A list of `NAME` or `WRITTEN: INCOMING` to write first, or a map of `WRITTEN: INCOMING` to rename.");
    private static final Key<Boolean> CORRELATION_KEYS = KEYS.withDefault("include_correlation_keys", Shapes.BOOL,
            false, "Whether to write each column of a `correlation_key` as it was read, as `$ck.COLUMN`.");

    /** @param isList false for the map form, which only renames */
    public record Mapping(List<Item> items, boolean isList, boolean complete) {}

    /** One field of a mapping. */
    public record Item(Spanned<String> written, Spanned<String> incoming) {}

    static FieldChoice read(Fields fields) {
        Items<String> exclude = Partial.items(fields, EXCLUDE);
        Optional<Mapping> mapping = fields.get(MAPPING);
        boolean whole = exclude.complete() && !fields.isBroken(INCLUDE_UNMAPPED)
                && mapping.map(Mapping::complete).orElse(!fields.isBroken(MAPPING));
        return new FieldChoice(fields.get(INCLUDE_UNMAPPED), exclude.spanned(), mapping, fields.get(CORRELATION_KEYS),
                whole, fields.keySpan(fields.has(MAPPING) ? MAPPING : EXCLUDE));
    }

    private static Optional<Item> onlyEntry(Spanned<MappingEntries<String>> item, Diagnostics diagnostics) {
        MappingEntries<String> entries = item.value();
        if (entries.complete() && entries.keys().size() != 1) {
            diagnostics.error(Code.WRONG_SHAPE, item.span(),
                    "an item of `mapping` must be `NAME` or one `WRITTEN: INCOMING`")
                    .help("start each item with its own `- `");
            return Optional.empty();
        }
        return items(entries).stream().findFirst().filter(unused -> entries.complete());
    }

    private static Optional<Mapping> renames(Spanned<MappingEntries<String>> map, Diagnostics diagnostics) {
        MappingEntries<String> entries = map.value();
        if (entries.complete() && entries.keys().isEmpty()) {
            diagnostics.error(Code.INVALID_VALUE, map.span(), "`mapping` must have at least one entry");
            return Optional.empty();
        }
        return Optional.of(new Mapping(items(entries), false, entries.complete()));
    }

    private static List<Item> items(MappingEntries<String> entries) {
        return entries.spanned().stream().map(entry -> new Item(entry.key(), entry.value())).toList();
    }
}
