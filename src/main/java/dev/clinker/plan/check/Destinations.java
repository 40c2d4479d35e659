package dev.clinker.plan.check;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.catalog.InputFormat;
import dev.clinker.plan.check.Inlining.PlacedNode;
import dev.clinker.plan.config.AggregateConfig;
import dev.clinker.plan.config.CombineConfig;
import dev.clinker.plan.config.EnvelopeConfig;
import dev.clinker.plan.config.NodeBody;
import dev.clinker.plan.config.OutputConfig;
import dev.clinker.plan.config.SourceConfig;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What becomes of each node's rows at the outputs. Rows that only feed an aggregate or a look-up reach none. */
final class Destinations {

    private final Map<String, Set<Destination>> byNode = new HashMap<>();
    private final Map<String, SourceConfig> sources = new HashMap<>();
    private final Set<String> combines = new HashSet<>();

    /** What an output does with the rows that reach it. */
    enum Use {
        WRITES_ROWS,
        BUILDS,
        EDITS,
        ACKNOWLEDGES
    }

    private record Destination(Use use, String format) {}

    /** @param nodes each after all that it reads */
    Destinations(List<PlacedNode> nodes) {
        nodes.stream().filter(node -> node.config().body().orElse(null) instanceof CombineConfig)
                .forEach(node -> combines.add(node.name()));
        for (PlacedNode node : nodes.reversed()) {
            Set<Destination> reached = of(node.name());
            NodeBody body = node.config().body().orElse(null);
            if (body instanceof OutputConfig output) {
                reached.add(new Destination(useOf(output), output.format().name()));
            } else if (body instanceof SourceConfig source) {
                sources.put(node.name(), source);
            } else if (body instanceof CombineConfig combine) {
                followUnmatched(node, combine);
            }
            passedOn(node).forEach(link -> follow(link, reached));
        }
    }

    /** Whether the node's rows reach such an output of this format. */
    boolean reach(String node, Use use, String format) {
        return of(node).contains(new Destination(use, format));
    }

    /** The format and options of a source; empty after a mistake, and for any other node. */
    Optional<InputFormat> formatOf(String source) {
        return Optional.ofNullable(sources.get(source)).flatMap(config -> config.format().chosen());
    }

    boolean isSource(String node) {
        return sources.containsKey(node);
    }

    private void follow(PlacedNode.Link link, Set<Destination> reached) {
        link.outlet().ifPresent(outlet -> {
            int port = combines.contains(outlet.node()) ? outlet.port().index() : 0;
            of(port > 0 ? unmatchedPort(outlet.node(), port) : outlet.node()).addAll(reached);
        });
    }

    /** A combine's further ports each give the rows of one input, which need not be its driver. */
    private void followUnmatched(PlacedNode node, CombineConfig combine) {
        List<String> qualifiers = combine.qualifiers().stream().map(Spanned::value).toList();
        int port = 0;
        for (String qualifier : combine.join().unmatchedTo().values().keySet()) {
            int input = qualifiers.indexOf(qualifier);
            Set<Destination> reached = of(unmatchedPort(node.name(), ++port));
            if (input >= 0) {
                follow(node.links().get(input), reached);
            }
        }
    }

    private static String unmatchedPort(String combine, int port) {
        return combine + "." + port;
    }

    private Set<Destination> of(String node) {
        return byNode.computeIfAbsent(node, unused -> new HashSet<>());
    }

    private static Use useOf(OutputConfig output) {
        if (output.acknowledge().isPresent()) {
            return Use.ACKNOWLEDGES;
        }
        if (output.edit().isPresent()) {
            return Use.EDITS;
        }
        return output.blocks().isPresent() ? Use.BUILDS : Use.WRITES_ROWS;
    }

    /** The inputs whose rows leave the node. */
    private static List<PlacedNode.Link> passedOn(PlacedNode node) {
        NodeBody body = node.config().body().orElse(null);
        if (body instanceof AggregateConfig) {
            return List.of();
        }
        if (body instanceof CombineConfig combine) {
            return node.links().stream().skip(driverOf(combine)).limit(1).toList();
        }
        return body instanceof EnvelopeConfig || body instanceof OutputConfig
                ? node.links().stream().limit(1).toList()
                : node.links();
    }

    private static int driverOf(CombineConfig combine) {
        List<String> qualifiers = combine.qualifiers().stream().map(Spanned::value).toList();
        int named = combine.join().drive().map(drive -> qualifiers.indexOf(drive.value())).orElse(0);
        return Math.max(named, 0);
    }
}
