package dev.clinker.plan.check;

import dev.clinker.cxl.CxlCompiler;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.plan.config.NodeList;
import dev.clinker.plan.config.PipelineConfig;
import dev.clinker.plan.config.PipelineHeader;
import dev.clinker.plan.graph.ErrorHandling;
import dev.clinker.plan.graph.Graph;
import dev.clinker.plan.graph.Settings;
import java.util.Optional;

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
        Namespace namespace = Namespace.ofPipeline(config, diagnostics);
        Inlining inlining = Inlining.of(nodes, namespace, files, maxNodes).orElse(null);
        if (inlining == null) {
            return Optional.empty();
        }
        PipelineHeader header = config.header();
        CxlCompiler cxl = new CxlCompiler(files.lazyTexts(), header.rulesPath(), maxNesting);
        Context context = new Context(header, files, cxl, SourceCheck.pathNames(nodes),
                new EnvelopeWiring(inlining.nodes()), new Destinations(inlining.nodes()),
                new DownloadPaths(), new SizeBudget(maxNodes), new Marking(config.errorHandling(), nodes));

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
}
