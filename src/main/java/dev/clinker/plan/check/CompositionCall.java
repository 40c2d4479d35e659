package dev.clinker.plan.check;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.plan.config.CallConfig;
import dev.clinker.plan.config.CompositionFile;
import dev.clinker.plan.config.InputPortConfig;
import dev.clinker.plan.config.NodeConfig;
import dev.clinker.plan.path.UserPaths;
import dev.clinker.yaml.MappingEntries;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One use of a composition, with its file read.
 *
 * @param outside takes the mistakes of the call itself
 * @param inside takes those in the file
 */
record CompositionCall(NodeConfig node, CallConfig config, String fileName, CompositionFile file, Diagnostics outside,
        Diagnostics inside) {

    /** How deep calls may lie inside one another. */
    private static final int MAX_DEPTH = 50;

    /** Nothing only once the reason is reported. */
    static Optional<CompositionCall> load(NodeConfig node, CallConfig config, NodeNamespace caller,
            PipelineFiles files) {
        Diagnostics outside = caller.diagnostics().in(node.name().value());
        Diagnostics inside = caller.diagnostics().inCall(node.name());
        return config.use()
                .map(path -> path.map(UserPaths::fileName))
                .filter(name -> mayEnter(name, caller.openFiles(), outside))
                .flatMap(name -> files.yaml(name, outside, inside)
                        .flatMap(document -> CompositionFile.SHAPE.read(document, inside))
                        .map(file -> new CompositionCall(node, config, name.value(), file, outside, inside)));
    }

    /** For each input port that the call binds, which of its node's references does so. */
    Map<String, Integer> bindPorts() {
        Map<String, Integer> bound = new HashMap<>();
        Set<String> declared = new LinkedHashSet<>();
        file.inputs().keys().forEach(port -> declared.add(port.value()));
        config.inputs().spanned().forEach(entry -> bound.put(entry.key().value(), bound.size()));
        int errors = outside.errorCount();
        if (file.inputs().complete()) {
            config.inputs().keys().forEach(port -> checkDeclared(port, declared));
        }
        if (config.inputs().keys().isEmpty()) {
            config.input().flatMap(input -> onlyPort(input, declared)).ifPresent(port -> bound.put(port, 0));
        }
        if (node.wiring().complete() && file.inputs().complete() && outside.errorCount() == errors) {
            checkUnbound(bound.keySet());
        }
        return bound;
    }

    private static boolean mayEnter(Spanned<String> name, List<String> openFiles, Diagnostics diagnostics) {
        int earlier = openFiles.indexOf(name.value());
        if (earlier >= 0) {
            List<String> between = openFiles.subList(earlier + 1, openFiles.size());
            diagnostics.error(Code.CYCLE, name.span(), "the composition `%s` calls itself".formatted(name.value())
                    + (between.isEmpty() ? "" : " through " + Suggestions.list(between)));
        } else if (openFiles.size() == MAX_DEPTH) {
            diagnostics.error(Code.TOO_LARGE, name.span(),
                    "with `%s`, compositions call each other more than %s deep".formatted(name.value(), MAX_DEPTH));
        }
        return earlier < 0 && openFiles.size() < MAX_DEPTH;
    }

    private void checkDeclared(Spanned<String> port, Set<String> declared) {
        if (!declared.contains(port.value()) && outside.errorCount() <= GraphCheck.MAX_ERRORS) {
            outside.error(Code.UNKNOWN_PORT, port.span(), "`%s` has no input port `%s`".formatted(fileName,
                    port.value()))
                    .help("its ports are the keys of `_compose.inputs`")
                    .suggest(port.value(), declared);
        }
    }

    private Optional<String> onlyPort(SourceText input, Set<String> declared) {
        if (declared.size() != 1 && file.inputs().complete()) {
            outside.error(Code.BAD_WIRING, input.span(),
                    "`input` binds a composition's only input port, but `%s` has %s"
                            .formatted(fileName, declared.size()))
                    .help("write `inputs`, from each port to a node");
        }
        return declared.size() == 1 ? declared.stream().findFirst() : Optional.empty();
    }

    private void checkUnbound(Set<String> bound) {
        Set<String> read = Stream
                .concat(file.nodes().all().stream().flatMap(each -> each.wiring().references().stream()),
                        file.outputs().values().values().stream())
                .map(SourceText::text)
                .collect(Collectors.toSet());
        for (MappingEntries.Entry<InputPortConfig> port : file.inputs().spanned()) {
            String name = port.key().value();
            boolean required = port.value().value().required();
            if (!bound.contains(name) && (required || read.contains(name))) {
                outside.error(Code.BAD_WIRING, node.name().span(), "nothing is bound to the input port `%s`, which %s"
                        .formatted(name, required ? "is `required`" : "the composition reads"))
                        .help("add `%s: NODE` to `inputs`".formatted(name))
                        .related("declared here", port.key().span());
            }
        }
    }
}
