package dev.clinker.format.edi.interchange;

import dev.clinker.format.edi.path.PathDiagnostics;
import dev.clinker.format.edi.path.PathDialect;
import dev.clinker.format.edi.path.PathToken;
import dev.clinker.format.edi.path.PositionResolver;
import dev.clinker.format.edi.path.SegmentPath;
import dev.clinker.format.edi.path.Steps;
import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.QualifiedPosition;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Selector;
import dev.clinker.record.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Paths whose steps are an element's number and a component's, and then perhaps an end of a range of dates.
 *
 * @param impliedQualifiers by id, the filter that it has when none is written
 */
record NumberedPaths(Set<String> trailers, Map<String, String> impliedQualifiers, DateCodes dateCodes)
        implements
            PathDialect {
    private static final Pattern ID = Pattern.compile("[A-Z][A-Z0-9]{1,2}");
    private static final List<String> PARTS = List.of("element", "component");

    @Override
    public boolean hasShortSteps() {
        return true;
    }

    @Override
    public Optional<List<String>> ids(PathToken id, PathDiagnostics mistakes) {
        if (!ID.matcher(id.text()).matches()) {
            mistakes.report(id.span(), "`" + id.text() + "` is not a segment's id")
                    .help("an id is a capital and one or two more capitals or digits, such as `N1` or `DTM`");
            return Optional.empty();
        }
        return Optional.of(List.of(id.text()));
    }

    @Override
    public Optional<Selector> selector(Steps steps, PathDiagnostics mistakes) {
        List<PathToken> words = steps.words();
        String last = words.size() > 1 ? words.getLast().text() : "";
        boolean picksEnd = last.equals("from") || last.equals("to");
        Steps numbered = picksEnd
                ? new Steps(steps.id(), words.subList(0, words.size() - 1), steps.repetition(), null)
                : steps;
        String qualifier = steps.countedFrom();
        return PositionResolver
                .of(numbered, PARTS, (before, step) -> PositionResolver.counted(step, mistakes), mistakes)
                .<Selector>map(position -> qualifier == null ? position : new QualifiedPosition(qualifier, position))
                .map(item -> picksEnd ? dateCodes.endOf(steps.id().text(), item, last.equals("to")) : item);
    }

    @Override
    public Selector ofDates(SegmentPath path, Kind kind) {
        return dateCodes.respelling(path, kind);
    }

    @Override
    public Predicate<Segment> impliedFilter(String id) {
        String qualifier = impliedQualifiers.get(id);
        return qualifier == null ? segment -> true : Position.QUALIFIER.is(qualifier);
    }
}
