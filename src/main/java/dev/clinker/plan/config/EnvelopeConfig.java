package dev.clinker.plan.config;

import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.frame.Reconstruction;
import dev.clinker.plan.config.NodeConfig.NodeParts;
import dev.clinker.plan.graph.EnvelopeNode;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.MappingEntries;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An envelope node.
 *
 * @param header from section to field to expression
 * @param footer likewise
 * @param sides the keys of the inputs that follow the body in its wiring
 */
public record EnvelopeConfig(EnvelopeNode.Strategy strategy, MappingEntries<MappingEntries<SourceText>> header,
        MappingEntries<MappingEntries<SourceText>> footer, List<Spanned<String>> sides) implements NodeBody {

    private static final Shape<MappingEntries<MappingEntries<SourceText>>> SECTIONS = Shapes
            .mapOf(Shapes.mapOf(Shapes.CXL));
    private static final Keys KEYS = new Keys("an envelope's `config`");
    private static final Key<EnvelopeNode.Strategy> STRATEGY = KEYS.withDefault("strategy",
            Shapes.oneOf(EnvelopeNode.Strategy.class), EnvelopeNode.Strategy.PRESERVE,
            "Whether the records keep their frames, or all make one.");
    private static final OptionalKey<MappingEntries<MappingEntries<SourceText>>> HEADER_SECTIONS = KEYS.optional(
            "header", SECTIONS,
            "From section to field to a CXL expression, which runs once a frame and reads no column.");
    private static final OptionalKey<MappingEntries<MappingEntries<SourceText>>> FOOTER_SECTIONS = KEYS.optional(
            "footer", SECTIONS,
            "From section to field to a CXL expression over the frame's records, such as `sum(amount)`.");

    static final Keys NODE = new Keys("an envelope").mistakenFor("input", "body");
    private static final Key<SourceText> BODY = NODE.required("body", Shapes.SOURCE_TEXT,
            "The node whose records are passed on, as `NODE` or `NODE.PORT`.");
    private static final OptionalKey<SourceText> HEADER = NODE.optional(Reconstruction.HEADER, Shapes.SOURCE_TEXT,
            "The node whose record becomes each frame's section `header`.");
    private static final OptionalKey<SourceText> TRAILER = NODE.optional(Reconstruction.TRAILER, Shapes.SOURCE_TEXT,
            "The node whose record becomes each frame's section `trailer`.");
    private static final Key<Fields> CONFIG = NODE.section("config", KEYS.readAs(fields -> fields), "Optional.");

    static NodeParts read(Fields node) {
        Optional<SourceText> body = node.find(BODY).map(Spanned::value);
        List<OptionalKey<SourceText>> sides = Stream.of(HEADER, TRAILER)
                .filter(key -> body.isPresent() && node.get(key).isPresent())
                .toList();
        List<SourceText> references = Stream
                .concat(body.stream(), sides.stream().flatMap(key -> node.get(key).stream()))
                .toList();
        boolean complete = body.isPresent() && !node.isBroken(HEADER) && !node.isBroken(TRAILER);
        return new NodeParts(new Wiring(references, complete), node.find(CONFIG).map(Spanned::value)
                .map(config -> new EnvelopeConfig(config.get(STRATEGY), Partial.entries(config, HEADER_SECTIONS),
                        Partial.entries(config, FOOTER_SECTIONS),
                        sides.stream().map(key -> new Spanned<>(key.name(), node.keySpan(key))).toList())));
    }
}
