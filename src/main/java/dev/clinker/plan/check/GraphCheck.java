package dev.clinker.plan.check;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.plan.check.Inlining.PlacedNode;
import dev.clinker.plan.check.PipelineCheck.CheckContext;
import dev.clinker.plan.config.AggregateConfig;
import dev.clinker.plan.config.CallConfig;
import dev.clinker.plan.config.CheckConfig;
import dev.clinker.plan.config.CombineConfig;
import dev.clinker.plan.config.CullConfig;
import dev.clinker.plan.config.EnvelopeConfig;
import dev.clinker.plan.config.InputPortConfig;
import dev.clinker.plan.config.MergeConfig;
import dev.clinker.plan.config.NodeBody;
import dev.clinker.plan.config.NodeConfig;
import dev.clinker.plan.config.OutputConfig;
import dev.clinker.plan.config.ReshapeConfig;
import dev.clinker.plan.config.RouteConfig;
import dev.clinker.plan.config.SourceConfig;
import dev.clinker.plan.config.TransformConfig;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.LookupNode;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.Port;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Checks each node after its inputs, handing it the flows that leave them. */
final class GraphCheck {
    /** Each further error may cost a search for a did-you-mean, and nobody reads this many. */
    static final int MAX_ERRORS = 1000;

    private static final Port NOWHERE = new Port("", NodeNames.SOME_PORT);

    private final CheckContext context;
    private final Map<String, Diagnostics> diagnostics = new HashMap<>();
    private final Map<String, Flow> flows = new HashMap<>();
    private final Map<Port, Flow> portFlows = new HashMap<>();
    private final Set<String> totals = new HashSet<>();
    private final List<PlanNode> nodes = new ArrayList<>();
    private final Map<String, List<Lineage>> lineage = new HashMap<>();

    GraphCheck(CheckContext context) {
        this.context = context;
    }

    void check(List<PlacedNode> inOrder) {
        for (PlacedNode placed : inOrder) {
            Site site = site(placed);
            diagnostics.put(site.name(), site.diagnostics());
            long inflow = site.inputs().stream().mapToLong(input -> input.flow().weight()).sum();
            if (!site.hasRoomForErrors() || !context.budget().spend(inflow, site)) {
                return;
            }
            CheckedNode checked = placed.config().body()
                    .map(body -> checkNode(body, site))
                    .orElseGet(() -> CheckedNode.broken(Flow.UNKNOWN));
            Flow flow = checked.flow();
            context.budget().spend(Math.max(0, flow.weight() - inflow), site);
            flows.put(site.name(), flow.with(flow.provenance().through(site.name())));
            lineage.put(site.name(), List.copyOf(flow.lineage()));
            checked.ofPorts().forEach((index, own) -> portFlows.put(new Port(site.name(), index),
                    own.with(own.provenance().through(site.name()))));
            if (checked.node().orElse(null) instanceof AggregateNode aggregate && aggregate.isOneGroup()) {
                totals.add(site.name());
            }
            checked.node().ifPresent(node -> add(node, site));
        }
    }

    private void add(PlanNode node, Site site) {
        if (node instanceof OutputNode output) {
            for (PlanNode feeder : output.kind().feeders()) {
                Flow input = site.input().flow();
                boolean givesRows = feeder instanceof LookupNode lookup && lookup.side() == LookupNode.Side.MATCHES;
                lineage.put(feeder.name(), feeder.schema().columns().stream()
                        .map(column -> givesRows && !column.hidden() ? input.lineageOf(column.name()) : Lineage.NONE)
                        .toList());
                nodes.add(feeder);
            }
        }
        nodes.add(node);
    }

    /** In execution order. */
    List<PlanNode> nodes() {
        return nodes;
    }

    Map<String, List<Lineage>> lineage() {
        return lineage;
    }

    /** Only for a graph without errors, since a misspelt reference also leaves a node unread. */
    void warnOfUnread(Set<Port> excused) {
        Set<Port> read = nodes.stream().flatMap(node -> node.inputs().stream()).collect(Collectors.toSet());
        for (PlanNode node : nodes) {
            List<Integer> unread = IntStream.range(0, node.ports().size())
                    .filter(index -> !read.contains(new Port(node.name(), index)))
                    .filter(index -> !excused.contains(new Port(node.name(), index)))
                    .boxed()
                    .toList();
            if (!unread.isEmpty()) {
                warnOfUnread(node, unread);
            }
        }
    }

    private void warnOfUnread(PlanNode node, List<Integer> ports) {
        String first = node.reference(ports.getFirst());
        String message = ports.size() == 1
                ? "nothing reads `%s`, so its records are dropped".formatted(first)
                : "nothing reads the ports %s of `%s`, so their records are dropped"
                        .formatted(Suggestions.list(ports.stream().map(node.ports()::get).toList()), node.name());
        Objects.requireNonNull(diagnostics.get(node.name())).warning(Code.UNREAD, node.span(), message)
                .help("to keep them, add a node with `input: %s`".formatted(first));
    }

    private static CheckedNode checkNode(NodeBody body, Site site) {
        return switch (body) {
            case SourceConfig source -> SourceCheck.check(source, site);
            case TransformConfig transform -> TransformCheck.check(transform, site);
            case RouteConfig route -> RouteCheck.check(route, site);
            case AggregateConfig aggregate -> AggregateCheck.check(aggregate, site);
            case CombineConfig combine -> CombineCheck.check(combine, site);
            case MergeConfig unused -> MergeCheck.check(site);
            case ReshapeConfig reshape -> ReshapeCheck.check(reshape, site);
            case CullConfig cull -> CullCheck.check(cull, site);
            case EnvelopeConfig envelope -> EnvelopeCheck.check(envelope, site);
            case CheckConfig check -> RulesCheck.check(check, site);
            case InputPortConfig port -> InputPortCheck.check(port, site);
            case CallConfig unused -> throw new IllegalStateException("calls are inlined");
            case OutputConfig output -> OutputCheck.check(output, site);
        };
    }

    private Site site(PlacedNode placed) {
        NodeConfig config = placed.config();
        List<Site.Inflow> inputs = new ArrayList<>();
        for (PlacedNode.Link link : placed.links()) {
            Port port = link.outlet().map(PlacedNode.Outlet::port).orElse(NOWHERE);
            Flow flow = link.outlet()
                    .map(outlet -> portFlows.getOrDefault(new Port(outlet.node(), port.index()),
                            flows.get(outlet.node())))
                    .orElse(Flow.UNKNOWN);
            inputs.add(new Site.Inflow(port, flow, link.span(), totals.contains(port.node())));
        }
        if (!config.wiring().complete()) {
            inputs.add(new Site.Inflow(NOWHERE, Flow.UNKNOWN, config.name().span(), false));
        }
        return new Site(config, placed.unique(), inputs, context, placed.namespace(), placed.diagnostics());
    }
}
