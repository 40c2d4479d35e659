package dev.clinker.plan.config;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.plan.config.CallConfig.OnlyEmpty;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.MappingEntries;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * An uploaded file of nodes that pipelines share.
 *
 * @param outputs from port name to what it gives, as {@code NODE} or {@code NODE.PORT}
 */
public record CompositionFile(
        MappingEntries<InputPortConfig> inputs,
        MappingEntries<SourceText> outputs,
        MappingEntries<ParameterConfig> parameters,
        NodeList nodes) {

    private static final Keys OUTPUT_KEYS = new Keys("an output port")
            .hint("description", Shapes.FREE_TEXT, "For readers.");
    private static final Key<SourceText> REF = OUTPUT_KEYS.required("ref", Shapes.SOURCE_TEXT,
            "The node whose records leave by this port, as `NODE` or `NODE.PORT`.");
    private static final Shape<SourceText> OUTPUT = Shapes.either(Shapes.SOURCE_TEXT,
            OUTPUT_KEYS.readAs(fields -> fields.get(REF)));

    private static final String AS_PARAMETER = "pass the value as a parameter or a column";
    private static final Keys COMPOSE_KEYS = new Keys("`_compose`")
            .hint("scoped_vars", OnlyEmpty.of("scoped_vars", AS_PARAMETER), "Only an empty mapping.")
            .hint("resources_schema", OnlyEmpty.of("resources_schema", "declare an input port for the data"),
                    "Only an empty mapping.");
    private static final OptionalKey<MappingEntries<InputPortConfig>> INPUTS = COMPOSE_KEYS.optional("inputs",
            Shapes.mapOf(InputPortConfig.SHAPE), "The input ports, which the nodes read by name.");
    private static final OptionalKey<MappingEntries<SourceText>> OUTPUTS = COMPOSE_KEYS.optional("outputs",
            Shapes.mapOf(OUTPUT), "The output ports. A call's bare name reads the first.");
    private static final OptionalKey<MappingEntries<ParameterConfig>> PARAMETERS = COMPOSE_KEYS.optional(
            "config_schema",
            Shapes.mapOf(ParameterConfig.SHAPE), "The parameters, read in CXL as `$config.NAME`.");

    static {
        COMPOSE_KEYS.required("name", Shapes.TEXT, "A label.");
    }

    private static final Keys KEYS = new Keys("a composition file");
    private static final Key<Function<NodeList, CompositionFile>> COMPOSE = KEYS.required("_compose",
            COMPOSE_KEYS.readAs(CompositionFile::signature), "The ports and the parameters.");
    private static final Key<Items<NodeConfig>> NODES = KEYS.required("nodes", Shapes.listOf(NodeConfig.SHAPE),
            "Nodes of any type but `source` and `output`.");

    public static final Shape<CompositionFile> SHAPE = KEYS
            .readAs(fields -> fields.get(COMPOSE).apply(NodeList.of(fields, NODES)));

    /** A call's ways out, as {@link NodeBody#ports()} gives them: the bare name, and then each declared one. */
    public Optional<List<String>> ports() {
        boolean known = outputs.complete() && !outputs.keys().isEmpty();
        return known
                ? Optional.of(Stream.concat(Stream.of(""), outputs.values().keySet().stream()).toList())
                : Optional.empty();
    }

    /** The nodes, after one for each input port, since they read a port as they read each other. */
    public NodeList body() {
        Map<String, InputPortConfig> ports = inputs.values();
        Stream<NodeConfig> entrances = inputs.keys().stream().map(name -> new NodeConfig(name, true,
                Optional.of(InputPortConfig.TYPE), Wiring.NONE, Optional.ofNullable(ports.get(name.value()))));
        boolean allNamed = inputs.complete() || inputs.keys().size() > ports.size();
        return new NodeList(Stream.concat(entrances, nodes.all().stream()).toList(), nodes.complete() && allNamed,
                nodes.span());
    }

    private static Function<NodeList, CompositionFile> signature(Fields fields) {
        MappingEntries<InputPortConfig> inputs = Partial.entries(fields, INPUTS);
        MappingEntries<SourceText> outputs = Partial.entries(fields, OUTPUTS);
        MappingEntries<ParameterConfig> parameters = Partial.entries(fields, PARAMETERS);
        Stream.concat(inputs.keys().stream(), outputs.keys().stream())
                .forEach(port -> NameRules.check(port, "port", fields.diagnostics()));
        if (outputs.complete() && outputs.keys().isEmpty()) {
            fields.diagnostics().error(Code.BAD_WIRING, fields.keySpan(OUTPUTS), "the composition has no `outputs`")
                    .help("name the node whose records it gives, as in `outputs: {result: NODE}`");
        }
        return nodes -> new CompositionFile(inputs, outputs, parameters, nodes);
    }
}
