package dev.clinker.cxl.syntax;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Under {@code >}, and between quotes, YAML joins lines into one. A comment then runs on over the lines written
 * below it, and would switch them off without a word.
 */
final class FoldedComments {
    private static final Pattern WORD = Pattern.compile("\\S+");
    private static final Pattern STATEMENT = Pattern.compile("let|emit|filter|distinct|trace|use");
    /** How a line starts that goes on with the expression above the comment, which would still compile without it. */
    private static final Pattern CONTINUATION = Pattern.compile("and|or|else|[-+*/%]|[=!<>]=|[<>]|\\?\\?|\\.\\w+\\(.*");
    private static final String HELP = "start the CXL with `|`, which keeps its line breaks";

    private final SourceText source;
    private final Diagnostics diagnostics;

    FoldedComments(SourceText source, Diagnostics diagnostics) {
        this.source = source;
        this.diagnostics = diagnostics;
    }

    /**
     * Where to read on after the comment from {@code start} to {@code end}: at its end, or at the code that it has
     * swallowed. Other text may be the comment's own, wrapped by a tool, and only draws a warning.
     */
    int readOnAfter(int start, int end) {
        int line = lineAt(start);
        if (lineAt(end - 1) == line) {
            return end;
        }
        Matcher word = WORD.matcher(source.text()).region(start, end);
        while (word.find()) {
            int previous = line;
            line = lineAt(word.start());
            if (line == previous || word.group().startsWith("#")) {
                continue;
            }
            Span span = source.span(word.start(), word.end());
            String message = "YAML joins this line to the comment above it, so it would never run";
            if (STATEMENT.matcher(word.group()).matches() || CONTINUATION.matcher(word.group()).matches()) {
                diagnostics.error(Code.SYNTAX, span, message).help(HELP);
                return word.start();
            }
            diagnostics.warning(Code.NO_EFFECT, span, message).help(HELP);
        }
        return end;
    }

    private int lineAt(int offset) {
        Span span = source.span(offset, offset + 1);
        return Objects.requireNonNullElse(span.definition(), span).line();
    }
}
