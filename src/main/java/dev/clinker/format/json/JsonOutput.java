package dev.clinker.format.json;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.BlockOptions;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.WritePlan;
import dev.clinker.format.frame.FrameOptions;
import dev.clinker.format.nested.NameFaults;
import dev.clinker.format.schema.Feature;
import dev.clinker.format.schema.OutputDeclaration;
import dev.clinker.format.schema.OutputFacts;
import dev.clinker.format.text.Encodings;
import dev.clinker.format.text.TextOutput;
import dev.clinker.record.JsonText;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.Set;

/** The options of a JSON output. */
public record JsonOutput(Format format, JsonText spelling, TextOutput text, FrameOptions frames, BlockOptions blocks) {
    public static final Set<Feature> FEATURES = Set.of(Feature.MULTIPLE);

    private static final Keys KEYS = new Keys("JSON output options").include(Encodings.OUTPUT_KEYS)
            .include(FrameOptions.KEYS)
            .include(BlockOptions.KEYS);
    private static final Key<Format> FORMAT = KEYS.withDefault("format", Shapes.oneOf(Format.class), Format.ARRAY,
            "Whether the records make one array, or a line each.");
    private static final Key<Boolean> PRETTY = KEYS.withDefault("pretty", Shapes.BOOL, false,
            "Whether each key and item has an indented line of its own.");
    private static final Key<Decimals> DECIMALS = KEYS.withDefault("decimals", Shapes.oneOf(Decimals.class),
            Decimals.STRING, "Whether a decimal is a string, which no reader rounds, or a bare number.");

    public static final Shape<JsonOutput> SHAPE = KEYS.readAs(JsonOutput::read);

    /** How the file holds its records. */
    public enum Format {
        ARRAY,
        NDJSON
    }

    private enum Decimals {
        STRING,
        NUMBER
    }

    public WritePlan plan(OutputDeclaration output, OutputFacts facts, Diagnostics diagnostics) {
        JsonEncoder.check(facts.columns().names(), NameFaults.refusing(output.span(), diagnostics));
        return new JsonWritePlan(this, output.preserveNulls());
    }

    public BuildPlan build(OutputBlocks set, OutputDeclaration output, Diagnostics diagnostics) {
        frames.refuseBesideSet(diagnostics);
        return new JsonBuildPlan(new JsonWritePlan(this, output.preserveNulls()), set, diagnostics);
    }

    private static JsonOutput read(Fields fields) {
        if (fields.get(PRETTY) && fields.get(FORMAT) == Format.NDJSON) {
            fields.diagnostics().error(Code.CONFLICT, fields.keySpan(PRETTY),
                    "`pretty` does not go with `format: ndjson`, where a record is one line");
        }
        JsonText spelling = new JsonText(fields.get(PRETTY), fields.get(DECIMALS) == Decimals.NUMBER);
        return new JsonOutput(fields.get(FORMAT), spelling, Encodings.output(fields), FrameOptions.read(fields),
                BlockOptions.read(fields));
    }
}
