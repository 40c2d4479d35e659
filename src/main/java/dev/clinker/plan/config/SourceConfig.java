package dev.clinker.plan.config;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.catalog.SourceFormat;
import dev.clinker.plan.config.NodeConfig.NodeParts;
import dev.clinker.plan.graph.FileChoice;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import dev.clinker.yaml.Variants;
import java.util.Optional;

/**
 * @param format the keys that belong to the formats, which read them when the source is checked
 * @param watermark the column of the event time
 * @param timed whether a {@code watermark} is written, even a broken one
 */
public record SourceConfig(FileChoice files, SourceFormat format, DeclaredOrderConfig order,
        GroupingConfig grouping,
        Optional<Spanned<String>> watermark, boolean timed)
        implements
            NodeBody {
    private static final String NO_REST = "fetch the data yourself, and upload it as a file";
    private static final Shape<String> TRANSPORT = Shapes.oneOf("file").refuse("rest", NO_REST);
    private static final Keys TRANSPORT_KEYS = new Keys("`transport`");
    private static final Key<String> TRANSPORT_KIND = TRANSPORT_KEYS.variant("kind",
            new Variants<String>("transport")
                    .with("file", new Keys("the `file` transport"), fields -> "file", "Uploaded files.")
                    .refuse("rest", NO_REST),
            "Only `file`.");

    private static final Keys KEYS = new Keys("a source's `config`")
            .include(SourceFormat.KEYS)
            .include(FileChoiceKeys.KEYS)
            .include(DeclaredOrderConfig.KEYS)
            .include(GroupingConfig.KEYS)
            .include(Notes.KEYS)
            .hint("name", Shapes.TEXT, "A label. Uploads and inputs use the node's name.")
            .hint("transport", Shapes.either(TRANSPORT, TRANSPORT_KEYS.readAs(fields -> fields.get(TRANSPORT_KIND))),
                    "Only `file`.")
            .refuse("resource", "upload the data as a file")
            .refuse("schema_overrides", "write the columns out in `schema`")
            .refuse("array_paths", "use `split_to_rows` or `split_values`");
    private static final OptionalKey<Spanned<String>> WATERMARK = KEYS.optional("watermark",
            TimeWindowConfig.WATERMARK, "Gives each record the event time that time windows go by.");

    static final Keys NODE = new Keys("a source");
    private static final Key<SourceConfig> CONFIG = NODE.required("config",
            KEYS.readAs(fields -> new SourceConfig(FileChoiceKeys.read(fields), new SourceFormat(fields),
                    DeclaredOrderConfig.read(fields), GroupingConfig.read(fields),
                    fields.get(WATERMARK), fields.has(WATERMARK))),
            "The format, the columns and the choice of files.");

    static NodeParts read(Fields node) {
        return NodeParts.of(Wiring.NONE, node, CONFIG);
    }
}
