package dev.clinker.format.edi.write;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.edi.segment.Elements;
import dev.clinker.format.edi.segment.Leaf;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DatePattern;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** A segment that the writer completes with defaults and numbers before it is spelled. */
public final class HeaderSegment implements SegmentTemplate.Sink {
    private final SegmentTemplate template;
    private final NavigableMap<Leaf, Entry> entries = new TreeMap<>(Leaf.ORDER);

    private record Entry(Value value, OutputBlocks.Item item) {}

    public HeaderSegment(SegmentTemplate template, Value[] values) {
        this.template = template;
        template.fill(values, this);
    }

    /** One that no path names. */
    public static HeaderSegment blank(String id, OutputBlocks.Item whole) {
        return new HeaderSegment(new SegmentTemplate(id, whole, List.of(), true, List.of()), new Value[0]);
    }

    /** Runs a job's check on the constants among the items, and reports its failure as a mistake in the plan. */
    public static void checkConstants(SegmentTemplate template, List<OutputBlocks.Item> items,
            Consumer<HeaderSegment> check,
            Diagnostics diagnostics) {
        try {
            check.accept(new HeaderSegment(template, items.stream()
                    .map(item -> Objects.requireNonNullElse(item.constant(), Value.NULL))
                    .toArray(Value[]::new)));
        } catch (RecordFailure failure) {
            diagnostics.error(Code.INVALID_VALUE, Objects.requireNonNullElse(failure.span(), template.whole().span()),
                    failure.message());
        }
    }

    /** The speller refuses them later, if need be. */
    @Override
    public boolean repeats() {
        return true;
    }

    @Override
    public void put(int element, int repetition, int component, int subcomponent, Value value, OutputBlocks.Item item) {
        entries.put(new Leaf(element, repetition, component, subcomponent), new Entry(value, item));
    }

    /** Whether any part of the element has a value. */
    public boolean has(int element) {
        Leaf next = entries.ceilingKey(Leaf.first(element));
        return next != null && next.position() == element;
    }

    /** Whether the element has more than its first part. */
    public boolean hasParts(int element) {
        Leaf next = entries.higherKey(Leaf.first(element));
        return next != null && next.position() == element;
    }

    public Value get(int element, int component) {
        Entry entry = entries.get(new Leaf(element, 1, component, 1));
        return entry == null ? Value.NULL : entry.value();
    }

    /** Empty if it has none. */
    public String text(int element, int component) {
        Value value = get(element, component);
        return value instanceof NullValue ? "" : ValueText.of(value);
    }

    /** What to name in a failure of the element. */
    public OutputBlocks.Item item(int element) {
        Entry entry = entries.get(Leaf.first(element));
        return entry == null ? template.itemsOf(element).stream().findFirst().orElse(template.whole()) : entry.item();
    }

    public void set(int element, int component, String text) {
        if (!text.isEmpty()) {
            entries.merge(new Leaf(element, 1, component, 1), new Entry(StringValue.of(text), template.whole()),
                    (before, given) -> new Entry(given.value(), before.item()));
        }
    }

    /** Sets the components of an element that has no value. */
    public void fallBack(int element, String... components) {
        if (!has(element)) {
            for (int component = 1; component <= components.length; component++) {
                set(element, component, components[component - 1]);
            }
        }
    }

    /** Gives an element those parts of another segment's that no path has set. */
    public void inherit(int element, Segment from, int theirs) {
        Elements elements = new Elements(from);
        if (template.setsWhole(element) || !elements.seek(theirs)) {
            return;
        }
        try {
            Leaf.forEach(from, elements, (leaf, text) -> entries.putIfAbsent(
                    new Leaf(element, leaf.repetition(), leaf.component(), leaf.subcomponent()),
                    new Entry(text, template.whole())));
        } catch (RecordFailure undecodable) {
            // An escape that is no text names nobody, and must not keep other messages from their answers.
        }
    }

    /**
     * Spells a date or a time of day as its place needs, or sets it if it is empty. Text stays as it is, and an int
     * gets back its leading zeros.
     */
    public void stamp(int element, int component, DatePattern pattern, DateTimeValue otherwise) {
        Value given = get(element, component);
        ByteBuilder text = new ByteBuilder();
        pattern.format(text, switch (given) {
            case DateValue date -> DateTimeValue.atMidnight(date);
            case DateTimeValue time -> time;
            case Value other -> otherwise;
        });
        if (given instanceof IntValue) {
            set(element, component, StringUtils.leftPad(ValueText.of(given), text.length(), '0'));
        } else if (given instanceof NullValue || given instanceof DateValue || given instanceof DateTimeValue) {
            set(element, component, text.toString());
        }
    }

    /** @throws RecordFailure if any of the elements is empty */
    public void require(int... elements) {
        for (int element : elements) {
            if (!has(element)) {
                throw item(element).unwritable("it is empty, but the `" + template.id() + "` needs it");
            }
        }
    }

    public void write(SegmentSpeller speller) {
        speller.start(template);
        finish(speller);
    }

    /** Writes all that follows the segment's start. */
    public void finish(SegmentSpeller speller) {
        entries.forEach((leaf, entry) -> speller.put(leaf.position(), leaf.repetition(), leaf.component(),
                leaf.subcomponent(), entry.value(), entry.item()));
        speller.end();
    }
}
