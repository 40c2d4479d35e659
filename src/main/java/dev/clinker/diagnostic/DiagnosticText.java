package dev.clinker.diagnostic;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Diagnostics as a compiler prints them, so that editors and CI logs link them:
 *
 * <pre>
 * pipeline.yaml:31:21: error[unknown-column]: no column `prise` reaches `step`
 * 31 |       emit double = prise * 2
 *    |                     ^^^^^
 *    = help: did you mean `price`?
 * </pre>
 *
 * <p>The size of the text has a bound, whatever it is given.
 */
public final class DiagnosticText {
    private static final int MAX_DIAGNOSTICS = 100;
    private static final int MAX_RELATED = 5;
    private static final int MAX_SENTENCE_LENGTH = 1000;

    private final String pipelineName;
    private final Map<@Nullable String, FileText> files = new HashMap<>();
    private final StringBuilder out = new StringBuilder();

    private DiagnosticText(String pipelineName, Collection<FileText> texts) {
        this.pipelineName = pipelineName;
        texts.forEach(text -> files.put(text.file(), text));
    }

    /**
     * @param pipelineName what to call the file of a span that names none
     * @param texts the pipeline and the other uploads; a place in a file that is not among them gets no source line
     */
    public static String render(String pipelineName, List<Diagnostic> diagnostics, Collection<FileText> texts) {
        DiagnosticText text = new DiagnosticText(pipelineName, texts);
        List<Diagnostic> shown = mostImportant(diagnostics);
        shown.forEach(text::append);
        if (shown.size() < diagnostics.size()) {
            text.out.append("\n… and ").append(diagnostics.size() - shown.size()).append(" more\n");
        }
        return text.out.toString();
    }

    /** Keeps the order, but never lets warnings crowd out the errors that refuse the pipeline. */
    private static List<Diagnostic> mostImportant(List<Diagnostic> diagnostics) {
        return IntStream.range(0, diagnostics.size())
                .boxed()
                .sorted(Comparator.comparing(index -> diagnostics.get(index).severity()))
                .limit(MAX_DIAGNOSTICS)
                .sorted()
                .map(diagnostics::get)
                .toList();
    }

    private void append(Diagnostic diagnostic) {
        if (!out.isEmpty()) {
            out.append('\n');
        }
        String severity = diagnostic.severity().name().toLowerCase(Locale.ROOT);
        appendPlace(diagnostic.span(), severity + "[" + diagnostic.code().id() + "]", diagnostic.message());
        if (diagnostic.help() != null) {
            out.append(margin(diagnostic.span())).append(" = help: ").append(harmless(diagnostic.help())).append('\n');
        }
        diagnostic.related().stream()
                .limit(MAX_RELATED)
                .forEach(related -> appendPlace(related.span(), "note", related.message()));
    }

    private void appendPlace(Span span, String label, String message) {
        out.append(harmless(span.file() == null ? pipelineName : span.file()))
                .append(':').append(span.line())
                .append(':').append(span.column())
                .append(": ").append(label)
                .append(": ").append(harmless(message))
                .append('\n');
        FileText file = files.get(span.file());
        if (file != null) {
            Excerpt excerpt = Excerpt.of(file.line(span.line()), span);
            out.append((span.line() + " | " + excerpt.line()).stripTrailing()).append('\n');
            out.append(margin(span)).append(" | ").append(excerpt.carets()).append('\n');
        }
    }

    private static String margin(Span span) {
        return " ".repeat(Integer.toString(span.line()).length());
    }

    /** Messages and file names quote the user, who could otherwise forge a line or steer the terminal. */
    private static String harmless(String text) {
        int[] codePoints = text.codePoints().limit(MAX_SENTENCE_LENGTH + 1).toArray();
        return codePoints.length > MAX_SENTENCE_LENGTH
                ? Glyphs.show(codePoints, 0, MAX_SENTENCE_LENGTH) + "…"
                : Glyphs.show(codePoints, 0, codePoints.length);
    }

    /** The first line of a span, cut to a window around it if it is long, and the carets that go under it. */
    private record Excerpt(String line, String carets) {
        private static final int WINDOW = 120;
        private static final int LEAD_IN = 40;

        static Excerpt of(String sourceLine, Span span) {
            int[] line = sourceLine.codePoints().toArray();
            int start = Math.min(span.column() - 1, line.length);
            int from = Math.max(0, Math.min(start - LEAD_IN, line.length - WINDOW));
            int to = Math.min(line.length, from + WINDOW);
            int end = span.endLine() == span.line() ? Math.clamp(span.endColumn() - 1, start, to) : to;

            String before = (from > 0 ? "…" : "") + Glyphs.show(line, from, start);
            String marked = Glyphs.show(line, start, end);
            String after = Glyphs.show(line, end, to) + (to < line.length ? "…" : "");
            String carets = " ".repeat(Glyphs.width(before)) + "^".repeat(Math.max(1, Glyphs.width(marked)));
            return new Excerpt(before + marked + after, carets);
        }
    }
}
