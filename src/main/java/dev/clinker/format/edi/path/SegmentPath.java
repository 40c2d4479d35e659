package dev.clinker.format.edi.path;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.format.edi.path.PathParser.WrittenPath;
import dev.clinker.format.edi.segment.QualifiedPosition;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Selector;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Where a column's value is in a message.
 *
 * @param anchors the {@code A} and {@code B} of {@code A/B/C}; each is sought after the one before, and then the target
 * @param target the segments that hold the value
 */
public record SegmentPath(List<SegmentPattern> anchors, SegmentPattern target, Selector selector) {
    /** Empty if a mistake is reported. */
    public static Optional<SegmentPath> compile(SourceText path, PathDialect dialect, Diagnostics diagnostics) {
        PathDiagnostics mistakes = new PathDiagnostics("the path `" + path.text() + "`", diagnostics);
        return PathParser.parse(path, dialect.hasShortSteps(), mistakes)
                .flatMap(written -> resolve(written, dialect, mistakes));
    }

    /** A segment's id, perhaps with a filter, as in {@code N1[ST]}. Empty if a mistake is reported. */
    public static Optional<SegmentPattern> pattern(SourceText record, PathDialect dialect, Diagnostics diagnostics) {
        PathDiagnostics mistakes = new PathDiagnostics("`" + record.text() + "`", diagnostics);
        Optional<WrittenPath> written = PathParser.parse(record, dialect.hasShortSteps(), mistakes);
        if (written.filter(path -> !path.anchors().isEmpty() || !path.steps().words().isEmpty()).isPresent()) {
            mistakes.report(record.span(), "more is named than a segment")
                    .help("write only its id, and perhaps a filter, as in `" + written.get().target().id().text()
                            + "`");
            return Optional.empty();
        }
        return written.flatMap(path -> pattern(path.target(), dialect, mistakes));
    }

    /** The segments that make a block answer for this path. */
    public SegmentPattern first() {
        return soughtAfter(0);
    }

    /** All that it names, each once. */
    public List<String> ids() {
        return Stream.concat(anchors.stream(), Stream.of(target)).flatMap(step -> step.ids().stream()).distinct()
                .toList();
    }

    /** What is sought once so many anchors are found. */
    public SegmentPattern soughtAfter(int found) {
        return found < anchors.size() ? anchors.get(found) : target;
    }

    /** Whether a segment with this id ends the search, as another of an anchor that is found does. */
    public boolean endsAt(long id, int found) {
        for (int anchor = 0; anchor < found; anchor++) {
            if (anchors.get(anchor).hasId(id)) {
                return true;
            }
        }
        return false;
    }

    public SegmentPath with(Selector other) {
        return new SegmentPath(anchors, target, other);
    }

    private static Optional<SegmentPath> resolve(WrittenPath written, PathDialect dialect, PathDiagnostics mistakes) {
        List<SegmentPattern> anchors = written.anchors().stream()
                .flatMap(head -> pattern(head, dialect, mistakes).stream())
                .toList();
        return pattern(written.target(), dialect, mistakes)
                .flatMap(target -> dialect.selector(written.steps(), mistakes)
                        .map(selector -> new SegmentPath(anchors, target, selector)))
                .filter(path -> anchors.size() == written.anchors().size());
    }

    private static Optional<SegmentPattern> pattern(WrittenPath.Head head, PathDialect dialect,
            PathDiagnostics mistakes) {
        PathToken id = head.id();
        if (dialect.trailers().contains(id.text())) {
            mistakes.report(id.span(), "`" + id.text() + "` is a trailer, which no path can read")
                    .help("the reader checks a trailer's count and control number itself");
            return Optional.empty();
        }
        return dialect.ids(id, mistakes)
                .flatMap(ids -> filter(head, dialect, mistakes).map(filter -> new SegmentPattern(ids, filter)));
    }

    private static Optional<Predicate<Segment>> filter(WrittenPath.Head head, PathDialect dialect,
            PathDiagnostics mistakes) {
        WrittenPath.Filter filter = head.filter();
        if (filter == null) {
            return Optional.of(dialect.impliedFilter(head.id().text()));
        }
        if (filter.anyElement()) {
            return Optional.of(segment -> QualifiedPosition.elementWith(filter.value(), segment) > 0);
        }
        Optional<Selector> compared = filter.steps().isEmpty()
                ? dialect.qualifier(head.id(), mistakes)
                : dialect.selector(new Steps(head.id(), filter.steps(), null, null), mistakes);
        return compared.map(selector -> selector.is(filter.value()));
    }

    /** The segments that have one of the ids and pass the filter. */
    public static final class SegmentPattern {
        private final List<String> ids;
        private final long[] packedIds;
        private final Predicate<Segment> filter;

        public SegmentPattern(List<String> ids, Predicate<Segment> filter) {
            this.ids = List.copyOf(ids);
            this.packedIds = ids.stream().mapToLong(SegmentId::of).toArray();
            this.filter = filter;
        }

        public List<String> ids() {
            return ids;
        }

        public boolean hasId(long id) {
            return ArrayUtils.contains(packedIds, id);
        }

        public Predicate<Segment> filter() {
            return filter;
        }
    }
}
