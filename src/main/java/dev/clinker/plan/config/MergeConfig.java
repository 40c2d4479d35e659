package dev.clinker.plan.config;

import dev.clinker.diagnostic.SourceText;
import dev.clinker.plan.config.NodeConfig.NodeParts;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Shapes;

/** A merge, none of whose settings changes its result. */
public record MergeConfig() implements NodeBody {
    private static final Keys KEYS = new Keys("a merge's `config`")
            .hint("mode", Shapes.oneOf("concat", "interleave"), "Accepted; the inputs always come in listed order.")
            .hint("interleave_seed", Shapes.longFrom(0), "Accepted; changes nothing.");

    static final Keys NODE = new Keys("a merge");
    private static final Key<Items<SourceText>> INPUTS = NODE.required("inputs",
            Shapes.nonEmptyListOf(Shapes.SOURCE_TEXT),
            "The nodes to read, one after another, each as `NODE` or `NODE.PORT`.");
    private static final Key<MergeConfig> CONFIG = NODE.section("config", KEYS.readAs(fields -> new MergeConfig()),
            "Optional.");

    static NodeParts read(Fields node) {
        Items<SourceText> inputs = Partial.items(node, INPUTS);
        return NodeParts.of(new Wiring(inputs.values(), inputs.complete()), node, CONFIG);
    }
}
