package dev.clinker.plan.check;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.check.Inlining.PlacedNode.Link;
import dev.clinker.plan.check.Inlining.PlacedNode.Outlet;
import dev.clinker.plan.config.CallConfig;
import dev.clinker.plan.config.CompositionFile;
import dev.clinker.plan.config.InputPortConfig;
import dev.clinker.plan.config.NodeBody;
import dev.clinker.plan.config.NodeConfig;
import dev.clinker.plan.config.NodeList;
import dev.clinker.plan.graph.Port;
import dev.clinker.yaml.MappingEntries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Puts a copy of its body in the place of each call of a composition, so that no later step knows of calls. */
final class Inlining {
    /** A name is repeated in every reject. */
    private static final int MAX_FULL_NAME = 2048;

    private final PipelineFiles files;
    private final int maxNodes;
    private final List<PlacedNode> placed = new ArrayList<>();
    private final Map<String, Span> names = new HashMap<>();
    private final Set<Port> exported = new HashSet<>();
    private final List<CompositionCall> unreadCalls = new ArrayList<>();
    /** Calls count too, or those that hold only further calls would be free. */
    private int nodeCount;
    private boolean refused;

    private Inlining(PipelineFiles files, int maxNodes) {
        this.files = files;
        this.maxNodes = maxNodes;
    }

    /** Nothing if the graph is too large, which is reported. */
    static Optional<Inlining> of(NodeList nodes, NodeNamespace pipeline, PipelineFiles files, int maxNodes) {
        Inlining inlining = new Inlining(files, maxNodes);
        inlining.nodeCount = nodes.all().size();
        inlining.new Body(pipeline, Map.of(), pipeline.diagnostics()).place(nodes, List.of());
        return inlining.refused ? Optional.empty() : Optional.of(inlining);
    }

    /** Each after all that it reads. */
    List<PlacedNode> nodes() {
        return placed;
    }

    /** The output ports of compositions, which need no reader. */
    Set<Port> exported() {
        return exported;
    }

    /** Only for a graph without errors. */
    void warnOfUnreadCalls() {
        for (CompositionCall call : unreadCalls) {
            Spanned<String> name = call.node().name();
            call.outside().warning(Code.UNREAD, name.span(),
                    "nothing reads `%s`, so its records are dropped".formatted(name.value()))
                    .help("to keep them, add a node with `input: %s`".formatted(name.value()));
        }
    }

    /** Whether the body fits. The first that does not is reported, and ends all further work. */
    private boolean admit(CompositionCall call, NodeNamespace caller) {
        nodeCount += call.file().nodes().all().size();
        if (nodeCount > maxNodes || call.file().inputs().keys().size() > maxNodes) {
            refuse(call, "the pipeline has more nodes than the %s that `clinker.limits.nodes` allows"
                    .formatted(maxNodes)).help("each call counts, and so does each node of its body");
        } else if (caller.fullName(call.node()).length() > MAX_FULL_NAME) {
            refuse(call, "the names of the calls around a node are longer than %s characters"
                    .formatted(MAX_FULL_NAME));
        }
        return !refused;
    }

    private Diagnostics.Report refuse(CompositionCall call, String problem) {
        refused = true;
        return call.outside().error(Code.TOO_LARGE, call.node().name().span(),
                "with `%s`, %s".formatted(call.fileName(), problem));
    }

    /** The nodes of one namespace. */
    private final class Body {
        private final NodeNamespace namespace;
        private final Map<String, Link> boundPorts;
        private final Diagnostics ofCaller;
        private final Map<String, CompositionCall> calls = new LinkedHashMap<>();
        /** For each call and input port, what each of its ways out really is. */
        private final Map<String, List<Optional<Outlet>>> aliases = new HashMap<>();
        private final Set<String> read = new HashSet<>();

        Body(NodeNamespace namespace, Map<String, Link> boundPorts, Diagnostics ofCaller) {
            this.namespace = namespace;
            this.boundPorts = boundPorts;
            this.ofCaller = ofCaller;
        }

        /** Gives what each of the {@code outputs} is. */
        List<Optional<Outlet>> place(NodeList nodes, List<MappingEntries.Entry<SourceText>> outputs) {
            nodes.all().forEach(this::load);
            Topology topology = Topology.of(nodes, this::ports, namespace.diagnostics());
            topology.inOrder().stream().takeWhile(unused -> !refused).forEach(this::place);
            List<Optional<Outlet>> outlets = outputs.stream()
                    .map(output -> topology.resolveOutput(output.key(), output.value().value()).flatMap(this::outlet))
                    .toList();
            calls.forEach((name, call) -> {
                if (!read.contains(name)) {
                    unreadCalls.add(call);
                }
            });
            return outlets;
        }

        private void load(NodeConfig node) {
            if (!refused && node.body().orElse(null) instanceof CallConfig config) {
                CompositionCall.load(node, config, namespace, files)
                        .filter(call -> admit(call, namespace))
                        .ifPresent(call -> calls.putIfAbsent(node.name().value(), call));
            }
        }

        private Optional<List<String>> ports(NodeConfig node) {
            CompositionCall call = calls.get(node.name().value());
            return call == null ? node.body().flatMap(NodeBody::ports) : call.file().ports();
        }

        private void place(Topology.Wired wired) {
            NodeConfig node = wired.config();
            String name = node.name().value();
            List<Link> links = wired.edges().stream()
                    .map(edge -> new Link(edge.port().flatMap(this::outlet), edge.span()))
                    .toList();
            Diagnostics diagnostics = namespace.diagnostics().in(name);
            if (node.body().orElse(null) instanceof CallConfig) {
                CompositionCall call = wired.unique() ? calls.get(name) : null;
                aliases.put(name, call == null ? List.of() : expand(call, links));
            } else if (node.type().equals(Optional.of(InputPortConfig.TYPE))) {
                placePort(wired);
            } else if (namespace.parameters() != null && isSourceOrOutput(node)) {
                diagnostics.error(Code.NOT_SUPPORTED, node.name().span(),
                        "a composition cannot hold a node of type `%s`".formatted(node.type().orElseThrow()))
                        .help("put `%s` in the pipeline, and connect it by a port".formatted(name));
                aliases.put(name, List.of());
            } else {
                add(wired, links, diagnostics);
            }
        }

        private void placePort(Topology.Wired wired) {
            String name = wired.config().name().value();
            Optional<Link> bound = Optional.ofNullable(boundPorts.get(name));
            bound.ifPresent(link -> add(wired, List.of(link), ofCaller));
            aliases.put(name, List.of(bound.flatMap(Link::outlet)
                    .map(outer -> new Outlet(outer.port(), namespace.fullName(wired.config())))));
        }

        private void add(Topology.Wired wired, List<Link> links, Diagnostics diagnostics) {
            NodeConfig node = wired.config();
            Spanned<String> name = new Spanned<>(namespace.fullName(node), node.name().span());
            Span first = wired.unique() ? names.putIfAbsent(name.value(), name.span()) : null;
            if (first != null) {
                diagnostics.error(Code.DUPLICATE_NAME, name.span(), "two nodes are named `%s`".formatted(name.value()))
                        .help("a node of a composition is named `CALL/NODE`")
                        .related("the first is here", first);
            }
            placed.add(new PlacedNode(new NodeConfig(name, node.named(), node.type(), node.wiring(), node.body()),
                    wired.unique(), links, namespace, diagnostics));
        }

        /** Gives the call's ways out, in the order of {@link CompositionFile#ports()}. */
        private List<Optional<Outlet>> expand(CompositionCall call, List<Link> links) {
            Map<String, Link> bound = new HashMap<>();
            call.bindPorts().forEach((port, reference) -> bound.put(port, links.get(reference)));
            List<Optional<Outlet>> outputs = new Body(namespace.inside(call), bound, call.outside())
                    .place(call.file().body(), call.file().outputs().spanned());
            outputs.stream().flatMap(Optional::stream).map(Outlet::port).forEach(exported::add);
            return Stream.concat(outputs.stream().limit(1), outputs.stream()).toList();
        }

        private Optional<Outlet> outlet(Port port) {
            read.add(port.node());
            List<Optional<Outlet>> real = aliases.get(port.node());
            if (real == null) {
                String name = namespace.prefix() + port.node();
                return Optional.of(new Outlet(new Port(name, port.index()), name));
            }
            return port.index() >= 0 && port.index() < real.size() ? real.get(port.index()) : Optional.empty();
        }
    }

    private static boolean isSourceOrOutput(NodeConfig node) {
        return node.type().filter(Set.of("source", "output")::contains).isPresent();
    }

    /**
     * A node in the one flat graph that {@link Inlining} makes.
     *
     * @param config under the name that the plan gives it
     * @param unique see {@link Site#unique()}
     * @param links one for each of its references
     * @param diagnostics whatever is added names this node
     */
    record PlacedNode(NodeConfig config, boolean unique, List<Link> links, NodeNamespace namespace,
            Diagnostics diagnostics) {
        /**
         * Where rows come from.
         *
         * @param node whose flow they have: the port's own, or an input port of a composition that they have passed
         *        since
         */
        record Outlet(Port port, String node) {}

        /** @param outlet nothing if the reference is broken */
        record Link(Optional<Outlet> outlet, Span span) {}

        String name() {
            return config.name().value();
        }
    }
}
