package dev.clinker.format.edi;

import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.BadFile;
import dev.clinker.format.edi.segment.Elements;
import dev.clinker.format.edi.segment.PositionNames;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a row that is one segment: the leading ones, then one for each position, or the leaves of a split one.
 * A segment that is longer than the width has further fields.
 */
public final class SegmentLayout {
    /** For the option that gives the width. It is bounded, since one number makes the plan so many columns. */
    public static final Shape<Integer> WIDTH = Shapes.intBetween(1, 1024);
    /** The default width in X12 and EDIFACT. */
    public static final int USUAL_ELEMENTS = 32;

    private final Leading[] leading;
    private final @Nullable PositionNames positions;
    private final int width;
    private final Map<Integer, Split> splits;
    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> indexes = new HashMap<>();

    /**
     * @param positions null if the leading fields are all that there is
     * @param splits by position
     */
    public SegmentLayout(List<Leading> leading, @Nullable PositionNames positions, int width,
            Map<Integer, Split> splits) {
        this.leading = leading.toArray(Leading[]::new);
        this.positions = positions;
        this.width = splits.keySet().stream().reduce(width, Math::max);
        this.splits = Map.copyOf(splits);
        leading.forEach(field -> names.add(field.name()));
        for (int position = 1; positions != null && position <= this.width; position++) {
            Split split = splits.get(position);
            names.addAll(split == null ? List.of(positions.name(position)) : split.names());
        }
        names.forEach(name -> indexes.put(name, indexes.size()));
    }

    /** Declares the option that gives the width in X12 and EDIFACT. */
    public static Key<Integer> declareMaxElements(Keys options) {
        return options.withDefault("max_elements", WIDTH, USUAL_ELEMENTS,
                "How many elements the row of a segment always has. A longer segment is still read.");
    }

    /** A field that comes before the positions: null, or text that is not empty. */
    public record Leading(String name, BiFunction<Message, Segment, Value> value) {
        /** The segment's tag, and its message's reference and type. */
        public static List<Leading> usual(String reference, String type) {
            return List.of(new Leading("seg_id", (message, segment) -> segment.tag()),
                    new Leading(reference, (message, segment) -> message.reference()),
                    new Leading(type, (message, segment) -> message.type()));
        }
    }

    /** The leaves that stand in for one position. */
    public interface Split {
        List<String> names();

        /**
         * Sets the leaves of the element that the cursor stands on. They begin at {@code offset}, and are null.
         *
         * @throws RecordFailure if it has parts for which there is no leaf
         */
        void cut(Segment segment, Elements element, Value[] fields, int offset);
    }

    /** The fields that every row has. */
    List<String> names() {
        return Collections.unmodifiableList(names);
    }

    boolean isFixed() {
        return positions == null;
    }

    /** The place of a field in a row that is long enough to have it, or -1. */
    int indexOf(String name) {
        int position = positions == null ? 0 : positions.position(name);
        return position > width ? names.size() + position - width - 1 : indexes.getOrDefault(name, -1);
    }

    String name(int index) {
        return index < names.size()
                ? names.get(index)
                : Objects.requireNonNull(positions).name(index - names.size() + width + 1);
    }

    /** The names, for a message. */
    String describe() {
        String first = Suggestions.list(names.subList(0, leading.length));
        return positions == null ? first : first + " and positions such as `" + names.get(leading.length) + "`";
    }

    /** A row's fields, all null so far. */
    Value[] blank() {
        Value[] fields = new Value[names.size()];
        Arrays.fill(fields, Value.NULL);
        return fields;
    }

    /** Fills in {@link #blank} fields, and gives them, or a longer copy if the segment is longer. */
    Value[] read(Message message, Segment segment, Value[] fields) {
        int index = 0;
        for (Leading field : leading) {
            fields[index++] = field.value().apply(message, segment);
        }
        if (positions == null) {
            return fields;
        }
        Elements elements = new Elements(segment);
        while (elements.next()) {
            if (elements.number() > width) {
                return withFurther(fields, elements, segment);
            }
            Split split = splits.isEmpty() ? null : splits.get(elements.number());
            if (split == null) {
                fields[index++] = elements.value();
            } else {
                split.cut(segment, elements, fields, index);
                index += split.names().size();
            }
        }
        return fields;
    }

    private static Value[] withFurther(Value[] fields, Elements elements, Segment segment) {
        List<Value> all = new ArrayList<>(Arrays.asList(fields));
        do {
            if (elements.number() > PositionNames.HIGHEST) {
                throw new BadFile("line " + segment.line() + ": segment `" + SegmentId.text(segment.id())
                        + "` has more than " + PositionNames.HIGHEST + " positions", segment.line());
            }
            all.add(elements.value());
        } while (elements.next());
        return all.toArray(Value[]::new);
    }
}
