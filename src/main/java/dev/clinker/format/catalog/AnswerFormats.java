package dev.clinker.format.catalog;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.AnswerPlan;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.edifact.EdifactAcknowledgments;
import dev.clinker.format.edifact.EdifactInput;
import dev.clinker.format.edifact.EdifactOutput;
import dev.clinker.format.hl7.Hl7AnswerPlan;
import dev.clinker.format.hl7.Hl7Input;
import dev.clinker.format.hl7.Hl7Output;
import dev.clinker.format.x12.X12Acknowledgments;
import dev.clinker.format.x12.X12Input;
import dev.clinker.format.x12.X12Output;
import java.util.Optional;

/** The formats whose messages can be acknowledged. */
public final class AnswerFormats {

    private AnswerFormats() {}

    /** The {@code type} of the source and of the output that go with a value of {@code acknowledge}. */
    public static String formatOf(String kind) {
        return switch (kind) {
            case "ack" -> "hl7";
            case "contrl" -> "edifact";
            default -> "x12";
        };
    }

    /** Empty unless both are of the same message format. */
    public static Optional<AnswerPlan> plan(String kind, InputFormat source, OutputFormat output, OutputBlocks set,
            Diagnostics diagnostics) {
        if (source instanceof InputFormat.Hl7(Hl7Input in) && output instanceof OutputFormat.Hl7(Hl7Output out)) {
            return Optional.of(Hl7AnswerPlan.plan(in, out, set, diagnostics));
        }
        if (source instanceof InputFormat.X12(X12Input in) && output instanceof OutputFormat.X12(X12Output out)) {
            return Optional.of(X12Acknowledgments.plan(kind, in, out, set, diagnostics));
        }
        if (source instanceof InputFormat.Edifact(EdifactInput in)
                && output instanceof OutputFormat.Edifact(EdifactOutput out)) {
            return Optional.of(EdifactAcknowledgments.plan(in, out, set, diagnostics));
        }
        return Optional.empty();
    }
}
