package dev.clinker.format.edi.write;

import dev.clinker.diagnostic.Span;
import dev.clinker.format.edi.path.PathDiagnostics;
import dev.clinker.format.edi.path.PathDialect;
import dev.clinker.format.edi.path.Steps;
import dev.clinker.format.edi.segment.Leaf;
import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.Repetitions;
import dev.clinker.format.edi.segment.Selector;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * What the paths of {@code set} may name in one format.
 *
 * @param places gives nothing only after reporting why
 * @param envelopeIds the segments of the block {@code envelope}
 * @param messageHeader the segment that opens a message; empty if there is none
 * @param separators those that someone may put in a constant, meaning them as such
 */
public record SegmentGrammar(PathDialect paths, BiFunction<Steps, PathDiagnostics, Optional<Position>> places,
        List<String> envelopeIds, String messageHeader, String separators) {

    /** Of a format whose steps lead to numbered parts. */
    public static SegmentGrammar numbered(PathDialect paths, List<String> envelopeIds, String messageHeader,
            String separators) {
        return new SegmentGrammar(paths,
                (steps, mistakes) -> paths.selector(steps, mistakes).flatMap(item -> writable(item, steps, mistakes)),
                envelopeIds, messageHeader, separators);
    }

    private static Optional<Position> writable(Selector item, Steps steps, PathDiagnostics mistakes) {
        Span last = steps.words().getLast().span();
        if (!(item instanceof Position position)) {
            mistakes.report(last, "this item can be read, but not set");
            return Optional.empty();
        }
        int repetition = position.repetitions() instanceof Repetitions.Nth nth ? nth.number() : 1;
        int filtered = position.repetitions() instanceof Repetitions.Where where ? where.component() : 1;
        if (IntStream.of(position.element(), repetition, filtered, position.component(), position.subcomponent())
                .anyMatch(number -> number > Leaf.MOST)) {
            mistakes.report(last, "no number may be above " + Leaf.MOST);
            return Optional.empty();
        }
        return Optional.of(position);
    }
}
