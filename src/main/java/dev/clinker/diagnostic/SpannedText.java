package dev.clinker.diagnostic;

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
