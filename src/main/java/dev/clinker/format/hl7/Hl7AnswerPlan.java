package dev.clinker.format.hl7;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.AnswerPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.edi.write.BlockSegments;
import dev.clinker.plan.graph.Settings;

/** The plan of an HL7 output that has {@code acknowledge}. */
public record Hl7AnswerPlan(Hl7Input source, Hl7Output output, BlockSegments headers) implements AnswerPlan {

    public static AnswerPlan plan(Hl7Input source, Hl7Output output, OutputBlocks set, Diagnostics diagnostics) {
        set.envelope().stream().findFirst().ifPresent(item -> diagnostics
                .error(Code.CONFLICT, item.path().span(), "an ACK has no `envelope`")
                .help("put the paths into its `MSH` in `header`"));
        BlockSegments headers = Hl7BuildOptions.segmentsOf(set, source.checksPaths(), output, diagnostics);
        headers.refuseBody(diagnostics);
        return new Hl7AnswerPlan(source, output, headers);
    }

    @Override
    public String extension() {
        return Hl7Output.EXTENSION;
    }

    @Override
    public String mediaType() {
        return Hl7Output.MEDIA_TYPE;
    }

    @Override
    public Answerer answerer(Settings settings) {
        return new Hl7Answerer(this, settings);
    }
}
