package dev.clinker.plan.config;

import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.config.NodeConfig.NodeParts;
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

/** A reshape. */
public record ReshapeConfig(PartitionConfig partition, List<Rule> rules) implements NodeBody {

    private static final Keys KEYS = new Keys("a reshape's `config`").include(PartitionConfig.KEYS);
    private static final Key<Items<Rule>> RULES = KEYS.required("rules", Shapes.listOf(Rule.SHAPE),
            "What to change and what to add.");

    static final Keys NODE = new Keys("a reshape").include(Wiring.INPUT_KEYS);
    private static final Key<ReshapeConfig> CONFIG = NODE.required("config",
            KEYS.readAs(fields -> new ReshapeConfig(PartitionConfig.read(fields),
                    Partial.items(fields, RULES).values())),
            "The groups and the rules.");

    /** One item of {@code rules}. */
    public record Rule(
            Optional<Spanned<String>> name,
            Optional<SourceText> when,
            MappingEntries<SourceText> set,
            Optional<Synthesis> synthesis) {

        private static final Keys MUTATE_KEYS = new Keys("`mutate`");
        private static final OptionalKey<MappingEntries<SourceText>> SET = MUTATE_KEYS.optional("set",
                Shapes.mapOf(Shapes.CXL), "From column to the CXL expression for its new value.");

        private static final Keys KEYS = new Keys("a reshape rule");
        private static final Key<String> NAME = KEYS.required("name", Shapes.TEXT, "Unique in the node.");
        private static final Key<SourceText> WHEN = KEYS.required("when", Shapes.CXL,
                "A CXL condition. A record for which it is true triggers the rule.");
        private static final Key<MappingEntries<SourceText>> MUTATE = KEYS.withDefault("mutate",
                MUTATE_KEYS.readAs(fields -> Partial.entries(fields, SET)), MappingEntries.none(),
                "Changes the record that triggers the rule.");
        private static final OptionalKey<Synthesis> SYNTHESIZE = KEYS.optional("synthesize", Synthesis.SHAPE,
                "Adds a record for each one that triggers the rule.");

        private static final Shape<Rule> SHAPE = KEYS.readAs(fields -> new Rule(
                fields.find(NAME), fields.find(WHEN).map(Spanned::value), fields.get(MUTATE), fields.get(SYNTHESIZE)));
    }

    /** @param copyFrom {@code trigger} or {@code none} */
    public record Synthesis(Spanned<String> copyFrom, MappingEntries<SourceText> overrides) {

        private static final Keys KEYS = new Keys("`synthesize`");
        private static final Key<String> COPY_FROM = KEYS.required("copy_from", Shapes.oneOf("trigger", "none"),
                "Whether the new record starts as a copy of its trigger, or from nothing.");
        private static final OptionalKey<MappingEntries<SourceText>> OVERRIDES = KEYS.optional("overrides",
                Shapes.mapOf(Shapes.CXL), "From column to the CXL expression for its value in the new record.");

        /** A broken {@code copy_from} counts as the one that asks least, so that the overrides are still checked. */
        private static final Shape<Synthesis> SHAPE = KEYS.readAs(fields -> new Synthesis(
                fields.find(COPY_FROM).orElse(new Spanned<>("trigger", fields.span())),
                Partial.entries(fields, OVERRIDES)));

        public boolean copies() {
            return copyFrom.value().equals("trigger");
        }
    }

    static NodeParts read(Fields node) {
        return NodeParts.of(Wiring.input(node), node, CONFIG);
    }
}
