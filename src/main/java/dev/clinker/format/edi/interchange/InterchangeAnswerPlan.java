package dev.clinker.format.edi.interchange;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.AnswerPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.edi.write.BlockSegments;
import dev.clinker.plan.graph.Settings;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * The plan of an X12 or EDIFACT output that has {@code acknowledge}.
 *
 * @param building what its {@code set} and its options say, and the defaults of any output
 * @param encoding the source's option
 */
public record InterchangeAnswerPlan(InterchangeBuildPlan building, ReadingRules reading, @Nullable Charset encoding,
        AcknowledgmentRules replies) implements AnswerPlan {

    /** Sorts the paths of {@code set} into headers, and requires the interchange's control number. */
    public static BlockSegments headersOf(OutputBlocks set, Envelopes envelopes, ReadingRules reading,
            OutputOptions options, Diagnostics diagnostics) {
        int errors = diagnostics.errorCount();
        BlockSegments segments = InterchangeBuildPlan.segmentsOf(set, envelopes, reading, "", options, diagnostics);
        segments.refuseBody(diagnostics);
        if (diagnostics.errorCount() == errors) {
            InterchangeBuildPlan.require(segments.header(envelopes.interchange().header()), diagnostics,
                    envelopes.interchange().controlPosition());
        }
        if (options.messageType() != null) {
            diagnostics.error(Code.CONFLICT, set.span(),
                    "`acknowledge` gives the type of the answers, so `options` cannot");
        }
        return segments;
    }

    @Override
    public String extension() {
        return building.extension();
    }

    @Override
    public String mediaType() {
        return building.mediaType();
    }

    @Override
    public Answerer answerer(Settings settings) {
        return new InterchangeAnswerer(this, settings);
    }
}
