package dev.clinker.format.edi.segment;

import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.function.Predicate;

/**
 * An item of a segment, by numbers from 1.
 *
 * @param component 0 for the whole repetition
 * @param subcomponent 0 for the whole component
 */
public record Position(int element, Repetitions repetitions, int component, int subcomponent) implements Selector {
    /** The first component of the first element, which in most segments says what the rest means. */
    public static final Position QUALIFIER = of(1, 1);

    public static Position of(int element, int component) {
        return new Position(element, Repetitions.ALL, component, 0);
    }

    /** The same part of another element. */
    public Position movedBy(int elements) {
        return new Position(element + elements, repetitions, component, subcomponent);
    }

    /** A segment that lacks the element, or the repetition of a given number, shows one null. */
    @Override
    public boolean anyValue(Segment segment, Predicate<Value> test) {
        Elements elements = new Elements(segment);
        if (!elements.seek(element)) {
            return !(repetitions instanceof Repetitions.Where) && test.test(Value.NULL);
        }
        Syntax syntax = segment.syntax();
        int start = elements.start();
        int number = 0;
        while (start <= elements.end()) {
            number++;
            int end = syntax.find(segment.bytes(), start, elements.end(), syntax.repetition());
            if (selects(number, segment, start, end) && test.test(item(segment, start, end, component, subcomponent))) {
                return true;
            }
            start = end + Syntax.width(syntax.repetition());
        }
        return repetitions instanceof Repetitions.Nth nth && nth.number() > number && test.test(Value.NULL);
    }

    /** Spares the commonest column, which names no repetition, the search through them. */
    @Override
    public Value first(Segment segment) {
        if (!(repetitions instanceof Repetitions.All)) {
            return Selector.super.first(segment);
        }
        Elements elements = new Elements(segment);
        if (!elements.seek(element)) {
            return Value.NULL;
        }
        int end = segment.syntax().find(segment.bytes(), elements.start(), elements.end(),
                segment.syntax().repetition());
        return item(segment, elements.start(), end, component, subcomponent);
    }

    /** Where the item is written in the repetition {@code [from, to)}. One that is absent is empty. */
    public StringValue writtenIn(Segment segment, int from, int to) {
        Syntax syntax = segment.syntax();
        int start = from;
        int end = to;
        for (int level = 1; level < Syntax.INNER_LEVELS; level++) {
            int number = level == 1 ? component : subcomponent;
            if (number > 0) {
                start = startOfPart(segment, start, end, syntax.innerSeparator(level), number);
                end = syntax.find(segment.bytes(), start, end, syntax.innerSeparator(level));
            }
        }
        return StringValue.slice(segment.bytes(), start, end);
    }

    /** Whether the repetition of this number, which is {@code [start, end)}, is among those meant. */
    public boolean selects(int number, Segment segment, int start, int end) {
        return switch (repetitions) {
            case Repetitions.All all -> true;
            case Repetitions.Nth nth -> nth.number() == number;
            case Repetitions.Where where -> where.value().equals(item(segment, start, end, where.component(), 0));
        };
    }

    private static Value item(Segment segment, int from, int to, int component, int subcomponent) {
        Syntax syntax = segment.syntax();
        int start = from;
        int end = to;
        if (component > 0) {
            start = startOfPart(segment, start, end, syntax.component(), component);
            end = syntax.find(segment.bytes(), start, end, syntax.component());
        }
        if (subcomponent > 0) {
            start = startOfPart(segment, start, end, syntax.subcomponent(), subcomponent);
            end = syntax.find(segment.bytes(), start, end, syntax.subcomponent());
        }
        return syntax.item(segment.bytes(), start, end);
    }

    /** A part that is absent starts at {@code to}, and so is empty. */
    private static int startOfPart(Segment segment, int from, int to, int separator, int number) {
        int start = from;
        for (int part = 1; part < number && start < to; part++) {
            start = segment.syntax().find(segment.bytes(), start, to, separator) + Syntax.width(separator);
        }
        return Math.min(start, to);
    }
}
