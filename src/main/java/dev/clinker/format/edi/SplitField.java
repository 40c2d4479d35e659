package dev.clinker.format.edi;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.edi.segment.Elements;
import dev.clinker.format.edi.segment.Leaf;
import dev.clinker.format.edi.segment.PositionNames;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** One entry of {@code split_fields}. */
public final class SplitField implements SegmentLayout.Split {
    private static final Shape<Integer> COUNT = Shapes.intBetween(1, Leaf.MOST);

    private final PositionNames positions;
    private final Entry entry;
    private final List<String> names;

    private SplitField(Entry entry, PositionNames positions) {
        this.positions = positions;
        this.entry = entry;
        this.names = IntStream.range(0, entry.leaves())
                .mapToObj(index -> leafAt(index).name(positions, entry.repetitions() > 1, entry.subcomponents() > 1))
                .toList();
    }

    /** Declares the option among a format's keys. Its value is the whole list, by position. */
    public static OptionalKey<Map<Integer, SegmentLayout.Split>> declare(Keys options, PositionNames positions) {
        Keys keys = new Keys("an entry of `split_fields`");
        Key<Integer> field = keys.required("field",
                Shapes.TEXT.refine((name, diagnostics) -> position(name, positions, diagnostics)),
                "The column to replace with its parts, such as `" + positions.name(5) + "`.");
        Key<Integer> components = keys.required("components", COUNT,
                "How many components each repetition has at most.");
        Optional<Key<Integer>> subcomponents = positions.hasSubcomponents()
                ? Optional.of(keys.withDefault("subcomponents", COUNT, 1,
                        "How many subcomponents each component has at most."))
                : Optional.empty();
        Key<Integer> repetitions = keys.withDefault("repetitions", COUNT, 1,
                "How many repetitions the field has at most.");
        Shape<Entry> entry = keys.readAs(fields -> new Entry(fields.spanned(field), fields.get(repetitions),
                fields.get(components), subcomponents.map(key -> fields.get(key)).orElse(1)));
        return options.optional("split_fields",
                Shapes.listOf(entry)
                        .refine((entries, diagnostics) -> byPosition(entries.value().values(), positions, diagnostics)),
                "The positions to replace with a column for each of their parts.");
    }

    /** Reads an option that {@link #declare} gave. */
    public static Map<Integer, SegmentLayout.Split> read(Fields fields,
            OptionalKey<Map<Integer, SegmentLayout.Split>> option, RowOptions rows) {
        if (rows.givesBusinessRows() && fields.has(option)) {
            fields.diagnostics()
                    .error(Code.CONFLICT, fields.keySpan(option), "`split_fields` does not go with `record`")
                    .help("a column's `path` reaches a part by itself, as in `PID-5-2`");
        }
        return fields.get(option).orElse(Map.of());
    }

    private record Entry(Spanned<Integer> field, int repetitions, int components, int subcomponents) {

        int leaves() {
            return repetitions * components * subcomponents;
        }
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public void cut(Segment segment, Elements element, Value[] fields, int offset) {
        if (segment.syntax().holdsDelimiters(segment.id(), element.number())) {
            fields[offset] = StringValue.slice(segment.bytes(), element.start(), element.end());
            return;
        }
        Leaf.forEach(segment, element, (leaf, text) -> {
            requireRoom(leaf.repetition(), entry.repetitions(), "repetitions", segment);
            requireRoom(leaf.component(), entry.components(), "components", segment);
            requireRoom(leaf.subcomponent(), entry.subcomponents(), "subcomponents", segment);
            int component = (leaf.repetition() - 1) * entry.components() + leaf.component() - 1;
            fields[offset + component * entry.subcomponents() + leaf.subcomponent() - 1] = text;
        });
    }

    private void requireRoom(int number, int most, String parts, Segment segment) {
        if (number > most) {
            String name = positions.name(entry.field().value());
            throw new RecordFailure(Category.VALIDATION_FAILURE, "field `" + name + "` of `"
                    + SegmentId.text(segment.id()) + "` has more " + parts + " than the " + most
                    + " in `split_fields`; raise `" + parts + "`")
                    .inField(name)
                    .withValue(Values.detach(segment.element(entry.field().value())));
        }
    }

    private Leaf leafAt(int index) {
        int component = index / entry.subcomponents();
        return new Leaf(entry.field().value(), component / entry.components() + 1, component % entry.components() + 1,
                index % entry.subcomponents() + 1);
    }

    private static Optional<Integer> position(Spanned<String> name, PositionNames positions, Diagnostics diagnostics) {
        int position = positions.position(name.value());

        if (position == 0) {
            diagnostics.error(Code.INVALID_VALUE, name.span(), "`split_fields` names the `field` `" + name.value()
                    + "`, which is not a position such as `" + positions.name(5) + "`");
            return Optional.empty();
        }
        return Optional.of(position);
    }

    private static Optional<Map<Integer, SegmentLayout.Split>> byPosition(List<Entry> entries, PositionNames positions,
            Diagnostics diagnostics) {
        Map<Integer, SegmentLayout.Split> splits = new HashMap<>();
        long leaves = 0;
        for (Entry entry : entries) {
            Spanned<Integer> field = entry.field();
            leaves += entry.leaves();
            if (leaves > PositionNames.HIGHEST) {
                diagnostics.error(Code.INVALID_VALUE, field.span(), "`split_fields` makes more than "
                        + PositionNames.HIGHEST + " columns");
                return Optional.empty();
            }
            if (splits.putIfAbsent(field.value(), new SplitField(entry, positions)) != null) {
                diagnostics.error(Code.DUPLICATE_NAME, field.span(), "`split_fields` lists `"
                        + positions.name(field.value()) + "` twice");
            }
        }
        return Optional.of(splits);
    }
}
