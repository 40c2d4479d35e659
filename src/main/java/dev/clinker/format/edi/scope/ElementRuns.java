package dev.clinker.format.edi.scope;

import dev.clinker.format.edi.segment.Elements;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.record.ByteBuilder;
import java.util.function.Consumer;

/** The option {@code each}: a segment that repeats a run of {@code size} elements, from the element {@code from} on. */
public record ElementRuns(int from, int size) {

    /** Gives the segment once for each run that is not empty, with that run in the place of the first. */
    void cut(Segment segment, Consumer<Segment> each) {
        Elements elements = new Elements(segment);
        if (!elements.seek(from)) {
            return;
        }
        int sharedEnd = elements.start();
        do {
            int start = elements.start();
            boolean isEmpty = start == elements.end();
            for (int taken = 1; taken < size && elements.next(); taken++) {
                isEmpty &= elements.start() == elements.end();
            }
            if (!isEmpty) {
                ByteBuilder text = new ByteBuilder().append(segment.bytes(), segment.start(), sharedEnd)
                        .append(segment.bytes(), start, elements.end());
                each.accept(Segment.of(segment.id(), text.toStringValue(), segment.syntax(), segment.line()));
            }
        } while (elements.next());
    }
}
