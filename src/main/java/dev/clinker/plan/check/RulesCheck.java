package dev.clinker.plan.check;

import dev.clinker.cxl.check.JoinInputs;
import dev.clinker.cxl.check.Scope;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.config.CheckConfig;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.Port;
import dev.clinker.record.Kind;
import dev.clinker.record.Schema;
import dev.clinker.record.Values;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Checks the rules of a check node. */
final class RulesCheck {
    /** In one pipeline. Each has buffers while the job runs, and a result that is stored with it. */
    private static final int MAX_RULES = 1000;

    private final Site site;
    private final QualifiedColumns columns;
    private final JoinInputs inputs;

    private RulesCheck(CheckConfig config, Site site) {
        this.site = site;
        this.columns = new QualifiedColumns(site, config.qualifiers());
        this.inputs = new JoinInputs(IntStream.range(0, config.qualifiers().size())
                .mapToObj(input -> new JoinInputs.Input(config.qualifiers().get(input).value(),
                        site.inputs().get(input).flow().schema()))
                .toList(), 0);
    }

    static CheckedNode check(CheckConfig config, Site site) {
        site.withoutRepeats(config.rules().stream().flatMap(rule -> rule.name().stream()).toList(),
                "two rules are named `%s`");
        if (config.qualifiers().isEmpty()) {
            return CheckedNode.broken(Flow.UNKNOWN);
        }
        RulesCheck check = new RulesCheck(config, site);
        List<CheckNode.Rule> rules = config.rules().stream().flatMap(rule -> check.rule(rule).stream()).toList();
        List<Port> ports = site.inputs().stream().map(Site.Inflow::port).toList();
        return CheckedNode.of(new CheckNode(site.name(), site.span(), ports, check.inputs, rules), Flow.UNKNOWN);
    }

    static void checkCount(List<PlanNode> nodes, Diagnostics diagnostics) {
        int rules = 0;
        for (PlanNode node : nodes) {
            rules += node instanceof CheckNode check ? check.rules().size() : 0;
            if (rules > MAX_RULES) {
                diagnostics
                        .error(Code.TOO_LARGE, node.span(), "the checks have more than %s rules".formatted(MAX_RULES))
                        .help("make it several pipelines");
                return;
            }
        }
    }

    private Optional<CheckNode.Rule> rule(CheckConfig.Rule rule) {
        return test(rule)
                .flatMap(test -> rule.name().map(name -> new CheckNode.Rule(name.value(), rule.failsJob(), test)));
    }

    private Optional<CheckNode.Test> test(CheckConfig.Rule rule) {
        if (rule.condition().isPresent()) {
            return Optional.of(new CheckNode.Holds(
                    site.context().cxl().rule(rule.condition().get(), scope(), inputs, site.diagnostics())));
        }
        if (!rule.unique().isEmpty()) {
            return key(rule.unique(), "unique").map(CheckNode.Unique::new);
        }
        Optional<CheckNode.Key> values = key(rule.values(), "values");
        Optional<CheckNode.Key> in = key(rule.in(), "in");
        if (values.isEmpty() || in.isEmpty() || rule.values().size() != rule.in().size()) {
            return Optional.empty();
        }
        for (int i = 0; i < rule.in().size(); i++) {
            Kind wanted = values.get().columns().get(i).kind();
            Kind known = in.get().columns().get(i).kind();
            if (wanted != Kind.ERROR && known != Kind.ERROR && !Values.canEqual(wanted, known)) {
                site.diagnostics().error(Code.CONFLICT, rule.in().get(i).span(),
                        "the %s values of `%s` can never be among the %s values of `%s`"
                                .formatted(wanted, rule.values().get(i).value(), known, rule.in().get(i).value()))
                        .help("declare both with one type, or convert one in a transform before this node");
            }
        }
        return Optional.of(new CheckNode.Known(values.get(), in.get()));
    }

    private Optional<CheckNode.Key> key(List<Spanned<String>> names, String key) {
        OptionalInt input = names.isEmpty() ? OptionalInt.empty() : columns.inputOf(names.getFirst(), key);
        return input.stream()
                .mapToObj(number -> new CheckNode.Key(number, columns.columns(names, number, key)))
                .filter(found -> found.columns().size() == names.size())
                .findAny();
    }

    /** With several inputs, what comes with a record besides its columns would differ from call to call. */
    private Scope scope() {
        List<Flow> flows = site.inputs().stream().map(Site.Inflow::flow).toList();
        RowHistory provenance = RowHistory.merged(flows.stream().map(Flow::provenance).toList());
        return site.scope(Flow.of(Schema.of(), List.of(), flows.stream().anyMatch(Flow::open),
                flows.size() == 1 ? provenance : provenance.aggregated(site.name())));
    }
}
