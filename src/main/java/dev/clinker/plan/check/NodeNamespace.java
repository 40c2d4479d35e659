package dev.clinker.plan.check;

import dev.clinker.cxl.check.Scope;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.plan.config.NodeConfig;
import dev.clinker.plan.config.PipelineConfig;
import dev.clinker.yaml.MappingEntries;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pipeline itself, or the body of one call. Its nodes see only each other's names and variables.
 *
 * @param prefix what stands before the written name of each of its nodes in the plan
 * @param parameters the members of {@code $config}; null outside a composition
 * @param openFiles the compositions whose bodies lie around its nodes, the outermost first
 * @param diagnostics takes a node by its written name
 */
record NodeNamespace(String prefix, Variables variables, @Nullable Map<String, Scope.Constant> parameters,
        List<String> openFiles, Diagnostics diagnostics) {

    static NodeNamespace ofPipeline(PipelineConfig config, Diagnostics diagnostics) {
        return new NodeNamespace("", new Variables(config.header().variables(), config.nodes(), "", diagnostics), null,
                List.of(), diagnostics);
    }

    NodeNamespace inside(CompositionCall call) {
        String inner = fullName(call.node()) + "/";
        Variables own = new Variables(MappingEntries.none(), call.file().nodes(), inner, call.inside());
        if (!call.file().parameters().complete()) {
            own.doubt();
        }
        return new NodeNamespace(inner, own, Parameters.of(call),
                Stream.concat(openFiles.stream(), Stream.of(call.fileName())).toList(), call.inside());
    }

    String fullName(NodeConfig node) {
        return prefix + node.name().value();
    }

    /** What CXL here calls those nodes: one inside a call goes by the call's name, and one further out by none. */
    Set<String> writtenNames(Set<String> fullNames) {
        Set<String> written = new LinkedHashSet<>();
        for (String name : fullNames) {
            if (name.startsWith(prefix)) {
                int slash = name.indexOf('/', prefix.length());
                written.add(name.substring(prefix.length(), slash < 0 ? name.length() : slash));
            }
        }
        return written;
    }
}
