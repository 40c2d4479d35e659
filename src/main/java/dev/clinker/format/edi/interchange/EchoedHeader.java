package dev.clinker.format.edi.interchange;

import dev.clinker.format.edi.segment.Elements;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The header of an interchange or a group, as it travels with each row for a writer to repeat.
 *
 * @param elements as structured text
 * @param advice the characters of the interchange's UNA; empty if it had none
 * @param ordinal of a group in its interchange, which tells apart two with the same header
 */
public record EchoedHeader(String id, List<String> elements, InterchangeDelimiters delimiters, String advice,
        long ordinal) {
    private static final int FIRST_ELEMENT = 4;

    static EchoedHeader of(Segment header, InterchangeDelimiters delimiters, String advice, long ordinal) {
        return new EchoedHeader(SegmentId.text(header.id()), elementsOf(header), delimiters, advice, ordinal);
    }

    /** As structured text; an empty one is the empty string. */
    public static List<String> elementsOf(Segment header) {
        List<String> texts = new ArrayList<>();
        Elements elements = new Elements(header);
        while (elements.next()) {
            texts.add(elements.value() instanceof StringValue text ? text.toString() : "");
        }
        return texts;
    }

    /** What {@link #toValue} made; null for anything else, such as another format's echo. */
    static @Nullable EchoedHeader from(Value value) {
        if (!(value instanceof ArrayValue(List<Value> parts) && parts.size() >= FIRST_ELEMENT
                && parts.getFirst() instanceof IntValue ordinal)) {
            return null;
        }
        List<String> texts = parts.stream().map(Value::toString).toList();
        return new EchoedHeader(texts.get(1), texts.subList(FIRST_ELEMENT, texts.size()),
                InterchangeDelimiters.parse(texts.get(2)), texts.get(3), ordinal.value());
    }

    Value toValue() {
        List<Value> parts = new ArrayList<>(List.of(new IntValue(ordinal), StringValue.of(id),
                StringValue.of(delimiters.characters()), StringValue.of(advice)));
        elements.forEach(element -> parts.add(StringValue.of(element)));
        return new ArrayValue(parts);
    }
}
