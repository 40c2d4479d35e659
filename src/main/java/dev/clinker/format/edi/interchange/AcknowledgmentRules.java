package dev.clinker.format.edi.interchange;

import dev.clinker.format.edi.segment.Elements;
import dev.clinker.format.edi.segment.Leaf;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.write.HeaderSegment;
import dev.clinker.format.edi.write.SegmentSpeller;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * What an acknowledgment says in one format. A <em>line</em> is a segment as a row: its id, and then its elements,
 * each a text or an array of its components. Immutable.
 */
public interface AcknowledgmentRules {

    /** Whether a message, or a group by its kind, is itself an acknowledgment. */
    boolean isAnswer(ClosedEnvelope received);

    List<Row> ofMessage(ClosedEnvelope message);

    /** What stands before the lines of its messages. */
    Row ofGroup(ClosedEnvelope group);

    /** What stands after those, given how many messages it has and how many of them are sound. */
    default List<Row> afterGroup(ClosedEnvelope group, long found, long sound) {
        return List.of();
    }

    /** Where each group has an answer of its own, this is used only for an interchange that has a fault. */
    Row ofInterchange(ClosedEnvelope interchange);

    /** As {@link EnvelopeRules#openInterchange}, for the answer to one that was received. */
    SegmentSpeller openInterchange(HeaderSegment header, ClosedEnvelope received, DateTimeValue jobStart,
            ByteBuilder out);

    /** Gives a group's header what it takes from that of the group which it answers. */
    default void address(HeaderSegment header, Segment received) {}

    /** Gives an answer's header its type. */
    void completeMessage(HeaderSegment header, ClosedEnvelope interchange);

    /** @param elements each a {@link Value} or a text */
    static Row line(String id, Object... elements) {
        return Row.of(Stream.concat(Stream.of(id), Stream.of(elements))
                .map(element -> element instanceof Value value ? value : StringValue.of(element.toString()))
                .toArray(Value[]::new));
    }

    /** An element of a segment that was received, for a line. */
    static Value echo(Segment received, int element) {
        List<Value> components = new ArrayList<>();
        Elements elements = new Elements(received);
        if (elements.seek(element)) {
            Leaf.forEach(received, elements, (leaf, text) -> {
                if (leaf.repetition() == 1) {
                    components.addAll(Collections.nCopies(leaf.component() - 1 - components.size(), Value.NULL));
                    components.add(text.detached());
                }
            });
        }
        return new ArrayValue(components);
    }
}
