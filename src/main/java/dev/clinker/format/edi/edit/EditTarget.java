package dev.clinker.format.edi.edit;

import dev.clinker.format.edi.segment.Elements;
import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.QualifiedPosition;
import dev.clinker.format.edi.segment.Repetitions;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.StringValue;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One path of a rule's {@code set}.
 *
 * @param filter of the segment, as the path has it
 * @param qualifier the {@code Q} of {@code [*=Q]+1}, from whose element the position counts; or null
 * @param readsItem whether its expression reads {@code it}
 */
record EditTarget(String path, Predicate<Segment> filter, Position position, @Nullable String qualifier,
        boolean readsItem) {

    /** Takes each item that a path leads to. */
    @FunctionalInterface
    interface ItemAction {

        /**
         * @param address for {@link SegmentChanges#add}
         * @param written empty if the item is absent
         */
        void accept(int[] address, StringValue written);
    }

    /** Whether it leads to a whole field, repetitions and all. */
    boolean isField() {
        return position.component() == 0 && position.repetitions() instanceof Repetitions.All;
    }

    /** Whether it sets repetitions of this element one by one, without naming one by its number. */
    boolean repeatsIn(int element) {
        return position.element() == element && !isField() && !(position.repetitions() instanceof Repetitions.Nth);
    }

    void forEachItem(Segment segment, ItemAction action) {
        if (!filter.test(segment)) {
            return;
        }
        int element = position.element() + (qualifier == null ? 0 : QualifiedPosition.elementWith(qualifier, segment));
        Elements elements = new Elements(segment);
        boolean exists = elements.seek(element);
        int start = exists ? elements.start() : segment.end();
        int limit = exists ? elements.end() : segment.end();
        if (isField()) {
            action.accept(new int[]{element}, StringValue.slice(segment.bytes(), start, limit));
            return;
        }
        Syntax syntax = segment.syntax();
        int number = 0;
        while (start <= limit) {
            int end = syntax.find(segment.bytes(), start, limit, syntax.repetition());
            if (position.selects(++number, segment, start, end)) {
                action.accept(address(element, number), position.writtenIn(segment, start, end));
            }
            start = end + Syntax.width(syntax.repetition());
        }
        if (position.repetitions() instanceof Repetitions.Nth nth && nth.number() > number) {
            action.accept(address(element, nth.number()), StringValue.EMPTY);
        }
    }

    /** Whether the two lead to one item, or to an item and a part of it, in every segment that both apply to. */
    boolean overlaps(EditTarget other) {
        Position theirs = other.position;
        boolean sameRepetitions = position.repetitions().equals(theirs.repetitions())
                || position.repetitions() instanceof Repetitions.All || theirs.repetitions() instanceof Repetitions.All;
        return Objects.equals(qualifier, other.qualifier) && position.element() == theirs.element() && sameRepetitions
                && meet(position.component(), theirs.component())
                && meet(position.subcomponent(), theirs.subcomponent());
    }

    private static boolean meet(int part, int otherPart) {
        return part == otherPart || part == 0 || otherPart == 0;
    }

    private int[] address(int element, int repetition) {
        if (position.component() == 0) {
            return new int[]{element, repetition};
        }
        return position.subcomponent() == 0
                ? new int[]{element, repetition, position.component()}
                : new int[]{element, repetition, position.component(), position.subcomponent()};
    }
}
