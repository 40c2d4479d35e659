package dev.clinker.diagnostic;

/**
 * Text that knows where each of its characters stands in the uploaded file, whatever quoting, folding or aliases lie
 * between the two.
 */
public interface SourceText {

    /** A scalar that was read without its characters' places, such as a key. They are known unless it has escapes. */
    static SourceText of(Spanned<String> scalar) {
        return new SpannedText(scalar.value(), scalar.span());
    }

    String text();

    /** The place of {@code text().substring(start, end)}. */
    Span span(int start, int end);

    /** Whether the file goes on with what YAML took for a comment, but was more likely meant as part of the text. */
    default boolean isCutByComment() {
        return false;
    }

    default Span span() {
        return span(0, text().length());
    }

    /** Text of which only the place of the whole is known. */
    record SpannedText(String text, Span whole) implements SourceText {

        @Override
        public Span span(int start, int end) {
            int quotes = whole.endColumn() - whole.column() - text.codePointCount(0, text.length());
            if (whole.line() != whole.endLine() || whole.definition() != null || (quotes != 0 && quotes != 2)) {
                return whole;
            }
            int first = whole.column() + quotes / 2;
            return Span.of(whole.file(), whole.line(), first + text.codePointCount(0, start), whole.line(),
                    first + text.codePointCount(0, end));
        }
    }
}
