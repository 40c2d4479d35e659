package dev.clinker.plan.config;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.graph.OutputNode.Split;
import dev.clinker.plan.path.SplitNaming;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.Optional;

/** An output's {@code split}. */
public record SplitConfig(
        long maxRecords,
        long maxBytes,
        Optional<Spanned<String>> groupKey,
        Split.OversizeGroup oversizeGroup,
        SplitNaming naming,
        boolean repeatHeader) {

    private static final Keys KEYS = new Keys("`split`");
    private static final OptionalKey<Long> MAX_RECORDS = KEYS.optional("max_records", Shapes.longFrom(1),
            "A file is full once it holds this many records.");
    private static final OptionalKey<Long> MAX_BYTES = KEYS.optional("max_bytes", Shapes.longFrom(1),
            "A file is full once it holds this many bytes.");
    private static final OptionalKey<String> GROUP_KEY = KEYS.optional("group_key", Shapes.TEXT,
            "A full file still takes the records that repeat its last value of this column.");
    private static final Key<Split.OversizeGroup> OVERSIZE_GROUP = KEYS.withDefault("oversize_group",
            Shapes.oneOf(Split.OversizeGroup.class), Split.OversizeGroup.WARN,
            "What happens when a full file takes a record of its last group.");
    private static final OptionalKey<SplitNaming> NAMING = KEYS.optional("naming",
            Shapes.TEXT.refine(SplitNaming::check), "The files' names; `{stem}_{seq:04}.{ext}` by default.");
    private static final Key<Boolean> REPEAT_HEADER = KEYS.withDefault("repeat_header", Shapes.BOOL, true,
            "`false` gives only the first CSV file a header.");

    static final Shape<SplitConfig> SHAPE = KEYS.readAs(SplitConfig::read);

    private static SplitConfig read(Fields fields) {
        if (!fields.has(MAX_RECORDS) && !fields.has(MAX_BYTES) && !fields.hasErrors()) {
            fields.diagnostics().warning(Code.NO_EFFECT, fields.span(), "this `split` never starts a second file")
                    .help("set `max_records` or `max_bytes`; for a file a group, set `max_records: 1` beside "
                            + "`group_key`");
        }
        return new SplitConfig(
                fields.get(MAX_RECORDS).orElse(Long.MAX_VALUE), fields.get(MAX_BYTES).orElse(Long.MAX_VALUE),
                fields.find(GROUP_KEY), fields.get(OVERSIZE_GROUP), fields.get(NAMING).orElse(SplitNaming.DEFAULT),
                fields.get(REPEAT_HEADER));
    }
}
