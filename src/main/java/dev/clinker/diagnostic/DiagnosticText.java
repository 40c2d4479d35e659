package dev.clinker.diagnostic;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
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

    /** How a user's text looks in a terminal. */
    private static final class Glyphs {
        private static final String TAB = "    ";
        private static final int BYTE_ORDER_MARK = 0xFEFF;
        private static final int ZERO_WIDTH_JOINER = 0x200D;
        private static final int EMOJI_SELECTOR = 0xFE0F;
        private static final int CONTROL_PICTURES = 0x2400;
        private static final int REPLACEMENT = 0xFFFD;
        private static final Pattern GRAPHEME = Pattern.compile("\\X");
        /** The East Asian scripts, their punctuation and the full-width forms, but not the half-width ones. */
        private static final Pattern WIDE = Pattern.compile("[\\p{IsEmoji_Presentation}\\p{IsHan}\\u1100-\\u115F"
                + "\\u2E80-\\u33FF\\uAC00-\\uD7A3\\uFE30-\\uFE6F\\uFF01-\\uFF60\\uFFE0-\\uFFE6]");

        private Glyphs() {}

        /** Those code points, with a visible stand-in for each that would move the cursor, reorder text or hide. */
        static String show(int[] codePoints, int from, int to) {
            StringBuilder shown = new StringBuilder();
            for (int index = from; index < to; index++) {
                int codePoint = codePoints[index];
                if (codePoint == '\t') {
                    shown.append(TAB);
                } else if (codePoint < ' ') {
                    shown.appendCodePoint(CONTROL_PICTURES + codePoint);
                } else if (codePoint != BYTE_ORDER_MARK || index > 0) {
                    shown.appendCodePoint(isInvisible(codePoint) ? REPLACEMENT : codePoint);
                }
            }
            return shown.toString();
        }

        /** How many cells text from {@link #show} takes. */
        static int width(String shown) {
            return GRAPHEME.matcher(shown).results().mapToInt(grapheme -> isWide(grapheme.group()) ? 2 : 1).sum();
        }

        private static boolean isWide(String grapheme) {
            return WIDE.matcher(grapheme).lookingAt() || grapheme.indexOf(EMOJI_SELECTOR) >= 0;
        }

        private static boolean isInvisible(int codePoint) {
            return switch (Character.getType(codePoint)) {
                case Character.CONTROL, Character.SURROGATE -> true;
                case Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> true;
                case Character.FORMAT -> codePoint != ZERO_WIDTH_JOINER;
                default -> false;
            };
        }
    }
}
