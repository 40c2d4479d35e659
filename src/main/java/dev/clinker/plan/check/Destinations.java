package dev.clinker.plan.check;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.config.AggregateConfig;
import dev.clinker.plan.config.CombineConfig;
import dev.clinker.plan.config.EnvelopeConfig;
import dev.clinker.plan.config.NodeBody;
import dev.clinker.plan.config.OutputConfig;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The formats in which each node's rows are written. Rows that only feed an aggregate or a look-up are not. */
final class Destinations {
    private final Map<String, Set<String>> formatsByNode = new HashMap<>();

    /** @param nodes each after all that it reads */
    Destinations(List<Placed> nodes) {
        for (Placed node : nodes.reversed()) {
            Set<String> formats = formatsOf(node.name());
            if (node.config().body().orElse(null) instanceof OutputConfig output) {
                formats.add(output.format().name());
            }
            for (Placed.Link link : passedOn(node)) {
                link.outlet().ifPresent(outlet -> formatsOf(outlet.node()).addAll(formats));
            }
        }
    }

    boolean isWrittenAs(String node, String format) {
        return formatsOf(node).contains(format);
    }

    private Set<String> formatsOf(String node) {
        return formatsByNode.computeIfAbsent(node, unused -> new HashSet<>());
    }

    /** The inputs whose rows leave the node. */
    private static List<Placed.Link> passedOn(Placed node) {
        NodeBody body = node.config().body().orElse(null);
        if (body instanceof AggregateConfig) {
            return List.of();
        }
        if (body instanceof CombineConfig combine) {
            return node.links().stream().skip(driverOf(combine)).limit(1).toList();
        }
        return body instanceof EnvelopeConfig ? node.links().stream().limit(1).toList() : node.links();
    }

    private static int driverOf(CombineConfig combine) {
        List<String> qualifiers = combine.qualifiers().stream().map(Spanned::value).toList();
        int named = combine.join().drive().map(drive -> qualifiers.indexOf(drive.value())).orElse(0);
        return Math.max(named, 0);
    }
}
