package dev.clinker.plan.check;

import dev.clinker.cxl.CxlCompiler;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.config.DlqConfig;
import dev.clinker.plan.config.ErrorHandlingConfig;
import dev.clinker.plan.config.GroupingConfig;
import dev.clinker.plan.config.NodeConfig;
import dev.clinker.plan.config.NodeList;
import dev.clinker.plan.config.PipelineConfig;
import dev.clinker.plan.config.PipelineHeader;
import dev.clinker.plan.config.SourceConfig;
import dev.clinker.plan.graph.ErrorHandling;
import dev.clinker.plan.graph.Graph;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.Settings;
import dev.clinker.plan.graph.SourceGroups.Granularity;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks a whole pipeline. */
public final class PipelineCheck {
    private PipelineCheck() {}

    /** The graph, unless this or the reading of {@code config} found an error. */
    public static Optional<Graph> run(PipelineConfig config, PipelineFiles files, int maxNodes, int maxNesting,
            Diagnostics diagnostics) {
        NodeList nodes = config.nodes();
        if (nodes.all().size() > maxNodes) {
            diagnostics.error(Code.TOO_LARGE, nodes.all().get(maxNodes).name().span(),
                    "the pipeline has %s nodes, but `clinker.limits.nodes` allows %s"
                            .formatted(nodes.all().size(), maxNodes))
                    .help("make it several pipelines");
            return Optional.empty();
        }
        if (nodes.complete() && nodes.all().stream().noneMatch(node -> node.mayBe("output") || node.mayBe("check"))) {
            diagnostics.error(Code.BAD_WIRING, nodes.span(), "the pipeline has no output")
                    .help("add a node with `type: output`");
        }
        NodeNamespace namespace = NodeNamespace.ofPipeline(config, diagnostics);
        Inlining inlining = Inlining.of(nodes, namespace, files, maxNodes).orElse(null);
        if (inlining == null) {
            return Optional.empty();
        }
        PipelineHeader header = config.header();
        CxlCompiler cxl = new CxlCompiler(files.lazyTexts(), header.rulesPath(), maxNesting);
        CheckContext context = new CheckContext(header, files, cxl, SourceCheck.pathNames(nodes),
                new EnvelopeWiring(inlining.nodes()), new Destinations(inlining.nodes()),
                new DownloadPaths(), new SizeBudget(maxNodes), new HiddenColumnPlanner(config.errorHandling(), nodes));

        GraphCheck graph = new GraphCheck(context);
        graph.check(inlining.nodes());
        ErrorHandling errorHandling = ErrorHandlingCheck.check(config.errorHandling(), nodes, context, diagnostics);
        RulesCheck.checkCount(graph.nodes(), diagnostics);
        WholeFileCheck.check(config.errorHandling(), nodes, graph.nodes(), diagnostics);
        if (diagnostics.errorCount() > 0) {
            return Optional.empty();
        }
        graph.warnOfUnread(inlining.exported());
        inlining.warnOfUnreadCalls();
        Settings settings = new Settings(namespace.variables().ofPipeline(), header.memoryLimit(), errorHandling);
        return Optional.of(new Graph(header.name(), settings, graph.nodes(), graph.lineage()));
    }

    /** Checks {@code error_handling} against the nodes. */
    private static final class ErrorHandlingCheck {
        private static final long DEFAULT_MIN_RECORDS = 100;

        private ErrorHandlingCheck() {}

        static ErrorHandling check(ErrorHandlingConfig config, NodeList nodes, CheckContext context,
                Diagnostics diagnostics) {
            DlqConfig dlq = config.dlq();
            checkSourceNames(dlq.perSource().keys(), nodes, diagnostics);
            Stream.concat(Stream.of(dlq.overall()), dlq.perSource().values().values().stream())
                    .flatMap(rules -> rules.path().stream())
                    .forEach(path -> context.downloads().claimRejectFile(path, diagnostics));

            ErrorHandling.RejectRules overall = rules(dlq.overall(), DEFAULT_MIN_RECORDS);
            Map<String, ErrorHandling.RejectRules> perSource = new LinkedHashMap<>();
            dlq.perSource().values().forEach((source, own) -> perSource.put(source, rules(own, overall.minRecords())));
            return new ErrorHandling(config.strategy(), config.typeErrorThreshold().orElse(null), overall, perSource,
                    dlq.includeReason(), dlq.includeSourceRow(), config.maxGroupBuffer());
        }

        private static void checkSourceNames(List<Spanned<String>> names, NodeList nodes, Diagnostics diagnostics) {
            Set<String> sources = nodes.all().stream()
                    .filter(node -> node.mayBe("source"))
                    .map(node -> node.name().value())
                    .collect(Collectors.toCollection(LinkedHashSet::new));
            names.stream()
                    .filter(name -> nodes.complete() && !sources.contains(name.value()))
                    .limit(GraphCheck.MAX_ERRORS)
                    .forEach(name -> diagnostics
                            .error(Code.UNKNOWN_NODE, name.span(),
                                    "`per_source` names `%s`, which is not a source".formatted(name.value()))
                            .suggest(name.value(), sources));
        }

        private static ErrorHandling.RejectRules rules(DlqConfig.Rules written, long defaultMinRecords) {
            return new ErrorHandling.RejectRules(written.path().map(Spanned::value).orElse(null),
                    written.maxRate().orElse(null), written.minRecords().orElse(defaultMinRecords));
        }
    }

    /** Refuses the settings that cannot stand beside {@code dlq_granularity: document}. */
    private static final class WholeFileCheck {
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
                            .help("a rejected file would leave an empty output that looks whole; "
                                    + "write one file instead")
                            .related("this output", output.span()));
        }
    }

    /**
     * What the checks of all nodes share.
     *
     * @param sourceNames what the token {@code source_name} gives for each source, in listed order
     */
    record CheckContext(
            PipelineHeader header,
            PipelineFiles files,
            CxlCompiler cxl,
            Map<String, String> sourceNames,
            EnvelopeWiring envelopes,
            Destinations destinations,
            DownloadPaths downloads,
            SizeBudget budget,
            HiddenColumnPlanner marking) {}
}
