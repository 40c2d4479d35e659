package dev.clinker.plan.check;

import dev.clinker.cxl.check.Scope;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.check.PipelineCheck.CheckContext;
import dev.clinker.plan.config.NodeConfig;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.Port;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * One node in its place, as its check sees it.
 *
 * @param unique false if its name is missing, invalid or also another node's
 * @param inputs one for each of its references, and always one unless it is a source
 * @param diagnostics whatever is added names this node
 */
record Site(NodeConfig config, boolean unique, List<Inflow> inputs, CheckContext context, NodeNamespace namespace,
        Diagnostics diagnostics) {

    /**
     * @param port where it comes from; a stand-in if the reference is broken, and then the flow is open
     * @param span of the reference
     * @param isTotal whether it comes straight from an aggregate of one group, and so is a single row
     */
    record Inflow(Port port, Flow flow, Span span, boolean isTotal) {}

    String name() {
        return config.name().value();
    }

    Span span() {
        return config.name().span();
    }

    /** For the nodes that have only one. */
    Inflow input() {
        return inputs.getFirst();
    }

    /** For a loop over a list that may hold a mistake in each of very many items. */
    boolean hasRoomForErrors() {
        return diagnostics.errorCount() <= GraphCheck.MAX_ERRORS;
    }

    /** What CXL in this node may name, over the rows of {@code flow}. */
    Scope scope(Flow flow) {
        return scope(flow, Map.of());
    }

    /** @param derived what this node's own program {@linkplain dev.clinker.cxl.Program#derivedFromVars derives} */
    Scope scope(Flow flow, Map<String, Set<String>> derived) {
        RowHistory provenance = flow.provenance();
        Map<String, List<String>> sections = new LinkedHashMap<>();
        provenance.sections().forEach((name, fields) -> sections.put(name, fields.names()));
        Variables variables = namespace.variables();
        return Scope.builder(name(), flow.schema())
                .open(flow.open())
                .openVariables(variables.inDoubt())
                .sourceless(provenance.sourceless())
                .upstream(namespace.writtenNames(provenance.nodes()))
                .vars(variables.types())
                .config(namespace.parameters())
                .variables(variables.own(provenance.variables()))
                .sections(sections)
                .varsBehind(name -> derived.getOrDefault(name, variables.varsBehind(name)))
                .build();
    }

    /** Of a value that is computed from these columns. */
    Lineage lineage(List<String> inputColumns, Flow input) {
        return lineage(inputColumns.stream().map(input::lineageOf).toList());
    }

    Lineage lineage(List<Lineage> parts) {
        long copied = parts.size() > 1 ? SizeBudget.weight(parts) : 0;
        return context.budget().spend(copied, this) ? Lineage.union(parts) : Lineage.NONE;
    }

    /** The position of a column; nothing if there is none, which is reported unless the flow is open. */
    OptionalInt column(Flow flow, Spanned<String> column, String key) {
        int position = flow.schema().indexOf(column.value());
        if (position < 0) {
            reportUnknownColumn(flow, column, key, "declare it in the source's `schema`, or emit it upstream");
        }
        return position < 0 ? OptionalInt.empty() : OptionalInt.of(position);
    }

    /**
     * The first of each name. The others are reported.
     *
     * @param message with a {@code %s} for the name
     */
    List<Spanned<String>> withoutRepeats(List<Spanned<String>> names, String message) {
        Map<String, Spanned<String>> firsts = new LinkedHashMap<>();
        for (Spanned<String> name : names) {
            Spanned<String> first = firsts.putIfAbsent(name.value(), name);
            if (first != null && hasRoomForErrors()) {
                diagnostics.error(Code.DUPLICATE_NAME, name.span(), message.formatted(name.value()))
                        .related("first named here", first.span());
            }
        }
        return List.copyOf(firsts.values());
    }

    /** @param help for when no column has a name like it */
    void reportUnknownColumn(Flow flow, Spanned<String> column, String key, String help) {
        if (!flow.open() && hasRoomForErrors()) {
            diagnostics.error(Code.UNKNOWN_COLUMN, column.span(),
                    "`%s` names `%s`, which is not a column in `%s`".formatted(key, column.value(), name()))
                    .help(help)
                    .suggest(column.value(), flow.schema().names());
        }
    }
}
