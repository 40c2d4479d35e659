package dev.clinker.plan.check;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.check.Inlining.PlacedNode;
import dev.clinker.plan.config.AggregateConfig;
import dev.clinker.plan.config.EnvelopeConfig;
import dev.clinker.plan.config.NodeBody;
import dev.clinker.plan.graph.EnvelopeNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The defaults that other nodes take from how the envelopes' {@code header} and {@code trailer} are wired. */
final class EnvelopeWiring {
    private final Set<String> perDocument = new HashSet<>();
    private final Map<String, List<Spanned<String>>> sidesByEnvelope = new HashMap<>();

    /** @param nodes each after all that it reads */
    EnvelopeWiring(List<PlacedNode> nodes) {
        for (PlacedNode node : nodes.reversed()) {
            NodeBody body = node.config().body().orElse(null);
            if (body instanceof EnvelopeConfig envelope) {
                sidesByEnvelope.put(node.name(), envelope.sides());
                if (envelope.strategy() == EnvelopeNode.Strategy.PRESERVE) {
                    node.links().stream().skip(1).forEach(this::mark);
                }
            }
            if (perDocument.contains(node.name()) && !(body instanceof AggregateConfig)) {
                node.links().forEach(this::mark);
            }
        }
    }

    /** Whether it feeds such an input of an envelope that keeps its frames, with no other aggregate in between. */
    boolean wantsEachDocument(String aggregate) {
        return perDocument.contains(aggregate);
    }

    /** The sections of these rows that such an input gives. */
    Set<String> wiredSections(RowHistory provenance) {
        return provenance.nodes().stream()
                .flatMap(node -> sidesByEnvelope.getOrDefault(node, List.of()).stream())
                .map(Spanned::value)
                .filter(provenance.sections()::containsKey)
                .collect(Collectors.toSet());
    }

    private void mark(PlacedNode.Link link) {
        link.outlet().ifPresent(outlet -> perDocument.add(outlet.node()));
    }
}
