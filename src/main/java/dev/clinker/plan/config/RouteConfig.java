package dev.clinker.plan.config;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.config.NodeConfig.NodeParts;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.MappingEntries;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** @param conditions by port */
public record RouteConfig(MappingEntries<SourceText> conditions, Optional<Spanned<String>> defaultPort,
        boolean inclusive)
        implements
            NodeBody {

    private static final int MAX_CONDITIONS = 256;

    private static final Keys KEYS = new Keys("a route's `config`");
    private static final Key<MappingEntries<SourceText>> CONDITIONS = KEYS.required("conditions",
            Shapes.mapOf(Shapes.CXL),
            "From port name to CXL condition, tried in order.");
    private static final Key<String> DEFAULT = KEYS.required("default", Shapes.TEXT,
            "The port for records that meet no condition.");
    private static final Key<String> MODE = KEYS.withDefault("mode", Shapes.oneOf("exclusive", "inclusive"),
            "exclusive", "Whether the first true condition takes a record, or every true one gets it.");

    static final Keys NODE = new Keys("a route").include(Wiring.INPUT_KEYS);
    private static final Key<RouteConfig> CONFIG = NODE.required("config", KEYS.readAs(RouteConfig::readConfig),
            "The conditions and ports.");

    @Override
    public Optional<List<String>> ports() {
        List<String> ports = declaredPorts().map(Spanned::value).distinct().toList();
        boolean whole = conditions.complete() && !conditions.keys().isEmpty()
                && ports.stream().allMatch(NameRules::isUsable)
                && ports.size() > conditions.keys().size();
        return whole ? Optional.of(ports) : Optional.empty();
    }

    static NodeParts read(Fields node) {
        return NodeParts.of(Wiring.input(node), node, CONFIG);
    }

    private Stream<Spanned<String>> declaredPorts() {
        return Stream.concat(conditions.keys().stream(), defaultPort.stream());
    }

    private static RouteConfig readConfig(Fields fields) {
        RouteConfig route = new RouteConfig(Partial.entries(fields, CONDITIONS), fields.find(DEFAULT),
                fields.get(MODE).equals("inclusive"));
        int count = route.conditions.keys().size();
        if (count > MAX_CONDITIONS || (count == 0 && route.conditions.complete())) {
            fields.diagnostics().error(Code.INVALID_VALUE, fields.keySpan(CONDITIONS),
                    "`conditions` must have 1 to %s entries, but has %s".formatted(MAX_CONDITIONS, count));
        }
        route.declaredPorts().limit(MAX_CONDITIONS + 1)
                .forEach(port -> NameRules.check(port, "port", fields.diagnostics()));
        route.defaultPort.ifPresent(port -> route.checkIsNew(port, fields.diagnostics()));
        return route;
    }

    private void checkIsNew(Spanned<String> port, Diagnostics diagnostics) {
        conditions.keys().stream().filter(key -> key.value().equals(port.value())).forEach(key -> diagnostics
                .error(Code.DUPLICATE_NAME, port.span(),
                        "the `default` port `%s` is also one of the `conditions`".formatted(port.value()))
                .help("give the records that meet no condition a port of their own")
                .related("first declared here", key.span()));
    }
}
