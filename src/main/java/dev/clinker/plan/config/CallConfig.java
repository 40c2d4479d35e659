package dev.clinker.plan.config;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.config.NodeConfig.NodeParts;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Literal;
import dev.clinker.yaml.MappingEntries;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;

/**
 * A node of type {@code composition}.
 *
 * @param inputs the node's wiring is their values, or else the one {@code input}
 * @param arguments its {@code config}
 */
public record CallConfig(
        Optional<Spanned<String>> use,
        MappingEntries<SourceText> inputs,
        Optional<SourceText> input,
        MappingEntries<Literal> arguments) implements NodeBody {

    static final Keys NODE = new Keys("a composition")
            .refuse("alias", "remove it; the call's `name` is put before the names of its nodes")
            .refuse("outputs", "remove it; read the ports that the file declares, as `CALL.PORT`")
            .hint("resources", OnlyEmpty.of("resources", "upload the data, and pass it to an input port"),
                    "Only an empty mapping.");
    private static final Key<String> USE = NODE.required("use", Shapes.TEXT,
            "The uploaded composition file. Only its file name counts.");
    private static final OptionalKey<MappingEntries<SourceText>> INPUTS = NODE.optional("inputs",
            Shapes.mapOf(Shapes.SOURCE_TEXT), "From input port to what it reads, as `NODE` or `NODE.PORT`.");
    private static final OptionalKey<SourceText> INPUT = NODE.optional("input", Shapes.SOURCE_TEXT,
            "What the composition's only input port reads.");
    private static final OptionalKey<MappingEntries<Literal>> CONFIG = NODE.optional("config",
            Shapes.mapOf(Shapes.LITERAL),
            "From parameter to value.");

    /** Only its file knows them. */
    @Override
    public Optional<List<String>> ports() {
        return Optional.empty();
    }

    static NodeParts read(Fields node) {
        CallConfig call = new CallConfig(node.find(USE), Partial.entries(node, INPUTS), node.get(INPUT),
                Partial.entries(node, CONFIG));
        List<SourceText> references = call.inputs.keys().isEmpty()
                ? call.input.stream().toList()
                : List.copyOf(call.inputs.values().values());
        if (call.inputs.complete()) {
            call.input.ifPresent(input -> checkRepeats(input, references, node.diagnostics()));
        }
        return new NodeParts(new Wiring(references, call.inputs.complete() && !node.isBroken(INPUT)),
                Optional.of(call));
    }

    private static void checkRepeats(SourceText input, List<SourceText> references, Diagnostics diagnostics) {
        if (references.stream().noneMatch(reference -> reference.text().equals(input.text()))) {
            diagnostics.error(Code.CONFLICT, input.span(),
                    "`input` is `%s`, which is none of the values of `inputs`".formatted(input.text()))
                    .help("remove `input`, or bind a port to it in `inputs`");
        }
    }

    /** The shape of a key that is not supported, but is taken while it says nothing. */
    static final class OnlyEmpty {
        private OnlyEmpty() {}

        static Shape<Boolean> of(String key, String help) {
            return Shapes.mapOf(Shapes.ANYTHING).refine((written, diagnostics) -> {
                if (!written.value().keys().isEmpty()) {
                    diagnostics.error(Code.NOT_SUPPORTED, written.span(), "`%s` is not supported".formatted(key))
                            .help(help);
                }
                return Optional.of(true);
            });
        }
    }
}
