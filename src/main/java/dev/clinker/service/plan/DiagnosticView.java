package dev.clinker.service.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.clinker.diagnostic.Diagnostic;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A mistake or a warning, as the API shows it. */
@Schema(name = "Diagnostic")
@JsonInclude(JsonInclude.Include.NON_NULL)
public record DiagnosticView(
        @Schema(allowableValues = {
                "error", "warning"}) String severity,
        @Schema(allowableValues = {"parse", "validate", "typecheck"}) String stage,
        @Schema(example = "unknown-column") String code,
        String message,
        @Nullable String help,
        @Nullable String node,
        SpanView span,
        List<Related> related) {

    public record Related(String message, SpanView span) {}

    static List<DiagnosticView> of(List<Diagnostic> diagnostics) {
        return diagnostics.stream().map(DiagnosticView::of).toList();
    }

    private static DiagnosticView of(Diagnostic diagnostic) {
        List<Related> related = diagnostic.related().stream()
                .map(other -> new Related(other.message(), SpanView.of(other.span())))
                .toList();
        return new DiagnosticView(word(diagnostic.severity()), word(diagnostic.code().stage()), diagnostic.code().id(),
                diagnostic.message(), diagnostic.help(), diagnostic.node(), SpanView.of(diagnostic.span()), related);
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
