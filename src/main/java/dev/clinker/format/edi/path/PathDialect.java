package dev.clinker.format.edi.path;

import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Selector;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.record.Kind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What the words of a path mean in one format. A method gives nothing only after reporting why. */
public interface PathDialect {
    /** Whether two digits right after an id or a filter are a step, as in {@code BEG03}. */
    boolean hasShortSteps();

    /** The ids that a word stands for, in a path, {@code record} or {@code within}: one, unless it is a wildcard. */
    Optional<List<String>> ids(PathToken id, PathDiagnostics mistakes);

    /** The segments that no path can name. */
    Set<String> trailers();

    /** What the steps lead to. Their id has passed {@link #ids}. */
    Optional<Selector> selector(Steps steps, PathDiagnostics mistakes);

    /** What a filter without steps compares. */
    default Optional<Selector> qualifier(PathToken id, PathDiagnostics mistakes) {
        return Optional.of(Position.QUALIFIER);
    }

    /** The path's selector for a date or date_time column that does not say how its values are spelled. */
    default Selector ofDates(SegmentPath path, Kind kind) {
        return path.selector();
    }

    /** The path's selector for a column of one value, where the first repetition may be only a part of that value. */
    default Selector ofOneValue(SegmentPath path, DeclaredColumn column) {
        return path.selector();
    }

    /** Whether the text that a path reads goes on in the segments of the same id that directly follow. */
    default boolean continues(SegmentPath path) {
        return false;
    }

    /** The filter that an id has when none is written. */
    default Predicate<Segment> impliedFilter(String id) {
        return segment -> true;
    }
}
