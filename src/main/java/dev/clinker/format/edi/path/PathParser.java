package dev.clinker.format.edi.path;

import dev.clinker.diagnostic.SourceText;
import dev.clinker.format.edi.segment.SegmentId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads the grammar of paths.
 *
 * <pre>
 * path   = {head "/"} head [first ["[" word ["=" text] "]"] {mark word}]
 * head   = word ["[" [(word {mark word} | "*") "="] text "]"]
 * first  = mark word | digit digit | "+" word
 * mark   = "-" | "."
 * </pre>
 */
final class PathParser {
    private static final int SHORT_STEP = 2;
    private static final int LONGEST_ID = 3;
    private static final String ANY_ELEMENT = "*=";

    private final SourceText source;
    private final String text;
    private final boolean shortSteps;
    private final PathDiagnostics mistakes;
    private int at;

    private PathParser(SourceText source, boolean shortSteps, PathDiagnostics mistakes) {
        this.source = source;
        this.text = source.text();
        this.shortSteps = shortSteps;
        this.mistakes = mistakes;
    }

    static Optional<WrittenPath> parse(SourceText source, boolean shortSteps, PathDiagnostics mistakes) {
        try {
            return Optional.of(new PathParser(source, shortSteps, mistakes).path());
        } catch (Malformed reported) {
            return Optional.empty();
        }
    }

    private WrittenPath path() {
        List<WrittenPath.Head> anchors = new ArrayList<>();
        WrittenPath.Head target = head();
        while (take('/')) {
            anchors.add(target);
            target = head();
        }
        Steps steps = steps(target);

        if (at < text.length()) {
            throw expected("`-`, `.` or the end of the path");
        }
        return new WrittenPath(anchors, target, steps);
    }

    private WrittenPath.Head head() {
        int start = at;
        PathToken id = word("a segment's id");
        int length = at - start;
        if (shortSteps && length > LONGEST_ID && length <= LONGEST_ID + SHORT_STEP && isShortStep(at - SHORT_STEP)) {
            at -= SHORT_STEP;
            return new WrittenPath.Head(wordFrom(start), null);
        }
        return new WrittenPath.Head(id, sees('[') ? filter() : null);
    }

    private WrittenPath.Filter filter() {
        int close = openBracket();
        List<PathToken> steps = new ArrayList<>();
        boolean anyElement = shortSteps && text.startsWith(ANY_ELEMENT, at);
        if (anyElement) {
            at += ANY_ELEMENT.length();
        } else if (text.substring(at, close).contains("=")) {
            do {
                steps.add(word("a step"));
            } while (takeMark());
            if (!take('=')) {
                throw expected("`=`");
            }
        } else if (at == close) {
            throw expected("a value to look for");
        }
        return new WrittenPath.Filter(steps, anyElement, valueUpTo(close));
    }

    private Steps steps(WrittenPath.Head head) {
        PathToken id = head.id();
        WrittenPath.Filter filter = head.filter();
        List<PathToken> words = new ArrayList<>();
        String countedFrom = null;
        if (filter != null && filter.anyElement() && take('+')) {
            countedFrom = filter.value();
            words.add(word("a number of elements"));
        } else if (shortSteps && isShortStep(at)) {
            at += SHORT_STEP;
            words.add(wordFrom(at - SHORT_STEP));
        } else if (takeMark()) {
            words.add(word("a step"));
        } else {
            return new Steps(id, words, null, null);
        }
        Steps.Repetition repetition = sees('[') ? repetition() : null;
        while (takeMark()) {
            words.add(word("a step"));
        }
        return new Steps(id, words, repetition, countedFrom);
    }

    private Steps.Repetition repetition() {
        int close = openBracket();
        PathToken word = word("a repetition's number, or a component and `=`,");
        if (take('=')) {
            return new Steps.Repetition(word, valueUpTo(close));
        }
        if (!take(']')) {
            throw expected("`=` or `]`");
        }
        return new Steps.Repetition(word, null);
    }

    /** Steps over a {@code [}, and gives the place of its {@code ]}. */
    private int openBracket() {
        int close = text.indexOf(']', at);
        if (close < 0) {
            mistakes.report(source.span(at, text.length()), "this `[` is never closed");
            throw new Malformed();
        }
        at++;
        return close;
    }

    private String valueUpTo(int close) {
        String value = text.substring(at, close);
        at = close + 1;
        return value;
    }

    private PathToken word(String what) {
        int start = at;
        while (at < text.length() && (SegmentId.isLetterOrDigit(text.charAt(at)) || sees('_'))) {
            at++;
        }
        if (at == start) {
            throw expected(what);
        }
        return wordFrom(start);
    }

    private PathToken wordFrom(int start) {
        return new PathToken(text.substring(start, at), source.span(start, at));
    }

    private boolean isShortStep(int start) {
        return start + SHORT_STEP <= text.length() && StringUtils.isNumeric(text.substring(start, start + SHORT_STEP));
    }

    private boolean takeMark() {
        return take('-') || take('.');
    }

    private boolean take(char wanted) {
        boolean found = sees(wanted);
        at += found ? 1 : 0;
        return found;
    }

    private boolean sees(char wanted) {
        return at < text.length() && text.charAt(at) == wanted;
    }

    private Malformed expected(String what) {
        if (at == text.length()) {
            mistakes.report(source.span(), what + " is missing at the end");
        } else {
            int end = text.offsetByCodePoints(at, 1);
            mistakes.report(source.span(at, end), "`" + text.substring(at, end) + "` stands where " + what + " must");
        }
        return new Malformed();
    }

    /** Ends the parse once its mistake is reported. */
    private static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Malformed() {
            super(null, null, false, false);
        }
    }

    /**
     * A path that follows the grammar, before any format has said what its words mean.
     *
     * @param anchors the {@code A} and {@code B} of {@code A/B/C}
     */
    record WrittenPath(List<Head> anchors, Head target, Steps steps) {
        /** A segment's id and filter. */
        record Head(PathToken id, @Nullable Filter filter) {}

        /** @param steps none in {@code [Q]}, and in {@code [*=Q]}, which has {@code anyElement} */
        record Filter(List<PathToken> steps, boolean anyElement, String value) {}
    }
}
