package dev.clinker.format.hl7;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.WritePlan;
import dev.clinker.format.document.Envelope;
import dev.clinker.format.edi.segment.PositionNames;
import dev.clinker.format.edi.write.FieldSlot;
import dev.clinker.format.edi.write.MessageWritePlan;
import dev.clinker.format.edi.write.WriteOptions;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.OutputDeclaration;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options of an HL7 output. Each header is null if it is not given. */
public record Hl7Output(@Nullable BatchHeader fileHeader, @Nullable Spanned<String> fileHeaderFromDoc,
        @Nullable BatchHeader batchHeader, boolean repeatsBatches, WriteOptions writing, Hl7BuildOptions building) {
    public static final Set<Feature> FEATURES = Set.of();

    static final String EXTENSION = "hl7";
    static final String MEDIA_TYPE = "application/hl7-v2";

    private static final Keys KEYS = new Keys("HL7 output options").include(WriteOptions.KEYS)
            .include(Hl7BuildOptions.KEYS);
    private static final OptionalKey<BatchHeader> FILE_HEADER = KEYS.optional("file_header", BatchHeader.shape("FHS"),
            "The fields of an FHS around the whole output, from the encoding characters on.");
    private static final OptionalKey<String> FILE_HEADER_FROM_DOC = KEYS.optional("file_header_from_doc", Shapes.TEXT,
            "The `$doc` section of the first row to write as the FHS.");
    private static final OptionalKey<BatchHeader> BATCH_HEADER = KEYS.optional("batch_header", BatchHeader.shape("BHS"),
            "The fields of a BHS around all messages, from the encoding characters on.");
    private static final Key<Boolean> REPEAT_BATCHES = KEYS.withDefault("repeat_batches", Shapes.BOOL, true,
            "Whether a message is written inside the FHS and BHS that it was read in, unless others are given.");

    public static final Shape<Hl7Output> SHAPE = KEYS.readAs(fields -> new Hl7Output(
            fields.get(FILE_HEADER).orElse(null), fields.find(FILE_HEADER_FROM_DOC).orElse(null),
            fields.get(BATCH_HEADER).orElse(null), fields.get(REPEAT_BATCHES), WriteOptions.read(fields),
            Hl7BuildOptions.read(fields)));

    public WritePlan plan(OutputDeclaration output, OutputFacts facts, Diagnostics diagnostics) {
        MessageWritePlan.check("hl7", SegmentColumns::takes, "`seg_id`, positions such as `f05` and their parts such "
                + "as `f05_c2`", output, facts, diagnostics);
        FieldSlot.overlap(facts.columns().names(), PositionNames.FIELDS)
                .ifPresent(problem -> diagnostics.error(Code.CONFLICT, output.span(), problem));
        if (fileHeaderFromDoc != null) {
            Envelope.checkProvided(FILE_HEADER_FROM_DOC.name(), fileHeaderFromDoc, facts, diagnostics);
        }
        return new MessageWritePlan(EXTENSION, MEDIA_TYPE,
                MessageWritePlan.echoing(fileHeader == null ? fileHeaderFromDoc : null),
                context -> new Hl7Writer(this, context));
    }

    public BuildPlan build(OutputBlocks set, Diagnostics diagnostics) {
        return building.plan(set, this, diagnostics);
    }
}
