package dev.clinker.plan.config;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.config.NodeConfig.NodeParts;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;

/** @param removedTo missing only if an error is reported */
public record CullConfig(PartitionConfig partition, Optional<Spanned<String>> removedTo, List<Rule> rules)
        implements
            NodeBody {

    private static final Keys KEYS = new Keys("a cull's `config`").include(PartitionConfig.KEYS);
    private static final Key<String> REMOVED_TO = KEYS.required("removed_to",
            NameRules.port("removed_to"), "The port for the groups that are removed.");
    private static final Key<Items<Rule>> RULES = KEYS.required("rules", Shapes.listOf(Rule.SHAPE),
            "A group is removed if any of them is true.");

    static final Keys NODE = new Keys("a cull").include(Wiring.INPUT_KEYS);
    private static final Key<CullConfig> CONFIG = NODE.required("config", KEYS.readAs(CullConfig::readConfig),
            "The groups, the rules and the second port.");

    /** One item of {@code rules}. */
    public record Rule(Optional<Spanned<String>> name, Optional<SourceText> condition) {

        private static final Keys KEYS = new Keys("a cull rule").mistakenFor("when", "drop_group_when");
        private static final Key<String> NAME = KEYS.required("name", Shapes.TEXT, "Unique in the node.");
        private static final Key<SourceText> CONDITION = KEYS.required("drop_group_when", Shapes.CXL,
                "A CXL condition over aggregate calls and the `partition_by` columns.");

        private static final Shape<Rule> SHAPE = KEYS.readAs(
                fields -> new Rule(fields.find(NAME), fields.find(CONDITION).map(Spanned::value)));
    }

    @Override
    public Optional<List<String>> ports() {
        return removedTo.map(port -> List.of("", port.value()));
    }

    static NodeParts read(Fields node) {
        return NodeParts.of(Wiring.input(node), node, CONFIG);
    }

    private static CullConfig readConfig(Fields fields) {
        Items<Rule> rules = Partial.items(fields, RULES);
        if (rules.complete() && rules.spanned().isEmpty()) {
            fields.diagnostics().error(Code.INVALID_VALUE, fields.keySpan(RULES), "`rules` must not be empty")
                    .help("add a rule with `drop_group_when`, or remove the node");
        }
        return new CullConfig(PartitionConfig.read(fields), fields.find(REMOVED_TO), rules.values());
    }
}
