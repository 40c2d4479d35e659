package dev.clinker.diagnostic;

import dev.clinker.diagnostic.Diagnostic.Related;
import dev.clinker.diagnostic.Diagnostic.Severity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects what one compile finds. Belongs to one thread. */
public final class Diagnostics {
    /** Of each severity. With the bound on their texts, it bounds a refusal, whatever the pipeline holds. */
    private static final int MAX_KEPT = 1_100;
    private static final int MAX_CODE_POINTS = 1_200;
    private static final Comparator<Span> BY_POSITION = Comparator
            .comparing((Span span) -> span.file() == null ? "" : span.file())
            .thenComparingInt(Span::line)
            .thenComparingInt(Span::column);

    private final Findings findings;
    private final @Nullable String node;
    /** The calls of compositions that lie around what is added, the outermost first. */
    private final List<Spanned<String>> calls;

    public Diagnostics() {
        this(new Findings(), null, List.of());
    }

    private Diagnostics(Findings findings, @Nullable String node, List<Spanned<String>> calls) {
        this.findings = findings;
        this.node = node;
        this.calls = calls;
    }

    /** The same collection, where whatever is added names {@code node}. */
    public Diagnostics in(String node) {
        return new Diagnostics(findings, prefixOf(calls) + node, calls);
    }

    /**
     * The same collection, for the body of the call with this name. Its nodes are named {@code CALL/NODE}, each finding
     * points to the call too, and one that several calls make is said once.
     */
    public Diagnostics inCall(Spanned<String> call) {
        return new Diagnostics(findings, prefixOf(calls) + call.value(),
                Stream.concat(calls.stream(), Stream.of(call)).toList());
    }

    public Report error(Code code, Span span, String message) {
        return add(Severity.ERROR, code, span, message);
    }

    public Report warning(Code code, Span span, String message) {
        return add(Severity.WARNING, code, span, message);
    }

    /** Compare two readings to learn whether the work between them found a mistake. */
    public int errorCount() {
        return findings.errors;
    }

    public PatternBudget patterns() {
        return findings.patterns;
    }

    /** Everything found, once each, in order of position. */
    public List<Diagnostic> sorted() {
        Set<Gist> saidOfBodies = new HashSet<>();
        return findings.reports.stream()
                .filter(report -> report.calls.isEmpty() || saidOfBodies.add(report.gist()))
                .map(Report::toDiagnostic)
                .distinct()
                .sorted(Comparator.comparing(Diagnostic::span, BY_POSITION))
                .toList();
    }

    private Report add(Severity severity, Code code, Span span, String message) {
        Report report = new Report(severity, code, span, message, this);
        int count = severity == Severity.ERROR ? ++findings.errors : ++findings.warnings;
        if (count <= MAX_KEPT) {
            findings.reports.add(report);
        } else if (count == MAX_KEPT + 1) {
            String rest = "there are too many %s to list them all"
                    .formatted(severity == Severity.ERROR ? "mistakes" : "warnings");
            findings.reports.add(new Report(severity, Code.TOO_LARGE, span, rest, this).help("correct those listed"));
        }
        return report;
    }

    /** Cuts out the middle, which is where a name of absurd length will be. */
    private static String shortened(String text) {
        if (text.length() <= 2 * MAX_CODE_POINTS) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, MAX_CODE_POINTS / 2)) + "…"
                + text.substring(text.offsetByCodePoints(text.length(), -MAX_CODE_POINTS / 2));
    }

    private static String prefixOf(List<Spanned<String>> calls) {
        return calls.stream().map(call -> call.value() + "/").collect(Collectors.joining());
    }

    /** A finding in a composition, apart from the call that it was made in. */
    private record Gist(Code code, Span span, String message) {}

    private static final class Findings {
        private final List<Report> reports = new ArrayList<>();
        private final PatternBudget patterns = new PatternBudget();
        private int errors;
        private int warnings;
    }

    /** A diagnostic that is already collected, and may still be given details. */
    public static final class Report {
        private final Severity severity;
        private final Code code;
        private final Span span;
        private final String message;
        private final @Nullable String node;
        private final List<Spanned<String>> calls;
        private final List<Related> related = new ArrayList<>();
        private @Nullable String help;

        private Report(Severity severity, Code code, Span span, String message, Diagnostics place) {
            this.severity = severity;
            this.code = code;
            this.span = span;
            this.message = shortened(message);
            this.node = place.node == null ? null : shortened(place.node);
            this.calls = place.calls;
            if (span.definition() != null) {
                related.add(new Related("defined here", span.definition()));
            }
        }

        public Report help(@Nullable String text) {
            help = text == null ? null : shortened(text);
            return this;
        }

        /** Replaces the help with a did-you-mean, if one of {@code known} is near {@code unknown}. */
        public Report suggest(String unknown, Collection<String> known) {
            Suggestions.didYouMean(unknown, known).ifPresent(this::help);
            return this;
        }

        public Report related(String text, Span place) {
            related.add(new Related(shortened(text), place));
            return this;
        }

        private Gist gist() {
            return new Gist(code, span, message.replace("`" + prefixOf(calls), "`"));
        }

        private Diagnostic toDiagnostic() {
            List<Related> places = new ArrayList<>(related);
            calls.reversed().forEach(call -> places.add(new Related("in this call", call.span())));
            return new Diagnostic(severity, code, message, help, node, span, places);
        }
    }

    /** Bounds what all the regexes and globs of one compile cost together, as their own limits bound each alone. */
    public static final class PatternBudget {
        /** In the instructions that the patterns compile to. */
        private static final long TOTAL = 400_000;

        private long spent;

        PatternBudget() {}

        /** Whether a pattern of this cost may be compiled. The first refusal is reported. */
        public boolean spend(long cost, Span pattern, Diagnostics diagnostics) {
            if (cost == 0) {
                return true;
            }
            boolean wasSpent = spent > TOTAL;
            spent += cost;
            if (spent > TOTAL && !wasSpent) {
                diagnostics.error(Code.TOO_LARGE, pattern, "by this one, the regexes and globs are too large in all")
                        .help("use fewer or smaller ones; counted repeats and Unicode classes cost the most");
            }
            return spent <= TOTAL;
        }
    }
}
