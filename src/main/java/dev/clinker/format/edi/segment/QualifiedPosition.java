package dev.clinker.format.edi.segment;

import dev.clinker.record.Value;
import java.util.function.Predicate;

/**
 * An item that is found by a qualifier which may stand in any element.
 *
 * @param offset its element is counted from the first one that is the {@code qualifier}
 */
public record QualifiedPosition(String qualifier, Position offset) implements Selector {

    /** The number of the first element that is this text, or 0. */
    public static int elementWith(String text, Segment segment) {
        Value wanted = Selector.valueOf(text);
        Elements elements = new Elements(segment);
        while (elements.next()) {
            if (wanted.equals(segment.syntax().item(segment.bytes(), elements.start(), elements.end()))) {
                return elements.number();
            }
        }
        return 0;
    }

    @Override
    public boolean anyValue(Segment segment, Predicate<Value> test) {
        return offset.movedBy(elementWith(qualifier, segment)).anyValue(segment, test);
    }
}
