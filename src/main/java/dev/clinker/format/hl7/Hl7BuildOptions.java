package dev.clinker.format.hl7;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.BlockOptions;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.MessageWriter;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.Resources;
import dev.clinker.format.edi.write.BlockSegments;
import dev.clinker.format.edi.write.SegmentGrammar;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.ValueText;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options of an HL7 output that go with {@code set}.
 *
 * @param messageType MSH-9, with its components
 */
public record Hl7BuildOptions(BlockOptions blocks, @Nullable String messageType, boolean validates) {
    static final Keys KEYS = new Keys("building HL7").include(BlockOptions.KEYS);
    private static final OptionalKey<String> MESSAGE_TYPE = KEYS.optional("message_type", Shapes.TEXT,
            "With `set`: MSH-9, such as `ORU^R01^ORU_R01`.");
    private static final Key<Boolean> VALIDATE = KEYS.withDefault("validate", Shapes.BOOL, false,
            "With `set`: whether a message that breaks the standard of its MSH-12 fails, rather than being written.");

    static Hl7BuildOptions read(Fields fields) {
        return new Hl7BuildOptions(BlockOptions.read(fields, MESSAGE_TYPE, VALIDATE),
                fields.get(MESSAGE_TYPE).orElse(null),
                fields.get(VALIDATE));
    }

    BuildPlan plan(OutputBlocks set, Hl7Output options, Diagnostics diagnostics) {
        int errors = diagnostics.errorCount();
        BlockSegments segments = segmentsOf(set, isOfKnownVersion(set), options, diagnostics);
        if (messageType == null && segments.header("MSH").itemsOf(Hl7Builder.TYPE).isEmpty()
                && diagnostics.errorCount() == errors) {
            diagnostics.error(Code.CONFLICT, set.span(),
                    "the output needs the option `message_type`, or `MSH-9` in the block `header`");
        }
        return new Plan(options, segments);
    }

    /** Sorts the paths into segments, and refuses the options that make batches in another way. */
    static BlockSegments segmentsOf(OutputBlocks set, boolean checksPaths, Hl7Output options, Diagnostics diagnostics) {
        if (options.fileHeader() != null || options.fileHeaderFromDoc() != null || options.batchHeader() != null) {
            diagnostics.error(Code.CONFLICT, set.span(),
                    "`file_header`, `file_header_from_doc` and `batch_header` do not go with `set`")
                    .help("give the fields paths in the block `envelope`, such as `BHS-3`");
        }
        return new BlockSegments(set,
                SegmentGrammar.numbered(new Hl7Paths(checksPaths), List.of("FHS", "BHS"), "MSH", "|^~&"),
                item -> false, diagnostics);
    }

    /** Paths are checked against v2.5, unless MSH-12 may name a later version. */
    private static boolean isOfKnownVersion(OutputBlocks set) {
        return set.message().items().stream()
                .filter(item -> Stream.of("MSH-12", "MSH.version_id").anyMatch(item.path().value()::startsWith))
                .allMatch(item -> item.constant() != null && ValueText.of(item.constant()).compareTo("2.5") <= 0);
    }

    private record Plan(Hl7Output options, BlockSegments segments) implements BuildPlan {

        @Override
        public String extension() {
            return Hl7Output.EXTENSION;
        }

        @Override
        public String mediaType() {
            return Hl7Output.MEDIA_TYPE;
        }

        @Override
        public MessageWriter writer(Resources resources, DateTimeValue jobStart) {
            return new Hl7Builder(options, segments, jobStart, Hl7Builder.USUAL_DECLARATION);
        }

        @Override
        public MessageWriter.Start envelopeOf(int item) {
            return segments.header("BHS").takes(item) ? MessageWriter.Start.GROUP : MessageWriter.Start.INTERCHANGE;
        }
    }
}
