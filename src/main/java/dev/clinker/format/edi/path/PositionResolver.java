package dev.clinker.format.edi.path;

import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.Repetitions;
import dev.clinker.format.edi.segment.Selector;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns steps into the {@link Position} that they lead to, for the formats whose segments have numbered parts. */
public final class PositionResolver {
    private PositionResolver() {}

    /**
     * @param parts what each step goes into, outermost first, such as "element" and "component"
     * @return empty if a mistake is reported
     */
    public static Optional<Position> of(Steps steps, List<String> parts, Numbering numbering,
            PathDiagnostics mistakes) {
        List<PathToken> words = steps.words();
        String id = steps.id().text();
        if (words.isEmpty()) {
            mistakes.report(steps.id().span(), "no " + parts.getFirst() + " of `" + id + "` is named")
                    .help("add its number, as in `" + id + "-1`");
            return Optional.empty();
        }
        if (words.size() > parts.size()) {
            mistakes.report(words.get(parts.size()).span(), "a " + parts.getLast() + " has no parts to step into");
            return Optional.empty();
        }
        List<Integer> numbers = new ArrayList<>();
        for (PathToken word : words) {
            Optional<Integer> number = numbering.number(List.copyOf(numbers), word);
            if (number.isEmpty()) {
                return Optional.empty();
            }
            numbers.add(number.get());
        }
        return repetitions(steps.repetition(), numbers.getFirst(), numbering, mistakes)
                .map(chosen -> new Position(numbers.getFirst(), chosen, orWhole(numbers, 1), orWhole(numbers, 2)));
    }

    /** The number that a word spells, which must be 1 or more. */
    public static Optional<Integer> counted(PathToken word, PathDiagnostics mistakes) {
        if (word.number() < 1) {
            mistakes.report(word.span(), "`" + word.text() + "` is not a number from 1");
            return Optional.empty();
        }
        return Optional.of(word.number());
    }

    private static Optional<Repetitions> repetitions(Steps.@Nullable Repetition written, int element,
            Numbering numbering, PathDiagnostics mistakes) {
        if (written == null) {
            return Optional.of(Repetitions.ALL);
        }
        String text = written.value();
        if (text == null) {
            return counted(written.word(), mistakes).map(Repetitions.Nth::new);
        }
        Value value = Selector.valueOf(text);
        return numbering.number(List.of(element), written.word()).map(number -> new Repetitions.Where(number, value));
    }

    private static int orWhole(List<Integer> numbers, int depth) {
        return depth < numbers.size() ? numbers.get(depth) : 0;
    }

    /** A format's check of each step, which may know names and which parts exist. */
    @FunctionalInterface
    public interface Numbering {
        /**
         * @param before the numbers of the steps that lead up to this one
         * @return empty if a mistake is reported
         */
        Optional<Integer> number(List<Integer> before, PathToken step);
    }
}
