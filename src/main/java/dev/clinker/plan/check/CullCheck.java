package dev.clinker.plan.check;

import dev.clinker.cxl.Aggregation;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.config.CullConfig;
import dev.clinker.plan.graph.CullNode;
import dev.clinker.plan.graph.Grouping;
import dev.clinker.plan.graph.KeyColumn;

/** Checks a cull's conditions. Its rows pass unchanged. */
final class CullCheck {

    private CullCheck() {}

    static CheckedNode check(CullConfig config, Site site) {
        Flow input = site.input().flow();
        Grouping grouping = new KeyColumns(site, input).grouping(config.partition());
        site.withoutRepeats(config.rules().stream().flatMap(rule -> rule.name().stream()).toList(),
                "two rules are named `%s`");
        config.removedTo().ifPresent(port -> checkPort(port, site));
        Aggregation conditions = site.context().cxl().groupConditions(
                config.rules().stream().flatMap(rule -> rule.condition().stream()).toList(), site.scope(input),
                grouping.keys().stream().map(KeyColumn::name).toList(), site.diagnostics());
        return new CheckedNode(
                config.removedTo().map(port -> new CullNode(site.name(), site.span(), site.input().port(),
                        input.schema(), grouping, port.value(), conditions)),
                Flow.of(input.schema(), input.lineage(), input.open(), input.provenance()));
    }

    private static void checkPort(Spanned<String> port, Site site) {
        if (site.name().equals(site.namespace().prefix() + port.value())) {
            site.diagnostics()
                    .error(Code.INVALID_NAME, port.span(),
                            "`removed_to` is `%s`, the node's own name".formatted(port.value()))
                    .help("name the port after what it holds, such as `removed`");
        }
    }
}
