package dev.clinker.plan.config;

import dev.clinker.diagnostic.Code;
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
import java.util.stream.Stream;

/**
 * A check.
 *
 * @param qualifiers one for each reference of its wiring
 */
public record CheckConfig(List<Spanned<String>> qualifiers, List<Rule> rules) implements NodeBody {
    private static final Keys KEYS = new Keys("a check's `config`");
    private static final Key<Items<Rule>> RULES = KEYS.required("rules", Shapes.nonEmptyListOf(Rule.SHAPE),
            "Each has `unique`, `values` with `in`, or `check`. All are judged.");

    static final Keys NODE = new Keys("a check");
    private static final Key<MappingEntries<SourceText>> INPUT = QualifiedInputs.declare(NODE);
    private static final Key<List<Rule>> CONFIG = NODE.required("config",
            KEYS.readAs(fields -> Partial.items(fields, RULES).values()), "The rules.");

    /** One item of {@code rules}. A list that is absent or broken is empty. */
    public record Rule(
            Optional<Spanned<String>> name,
            boolean failsJob,
            List<Spanned<String>> unique,
            List<Spanned<String>> values,
            List<Spanned<String>> in,
            Optional<SourceText> condition) {
        private static final Keys KEYS = new Keys("a check's rule");
        private static final Key<String> NAME = KEYS.required("name", Shapes.TEXT, "Unique in the node.");
        private static final OptionalKey<Items<String>> UNIQUE = KEYS.optional("unique",
                Shapes.nonEmptyListOf(Shapes.TEXT), "Columns of one input, in which no two records may agree.");
        private static final OptionalKey<Items<String>> VALUES = KEYS.optional("values",
                Shapes.nonEmptyListOf(Shapes.TEXT), "Columns of one input, whose values must be found `in` others.");
        private static final OptionalKey<Items<String>> IN = KEYS.optional("in", Shapes.nonEmptyListOf(Shapes.TEXT),
                "As many columns as `values` has, of one input.");
        private static final OptionalKey<SourceText> CHECK = KEYS.optional("check", Shapes.CXL,
                "A CXL condition over aggregate calls, each of which reads one input.");
        private static final Key<String> SEVERITY = KEYS.withDefault("severity", Shapes.oneOf("error", "warn"), "error",
                "Whether a broken rule fails the job, or is a warning.");
        private static final Shape<Rule> SHAPE = KEYS.readAs(Rule::read);

        private static Rule read(Fields fields) {
            long tests = Stream.of(fields.has(UNIQUE), fields.has(VALUES) || fields.has(IN), fields.has(CHECK))
                    .filter(Boolean::booleanValue)
                    .count();
            if (tests > 1 || (tests == 0 && !fields.hasErrors())) {
                fields.diagnostics().error(Code.CONFLICT, fields.span(),
                        "a rule needs just one of `unique`, `values` and `check`")
                        .help("write a rule for each thing to test");
            } else if (!fields.hasErrors() && columns(fields, VALUES).size() != columns(fields, IN).size()) {
                fields.diagnostics().error(Code.CONFLICT, fields.span(), "`values` and `in` must list as many columns")
                        .help("write, for one, `values: [o.customer], in: [c.id]`");
            }
            return new Rule(fields.find(NAME).filter(name -> NameRules.check(name, "rule", fields.diagnostics())),
                    fields.get(SEVERITY).equals("error"), columns(fields, UNIQUE), columns(fields, VALUES),
                    columns(fields, IN), fields.find(CHECK).map(Spanned::value));
        }

        private static List<Spanned<String>> columns(Fields fields, OptionalKey<Items<String>> key) {
            return Partial.items(fields, key).spanned();
        }
    }

    @Override
    public Optional<List<String>> ports() {
        return Optional.of(List.of());
    }

    static NodeParts read(Fields node) {
        QualifiedInputs inputs = QualifiedInputs.read(node, INPUT, 1, "a check's `input` needs an entry");
        return new NodeParts(inputs.wiring(),
                node.find(CONFIG).map(rules -> new CheckConfig(inputs.qualifiers(), rules.value())));
    }
}
