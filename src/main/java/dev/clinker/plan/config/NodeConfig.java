package dev.clinker.plan.config;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import dev.clinker.yaml.Variants;
import java.util.Optional;

/**
 * One item of {@code nodes}.
 *
 * @param name a stand-in, unless it is {@code named}
 * @param type in its main spelling
 */
public record NodeConfig(
        Spanned<String> name,
        boolean named,
        Optional<String> type,
        Wiring wiring,
        Optional<NodeBody> body) {

    private static final Variants<NodeParts> KINDS = new Variants<NodeParts>("node")
            .with("source", SourceConfig.NODE, SourceConfig::read, "Reads uploaded files.")
            .with("transform", TransformConfig.NODE, TransformConfig::read, "Runs a CXL program on each record.")
            .with("route", RouteConfig.NODE, RouteConfig::read, "Sends records to ports by condition.")
            .with("merge", MergeConfig.NODE, MergeConfig::read, "Appends streams that have the same columns.")
            .with("aggregate", AggregateConfig.NODE, AggregateConfig::read, "Writes one row for each group.")
            .with("combine", CombineConfig.NODE, CombineConfig::read, "Joins records of several inputs.")
            .with("reshape", ReshapeConfig.NODE, ReshapeConfig::read, "Changes and adds records, group by group.")
            .with("cull", CullConfig.NODE, CullConfig::read, "Sends whole groups to one of two ports.")
            .with("envelope", EnvelopeConfig.NODE, EnvelopeConfig::read, "Gives frames their headers and footers.")
            .with("check", CheckConfig.NODE, CheckConfig::read, "Judges rules about whole streams.")
            .with("composition", CallConfig.NODE, CallConfig::read, "Runs the nodes of an uploaded file.")
            .with("output", OutputConfig.NODE, OutputConfig::read, "Writes a download.")
            .alias("sink", "output")
            .mistaken("filter", "write `type: transform`, with a `filter` statement in its `cxl`")
            .mistaken("join", "did you mean `combine`?")
            .mistaken("lookup", "did you mean `combine`?")
            .mistaken("union", "did you mean `merge`?")
            .mistaken("group_by", "did you mean `aggregate`?")
            .mistaken("sort", "give the output a `sort_order` instead");

    private static final Keys KEYS = new Keys("a node")
            .hint("description", Shapes.FREE_TEXT, "For readers.")
            .include(Notes.KEYS);
    private static final Key<NodeParts> TYPE = KEYS.variant("type", KINDS, "What the node does.");
    private static final Key<String> NAME = KEYS.nodeName("name", "Unique, and without a dot.");

    static final Shape<NodeConfig> SHAPE = KEYS.readAs(NodeConfig::read);

    /** Whether it is of that type, or its type is unknown. */
    public boolean mayBe(String wanted) {
        return type.map(wanted::equals).orElse(true);
    }

    private static NodeConfig read(Fields fields) {
        Optional<Spanned<String>> name = fields.find(NAME)
                .filter(written -> NameRules.check(written, "node", fields.diagnostics()));
        NodeParts parts = fields.find(TYPE).map(Spanned::value).orElse(NodeParts.UNKNOWN);
        return new NodeConfig(name.orElse(new Spanned<>("(unnamed)", fields.span())), name.isPresent(),
                fields.variant(TYPE).map(Spanned::value), parts.wiring(), parts.body());
    }

    /** What one kind of node makes of its keys. Either part may be broken while the other is still checked. */
    record NodeParts(Wiring wiring, Optional<NodeBody> body) {
        static final NodeParts UNKNOWN = new NodeParts(Wiring.BROKEN, Optional.empty());

        static NodeParts of(Wiring wiring, Fields node, Key<? extends NodeBody> config) {
            return new NodeParts(wiring, node.find(config).map(Spanned::value));
        }
    }
}
