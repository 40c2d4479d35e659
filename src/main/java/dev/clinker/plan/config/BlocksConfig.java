package dev.clinker.plan.config;

import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.MappingEntries;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The keys with which an output builds messages or documents from its rows.
 *
 * @param set from block to path to expression; likewise {@code after}
 * @param span of the first of these keys that is written
 */
public record BlocksConfig(MappingEntries<MappingEntries<SourceText>> set,
        MappingEntries<MappingEntries<SourceText>> after,
        MappingEntries<Items<String>> groupBy, Span span) {

    private static final Shape<MappingEntries<MappingEntries<SourceText>>> BLOCKS = Shapes
            .mapOf(Shapes.mapOf(Shapes.CXL));

    static final Keys KEYS = new Keys("the blocks of an output");
    private static final OptionalKey<MappingEntries<MappingEntries<SourceText>>> SET = KEYS.optional("set", BLOCKS,
            "From block to path to CXL expression. The blocks are `envelope`, `header`, each level, and `summary`.");
    private static final OptionalKey<MappingEntries<MappingEntries<SourceText>>> AFTER = KEYS.optional("after", BLOCKS,
            "As `set`, for what follows a level's inner blocks.");
    private static final OptionalKey<MappingEntries<Items<String>>> GROUP_BY = KEYS.optional("group_by",
            Shapes.mapOf(Shapes.oneOrMore(Shapes.TEXT)),
            "From `message` or a level to the columns that make one block of it.");

    /** Empty if none of the keys is written. */
    static Optional<BlocksConfig> read(Fields fields) {
        return Stream.of(SET, AFTER, GROUP_BY).filter(fields::has).findFirst()
                .map(first -> new BlocksConfig(Partial.entries(fields, SET), Partial.entries(fields, AFTER),
                        Partial.entries(fields, GROUP_BY), fields.keySpan(first)));
    }
}
