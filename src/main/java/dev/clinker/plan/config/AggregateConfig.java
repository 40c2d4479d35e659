package dev.clinker.plan.config;

import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.config.NodeConfig.NodeParts;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.TimeWindow;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;
import java.util.Optional;

/** An aggregate. Its {@code scope} is empty unless it is written, since the default depends on what reads the node. */
public record AggregateConfig(
        Items<String> groupBy,
        Optional<SourceText> program,
        Optional<Spanned<AggregateNode.Scope>> scope,
        Optional<Spanned<TimeWindow>> window) implements NodeBody {

    private static final Keys KEYS = new Keys("an aggregate's `config`")
            .mistaken("having", "filter the groups in a transform after this node")
            .hint("strategy", Shapes.oneOf("auto", "hash", "streaming"), "Accepted; none needs sorted input.")
            .hint("allowed_lateness", Durations.MILLIS, "Accepted; no record is ever late.");
    private static final Key<Items<String>> GROUP_BY = KEYS.required("group_by", Shapes.listOf(Shapes.TEXT),
            "The columns whose values make a group; `[]` for one group of everything.");
    private static final Key<SourceText> CXL = KEYS.required("cxl", Shapes.CXL,
            "The program, whose emits run once a group.");
    private static final OptionalKey<AggregateNode.Scope> SCOPE = KEYS.optional("scope",
            Shapes.oneOf(AggregateNode.Scope.class), "`document` groups each file or message by itself.");
    private static final OptionalKey<TimeWindow> TIME_WINDOW = KEYS.optional("time_window", TimeWindowConfig.SHAPE,
            "Parts the groups by the event time that a source's `watermark` names.");

    static final Keys NODE = new Keys("an aggregate").include(Wiring.INPUT_KEYS);
    private static final Key<AggregateConfig> CONFIG = NODE.required("config",
            KEYS.readAs(fields -> new AggregateConfig(Partial.items(fields, GROUP_BY),
                    fields.find(CXL).map(Spanned::value), fields.find(SCOPE), fields.find(TIME_WINDOW))),
            "The keys and the program.");

    static NodeParts read(Fields node) {
        return NodeParts.of(Wiring.input(node), node, CONFIG);
    }
}
