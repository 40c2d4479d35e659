package dev.clinker.plan.check;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.plan.config.ErrorHandlingConfig;
import dev.clinker.plan.config.GroupingConfig;
import dev.clinker.plan.config.NodeConfig;
import dev.clinker.plan.config.NodeList;
import dev.clinker.plan.config.SourceConfig;
import dev.clinker.plan.graph.ErrorHandling;
import dev.clinker.plan.graph.Granularity;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Refuses the settings that cannot stand beside {@code dlq_granularity: document}. */
final class WholeFileCheck {
    private static final String SETTING = "`dlq_granularity: document`";

    private WholeFileCheck() {}

    static void check(ErrorHandlingConfig errors, NodeList nodes, List<PlanNode> checked, Diagnostics diagnostics) {
        Map<String, GroupingConfig> sources = new LinkedHashMap<>();
        for (NodeConfig node : nodes.all()) {
            if (node.body().orElse(null) instanceof SourceConfig source) {
                sources.put(node.name().value(), source.grouping());
            }
        }
        sources.forEach((name, grouping) -> grouping.asksFor(Granularity.DOCUMENT).ifPresent(span -> {
            checkStrategy(errors, span, diagnostics.in(name));
            checkNoKey(sources.values(), span, diagnostics.in(name));
            checkPaths(checked, span, diagnostics.in(name));
        }));
    }

    private static void checkStrategy(ErrorHandlingConfig errors, Span span, Diagnostics diagnostics) {
        if (errors.strategy() == ErrorHandling.Strategy.FAIL_FAST) {
            diagnostics.error(Code.CONFLICT, span,
                    SETTING + " rejects files, but under `strategy: fail_fast` a failure ends the job")
                    .help("add `error_handling: {strategy: continue}`");
        }
    }

    private static void checkNoKey(Collection<GroupingConfig> sources, Span span, Diagnostics diagnostics) {
        sources.stream().flatMap(source -> source.keyed().stream()).findFirst().ifPresent(key -> diagnostics
                .error(Code.CONFLICT, span, SETTING + " cannot share a pipeline with a `correlation_key`")
                .help("reject either whole files or groups of records")
                .related("the key is here", key));
    }

    private static void checkPaths(List<PlanNode> nodes, Span span, Diagnostics diagnostics) {
        nodes.stream()
                .filter(node -> node instanceof OutputNode output && output.path().isPerInputFile())
                .findFirst()
                .ifPresent(output -> diagnostics
                        .error(Code.CONFLICT, span, SETTING + " cannot stand beside `{source_file}` or "
                                + "`{source_path}` in the `path` of `" + output.name() + "`")
                        .help("a rejected file would leave an empty output that looks whole; write one file instead")
                        .related("this output", output.span()));
    }
}
