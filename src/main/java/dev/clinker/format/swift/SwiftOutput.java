package dev.clinker.format.swift;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.BlockOptions;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.WritePlan;
import dev.clinker.format.document.Echo;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.edi.write.ItemText;
import dev.clinker.format.edi.write.MessageWritePlan;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.OutputDeclaration;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.format.text.Encodings;
import dev.clinker.record.MapValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.nio.charset.Charset;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of a SWIFT output. */
public final class SwiftOutput {
    public static final Set<Feature> FEATURES = Set.of();

    private static final String FROM_DOC = "_from_doc";
    private static final Keys KEYS = new Keys("SWIFT output options").include(Encodings.OUTPUT_KEYS)
            .include(BlockOptions.KEYS);
    private static final List<BlockKeys> BLOCK_KEYS = Stream.of(HeaderBlock.values()).map(BlockKeys::declare).toList();

    public static final Shape<SwiftOutput> SHAPE = KEYS.readAs(SwiftOutput::new);

    private final Map<HeaderBlock, String> literals = new EnumMap<>(HeaderBlock.class);
    private final Map<HeaderBlock, Spanned<String>> echoed = new EnumMap<>(HeaderBlock.class);
    private final Charset charset;
    private final BlockOptions blocks;

    private SwiftOutput(Fields fields) {
        for (BlockKeys keys : BLOCK_KEYS) {
            fields.find(keys.literal()).ifPresent(text -> {
                literals.put(keys.block(), text.value());
                if (!HeaderBlock.isBalanced(text.value())) {
                    fields.diagnostics().error(Code.INVALID_VALUE, text.span(), "the braces in `" + keys.block().word()
                            + "` do not pair up");
                }
            });
            fields.find(keys.fromDoc()).ifPresent(section -> echoed.put(keys.block(), section));
        }
        charset = Encodings.output(fields).charset();
        blocks = BlockOptions.read(fields);
    }

    private record BlockKeys(HeaderBlock block, OptionalKey<String> literal, OptionalKey<String> fromDoc) {
        static BlockKeys declare(HeaderBlock block) {
            return new BlockKeys(block,
                    KEYS.optional(block.word(), Shapes.TEXT, "The text of block " + block.number() + "."),
                    KEYS.optional(block.word() + FROM_DOC, Shapes.TEXT,
                            "The `$doc` section whose `body` is block " + block.number() + "."));
        }
    }

    public WritePlan plan(OutputDeclaration output, OutputFacts facts, Diagnostics diagnostics) {
        MessageWritePlan.check("swift", SwiftWriter.COLUMNS::contains, Suggestions.list(SwiftWriter.COLUMNS), output,
                facts, diagnostics);
        echoed.forEach((block, section) -> checkEcho(block.word() + FROM_DOC, section, facts, diagnostics));
        return new MessageWritePlan("fin", "text/plain", sectionsWritten(), context -> new SwiftWriter(this, context));
    }

    public BlockOptions blocks() {
        return blocks;
    }

    public BuildPlan build(OutputBlocks set, OutputFacts facts, Diagnostics diagnostics) {
        echoed.forEach((block, section) -> checkEcho(block.word() + FROM_DOC, section, facts, diagnostics));
        return SwiftBuildPlan.of(this, set, sectionsWritten(), diagnostics);
    }

    Charset charset() {
        return charset;
    }

    /** What a block holds in the message of a row with these sections; null if it is left out. */
    @Nullable
    String text(HeaderBlock block, MapValue sections) {
        if (literals.isEmpty() && echoed.isEmpty()) {
            return sections.get(Echo.own(block.id())) instanceof StringValue own ? own.toString() : null;
        }
        Spanned<String> name = echoed.get(block);
        if (name == null || literals.containsKey(block)) {
            return literals.get(block);
        }
        Value body = sections.get(name.value()) instanceof MapValue section ? section.get("body") : Value.NULL;
        return body instanceof NullValue ? null : ItemText.of(body, ',', block.id());
    }

    private Set<String> sectionsWritten() {
        Stream<String> names = literals.isEmpty() && echoed.isEmpty()
                ? Stream.of(HeaderBlock.values()).map(block -> Echo.own(block.id()))
                : echoed.entrySet().stream()
                        .filter(entry -> !literals.containsKey(entry.getKey()))
                        .map(entry -> entry.getValue().value());
        return names.collect(Collectors.toUnmodifiableSet());
    }

    private static void checkEcho(String option, Spanned<String> section, OutputFacts facts, Diagnostics diagnostics) {
        Envelope.checkProvided(option, section, facts, diagnostics);
        Schema fields = facts.sections().get(section.value());
        if (fields != null && fields.indexOf("body") < 0) {
            diagnostics.error(Code.CONFLICT, section.span(), "`" + option + "` names the section `" + section.value()
                    + "`, which has no field `body`");
        }
    }
}
