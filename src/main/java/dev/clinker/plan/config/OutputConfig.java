package dev.clinker.plan.config;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.catalog.SinkFormat;
import dev.clinker.plan.config.NodeConfig.NodeParts;
import dev.clinker.plan.graph.OutputNode.IfExists;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * An output.
 *
 * @param format the keys that belong to the formats, which read them when the output is checked
 * @param pathsKnown false if {@code path} or {@code split} is broken
 */
public record OutputConfig(
        SinkFormat format,
        FieldChoice fields,
        Optional<BlocksConfig> blocks,
        Optional<EditConfig> edit,
        Optional<Spanned<String>> acknowledge,
        boolean includeHeader,
        Optional<Spanned<String>> path,
        List<SortFieldConfig> order,
        Optional<SplitConfig> split,
        OptionalLong limit,
        IfExists ifExists,
        boolean pathsKnown) implements NodeBody {

    private static final int LONGEST_SUFFIX = 255;

    private static final Keys KEYS = new Keys("an output's `config`")
            .include(SinkFormat.KEYS)
            .include(FieldChoice.KEYS)
            .include(BlocksConfig.KEYS)
            .include(EditConfig.KEYS)
            .include(AcknowledgeConfig.KEYS)
            .include(ErrorHandlingConfig.FANOUT_KEYS)
            .include(Notes.KEYS)
            .hint("name", Shapes.TEXT, "A label. Downloads use the node's name.")
            .hint("write_meta", Shapes.BOOL.refine(OutputConfig::refuseMeta), "Only `false`.");
    private static final OptionalKey<String> PATH = KEYS.optional("path", Shapes.TEXT,
            "The download's path, which may hold tokens such as `{source_file}` and `{timestamp}`.");
    private static final Key<Boolean> INCLUDE_HEADER = KEYS.withDefault("include_header", Shapes.BOOL, true,
            "Whether to write the line of column names, in a format that has one.");
    private static final OptionalKey<Items<SortFieldConfig>> SORT_ORDER = KEYS.optional("sort_order",
            Shapes.nonEmptyListOf(SortFieldConfig.DROPPING_SHAPE), "The incoming columns to sort the records by.");
    private static final OptionalKey<Long> LIMIT = KEYS.optional("limit", Shapes.longFrom(0),
            "Keeps only the first so many records, after `sort_order` and before `split`.");
    private static final OptionalKey<SplitConfig> SPLIT = KEYS.optional("split", SplitConfig.SHAPE,
            "Cuts the output into several files.");
    private static final Key<IfExists.Action> IF_EXISTS = KEYS.withDefault("if_exists",
            Shapes.oneOf(IfExists.Action.class), IfExists.Action.OVERWRITE,
            "What the command line does if the file exists. On a server, every job has its own files.");
    private static final Key<Long> SUFFIX_WIDTH = KEYS.withDefault("unique_suffix_width", Shapes.longFrom(0), 0L,
            "Pads the number that `unique_suffix` adds to this many digits.");

    static final Keys NODE = new Keys("an output").include(Wiring.INPUT_KEYS);
    private static final Key<OutputConfig> CONFIG = NODE.required("config", KEYS.readAs(OutputConfig::readConfig),
            "The format, the fields and the path.");

    @Override
    public Optional<List<String>> ports() {
        return Optional.of(List.of());
    }

    static NodeParts read(Fields node) {
        Wiring input = Wiring.input(node);
        Stream<SourceText> lookups = node.find(CONFIG).flatMap(config -> config.value().edit()).stream()
                .flatMap(edit -> edit.references().stream());
        Wiring all = new Wiring(Stream.concat(input.references().stream(), lookups).toList(), true);
        return NodeParts.of(input.complete() ? all : input, node, CONFIG);
    }

    private static OutputConfig readConfig(Fields fields) {
        return new OutputConfig(new SinkFormat(fields), FieldChoice.read(fields),
                BlocksConfig.read(fields), EditConfig.read(fields), AcknowledgeConfig.read(fields),
                fields.get(INCLUDE_HEADER), fields.find(PATH), Partial.items(fields, SORT_ORDER).values(),
                fields.get(SPLIT),
                fields.get(LIMIT).map(OptionalLong::of).orElse(OptionalLong.empty()),
                new IfExists(fields.get(IF_EXISTS), Math.clamp(fields.get(SUFFIX_WIDTH), 0, LONGEST_SUFFIX)),
                !fields.isBroken(PATH) && !fields.isBroken(SPLIT));
    }

    private static Optional<Boolean> refuseMeta(Spanned<Boolean> wanted, Diagnostics diagnostics) {
        if (wanted.value()) {
            diagnostics.error(Code.NOT_SUPPORTED, wanted.span(), "`write_meta: true` is not supported")
                    .help("remove it; the job itself reports each file's records, bytes and checksum");
        }
        return Optional.of(false);
    }

    /** The key with which an output answers the messages of a source. */
    private static final class AcknowledgeConfig {

        static final Keys KEYS = new Keys("an acknowledgment");
        private static final OptionalKey<String> ACKNOWLEDGE = KEYS.optional("acknowledge",
                Shapes.oneOf("997", "999", "ack", "contrl"),
                "Answers every message of the source that is its `input`, once the rest of the job has succeeded.");

        private AcknowledgeConfig() {}

        /** The kind of answer; the empty text if the key is broken. */
        static Optional<Spanned<String>> read(Fields fields) {
            if (!fields.has(ACKNOWLEDGE)) {
                return Optional.empty();
            }
            String help = "an output with `acknowledge` writes one answer for each message received, and no rows";
            fields.refuseBeside(ACKNOWLEDGE, EditConfig.KEYS_FOR_ROWS, help);
            fields.refuseBeside(ACKNOWLEDGE, List.of("edit", "sort_order", "split"), help);
            return fields.find(ACKNOWLEDGE).or(() -> Optional.of(new Spanned<>("", fields.keySpan(ACKNOWLEDGE))));
        }
    }
}
