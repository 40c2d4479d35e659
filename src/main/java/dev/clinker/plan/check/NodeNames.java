package dev.clinker.plan.check;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.plan.config.InputPortConfig;
import dev.clinker.plan.config.NodeConfig;
import dev.clinker.plan.config.NodeList;
import dev.clinker.plan.graph.Port;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The nodes' names, and what a reference to one means. */
final class NodeNames {
    /** The index of a port of a node whose ports are in doubt. The plan is refused, but its columns still flow on. */
    static final int SOME_PORT = -1;

    private static final int MAX_PORTS_NAMED = 20;

    private final NodeList nodes;
    private final Diagnostics diagnostics;
    private final Map<String, Integer> positions = new LinkedHashMap<>();
    /** A reference to one of these is not followed: nobody can tell what it means. */
    private final Set<String> disputed = new HashSet<>();
    private final List<Optional<List<String>>> ports;

    /** Reports the names that are invalid or taken. */
    NodeNames(NodeList nodes, Function<NodeConfig, Optional<List<String>>> ports, Diagnostics diagnostics) {
        this.nodes = nodes;
        this.diagnostics = diagnostics;
        this.ports = nodes.all().stream().map(ports).toList();
        for (int position = 0; position < nodes.all().size(); position++) {
            if (nodes.all().get(position).named()) {
                declare(nodes.all().get(position).name(), position);
            }
        }
    }

    boolean isUnique(NodeConfig node) {
        return node.named() && !disputed.contains(node.name().value());
    }

    /** Of the node that a port belongs to, as listed. */
    int positionOf(Port port) {
        return Objects.requireNonNull(positions.get(port.node()));
    }

    /** Nothing if it leads nowhere; that is reported, unless it follows from another mistake. */
    Optional<Port> resolve(SourceText reference, NodeConfig reader) {
        String text = reference.text();
        String name = StringUtils.substringBefore(text, '.');
        if (Stream.of(text, name, StringUtils.substringBeforeLast(text, ".")).anyMatch(disputed::contains)
                || diagnostics.errorCount() > GraphCheck.MAX_ERRORS) {
            return Optional.empty();
        }
        Integer position = positions.get(name);
        if (position == null) {
            reportUnknown(name, reference.span(0, name.length()), reader.name().value());
            return Optional.empty();
        }
        return ports.get(position)
                .map(known -> text.equals(name)
                        ? barePort(reference, known, reader)
                        : namedPort(name, reference, known, reader))
                .orElse(Optional.of(new Port(name, SOME_PORT)));
    }

    private void declare(Spanned<String> name, int position) {
        String text = name.value();
        Integer first = positions.putIfAbsent(text, position);
        if (first != null) {
            disputed.add(text);
            boolean isPort = nodes.all().get(first).type().equals(Optional.of(InputPortConfig.TYPE));
            String both = isPort ? "an input port and a node" : "two nodes";
            diagnostics.in(text).error(Code.DUPLICATE_NAME, name.span(), "%s are named `%s`".formatted(both, text))
                    .related("the first is here", nodes.all().get(first).name().span());
        } else if (text.contains(".")) {
            disputed.add(text);
            diagnostics.in(text).error(Code.INVALID_NAME, name.span(), "the node name `%s` has a dot".formatted(text))
                    .help("a dot separates a node from its port; try `%s`".formatted(text.replace('.', '_')));
        }
    }

    private void reportUnknown(String name, Span span, String reader) {
        if (nodes.complete()) {
            diagnostics.in(reader).error(Code.UNKNOWN_NODE, span, "no node is named `%s`".formatted(name))
                    .suggest(name, positions.keySet().stream().filter(other -> !other.equals(reader)).toList());
        }
    }

    /** The unnamed port, or else the one that has the reader's name. */
    private Optional<Port> barePort(SourceText reference, List<String> known, NodeConfig reader) {
        String node = reference.text();
        int index = known.contains("") ? known.indexOf("") : known.indexOf(reader.name().value());
        if (known.isEmpty()) {
            reportReadOutput(node, reference, reader);
        } else if (index < 0 && isUnique(reader)) {
            diagnostics.in(reader.name().value())
                    .error(Code.BAD_WIRING, reference.span(), "`%s` must be read by one of its ports".formatted(node))
                    .help("write `%s.PORT`, with one of %s".formatted(node, some(known)));
        }
        return index < 0 ? Optional.empty() : Optional.of(new Port(node, index));
    }

    private Optional<Port> namedPort(String node, SourceText reference, List<String> known, NodeConfig reader) {
        String wanted = reference.text().substring(node.length() + 1);
        int index = wanted.isEmpty() ? -1 : known.indexOf(wanted);
        if (known.isEmpty()) {
            reportReadOutput(node, reference, reader);
        } else if (index < 0) {
            List<String> named = known.stream().filter(port -> !port.isEmpty()).toList();
            Span span = reference.span(wanted.isEmpty() ? 0 : node.length() + 1, reference.text().length());
            diagnostics.in(reader.name().value())
                    .error(Code.UNKNOWN_PORT, span, "`%s` has no port `%s`".formatted(node, wanted))
                    .help(named.isEmpty() ? "write just `%s`".formatted(node) : "it has " + some(named))
                    .suggest(wanted, named);
        }
        return index < 0 ? Optional.empty() : Optional.of(new Port(node, index));
    }

    private void reportReadOutput(String node, SourceText reference, NodeConfig reader) {
        boolean isCheck = nodes.all().get(positionOf(new Port(node, 0))).type().equals(Optional.of("check"));
        diagnostics.in(reader.name().value())
                .error(Code.BAD_WIRING, reference.span(),
                        "`%s` is %s, and nothing can read one".formatted(node, isCheck ? "a check" : "an output"))
                .help("read the node that `%s` reads".formatted(node));
    }

    private static String some(List<String> ports) {
        return ports.size() > MAX_PORTS_NAMED
                ? Suggestions.list(ports.subList(0, MAX_PORTS_NAMED)) + ", …"
                : Suggestions.list(ports);
    }
}
