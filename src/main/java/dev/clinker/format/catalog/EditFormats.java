package dev.clinker.format.catalog;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.format.edi.edit.EditDialect;
import dev.clinker.format.edi.edit.MessageEditPlan;
import dev.clinker.format.edi.interchange.OutputOptions;
import dev.clinker.format.edi.write.WriteOptions;
import dev.clinker.format.edifact.EdifactEditing;
import dev.clinker.format.edifact.EdifactInput;
import dev.clinker.format.edifact.EdifactOutput;
import dev.clinker.format.hl7.Hl7Editing;
import dev.clinker.format.hl7.Hl7Input;
import dev.clinker.format.hl7.Hl7Output;
import dev.clinker.format.x12.X12Editing;
import dev.clinker.format.x12.X12Input;
import dev.clinker.format.x12.X12Output;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The formats whose messages can be edited. */
public final class EditFormats {

    private EditFormats() {}

    /** Whether the rows of such a source can keep their messages, for an output of its own format. */
    public static boolean givesMessages(InputFormat source) {
        return (source instanceof InputFormat.Hl7(Hl7Input hl7) && hl7.rows().givesMessages())
                || (source instanceof InputFormat.X12(X12Input x12) && x12.rows().givesMessages())
                || (source instanceof InputFormat.Edifact(EdifactInput edifact) && edifact.rows().givesMessages());
    }

    /**
     * A plan that has no rules yet; empty after a mistake.
     *
     * @param sources of the rows
     * @param span of {@code edit}
     */
    public static Optional<MessageEditPlan> plan(OutputFormat output, List<InputFormat> sources, Span span,
            Diagnostics diagnostics) {
        if (output instanceof OutputFormat.Hl7(Hl7Output hl7)) {
            boolean checksPaths = sources.stream()
                    .allMatch(source -> !(source instanceof InputFormat.Hl7(Hl7Input input)) || input.checksPaths());
            boolean givesHeader = Stream.of(hl7.fileHeader(), hl7.fileHeaderFromDoc(), hl7.batchHeader())
                    .anyMatch(Objects::nonNull);
            refuse(givesHeader, hl7.writing(), span, diagnostics);
            return plan(new Hl7Editing(checksPaths), hl7.writing(), hl7.repeatsBatches());
        }
        if (output instanceof OutputFormat.X12(X12Output x12)) {
            refuse(givesHeader(x12.options()) || x12.hasGroupHeader(), x12.options().text(), span, diagnostics);
            return plan(new X12Editing(x12.building().replacement()), x12.options().text(), true);
        }
        if (output instanceof OutputFormat.Edifact(EdifactOutput edifact)) {
            refuse(givesHeader(edifact.options()) || edifact.writeUna() != null, edifact.options().text(), span,
                    diagnostics);
            return plan(new EdifactEditing(), edifact.options().text(), true);
        }
        diagnostics.error(Code.CONFLICT, span, "`edit` needs an output of type `hl7`, `x12` or `edifact`")
                .help("it writes messages in the format that they were read in");
        return Optional.empty();
    }

    private static Optional<MessageEditPlan> plan(EditDialect dialect, WriteOptions text, boolean repeatsEnvelopes) {
        return Optional.of(new MessageEditPlan(dialect, List.of(), text.encoding(), repeatsEnvelopes));
    }

    private static boolean givesHeader(OutputOptions options) {
        return options.header() != null || options.section() != null || options.messageType() != null;
    }

    private static void refuse(boolean givesHeader, WriteOptions text, Span span, Diagnostics diagnostics) {
        if (givesHeader) {
            diagnostics
                    .error(Code.CONFLICT, span, "`edit` repeats each message's own headers, so `options` can give none")
                    .help("change a header with a rule whose `record` is its id");
        }
        if (!text.segmentNewline()) {
            diagnostics
                    .error(Code.CONFLICT, span,
                            "`edit` keeps each segment's line end, so `segment_newline` has no effect")
                    .help("remove that option");
        }
    }
}
