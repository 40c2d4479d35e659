package dev.clinker.format.edifact;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.BlockOptions;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.WritePlan;
import dev.clinker.format.edi.interchange.OutputOptions;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.OutputDeclaration;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options of an EDIFACT output.
 *
 * @param writeUna null for as the echoed interchange did
 */
public record EdifactOutput(OutputOptions options, @Nullable Boolean writeUna, BlockOptions blocks) {
    public static final Set<Feature> FEATURES = Set.of();

    private static final Keys KEYS = new Keys("EDIFACT output options").include(OutputOptions.KEYS)
            .include(BlockOptions.KEYS);
    private static final OptionalKey<String> MESSAGE_TYPE = KEYS.optional(EdifactWritingRules.TYPE_OPTION, Shapes.TEXT,
            "The UNH's second element, such as `ORDERS:D:96A:UN`, for rows that have no `msg_type`.");
    private static final OptionalKey<Boolean> WRITE_UNA = KEYS.optional("write_una", Shapes.BOOL,
            "Whether a UNA comes first. By default, if the repeated interchange had one.");

    public static final Shape<EdifactOutput> SHAPE = KEYS.readAs(
            fields -> new EdifactOutput(OutputOptions.read(fields, MESSAGE_TYPE), fields.get(WRITE_UNA).orElse(null),
                    BlockOptions.read(fields)));

    public WritePlan plan(OutputDeclaration output, OutputFacts facts, Diagnostics diagnostics) {
        return options.plan(Unb.ENVELOPES, new EdifactWritingRules(writeUna, options.text().encoding()), output, facts,
                diagnostics);
    }

    public BuildPlan build(OutputBlocks set, Diagnostics diagnostics) {
        return new EdifactEnvelopes(options, Boolean.TRUE.equals(writeUna)).plan(set, diagnostics);
    }
}
