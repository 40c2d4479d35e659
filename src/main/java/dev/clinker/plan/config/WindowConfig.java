package dev.clinker.plan.config;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.graph.WindowFrame;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;

/** A transform's {@code analytic_window}. */
public record WindowConfig(Items<String> groupBy, List<SortFieldConfig> sortBy, Optional<WindowFrame> frame,
        Optional<Spanned<String>> source) {

    /** Stands in for one that cannot be read, so that the program's {@code $window} calls are still checked. */
    static final WindowConfig BROKEN = new WindowConfig(Items.none(), List.of(), Optional.empty(), Optional.empty());

    private static final Keys FRAME_KEYS = new Keys("a window's `frame`");
    private static final Key<Long> PRECEDING = FRAME_KEYS.withDefault("preceding", Shapes.longFrom(0), 0L,
            "How many records before this one are in its frame.");
    private static final Key<Long> FOLLOWING = FRAME_KEYS.withDefault("following", Shapes.longFrom(0), 0L,
            "How many records after this one are in its frame.");

    private static final Keys KEYS = new Keys("`analytic_window`")
            .hint("requires_buffer_recompute", Shapes.BOOL, "Accepted; changes nothing.")
            .refuse("on", "join the other records in with a `combine`, and put the window after it");
    private static final Key<Items<String>> GROUP_BY = KEYS.required("group_by", Shapes.listOf(Shapes.TEXT),
            "The columns whose values make a partition; `[]` for one of all records.");
    private static final OptionalKey<Items<SortFieldConfig>> SORT_BY = KEYS.optional("sort_by",
            Shapes.listOf(SortFieldConfig.SHAPE), "The order that the functions see; input order by default.");
    private static final OptionalKey<WindowFrame> FRAME = KEYS.optional("frame",
            FRAME_KEYS.readAs(fields -> new WindowFrame(fields.get(PRECEDING), fields.get(FOLLOWING))),
            "The records that `sum`, `avg`, `min`, `max` and `count` see; the whole partition by default.");
    private static final OptionalKey<String> SOURCE = KEYS.optional("source", Shapes.TEXT,
            "Accepted if it names the only source upstream.");

    static final Shape<WindowConfig> SHAPE = KEYS.readAs(fields -> new WindowConfig(
            Partial.items(fields, GROUP_BY), Partial.items(fields, SORT_BY).values(),
            fields.find(FRAME).map(Spanned::value), fields.find(SOURCE)));
}
