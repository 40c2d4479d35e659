package dev.clinker.format.edi.segment;

import dev.clinker.record.StringValue;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A part of an element that has no parts itself, as a column. Every number counts from 1. */
public record Leaf(int position, int repetition, int component, int subcomponent) {
    /** The most parts of one kind that an element can be split into. */
    public static final int MOST = 999;

    /** The order in which leaves stand in a segment. */
    public static final Comparator<Leaf> ORDER = Leaf::compare;

    private static final String COUNT = "([1-9][0-9]{0,2})";
    private static final Pattern NAME = Pattern
            .compile("([a-z][0-9]+)(?:_r" + COUNT + ")?_c" + COUNT + "(?:_s" + COUNT + ")?");

    public static Leaf first(int position) {
        return new Leaf(position, 1, 1, 1);
    }

    /** The one that a column such as {@code f03_r2_c1} stands for. */
    public static Optional<Leaf> named(String column, PositionNames positions) {
        Matcher parts = NAME.matcher(column);
        int position = parts.matches() ? positions.position(parts.group(1)) : 0;
        return position == 0 || (parts.group(4) != null && !positions.hasSubcomponents())
                ? Optional.empty()
                : Optional.of(new Leaf(position, count(parts, 2), count(parts, 3), count(parts, 4)));
    }

    /** Gives the decoded text of each leaf that is not empty, in the element that {@code element} stands on. */
    public static void forEach(Segment segment, Elements element, BiConsumer<Leaf, StringValue> action) {
        first(element.number()).split(segment, element.start(), element.end(), 0, action);
    }

    public String name(PositionNames positions, boolean withRepetition, boolean withSubcomponent) {
        return positions.name(position) + (withRepetition ? "_r" + repetition : "") + "_c" + component
                + (withSubcomponent ? "_s" + subcomponent : "");
    }

    /** @param level which separator parts the text in {@code [start, end)}, whose first leaf this is */
    private void split(Segment segment, int start, int end, int level, BiConsumer<Leaf, StringValue> action) {
        Syntax syntax = segment.syntax();
        if (level == Syntax.INNER_LEVELS) {
            action.accept(this, syntax.decoded(segment.bytes(), start, end));
            return;
        }
        int separator = syntax.innerSeparator(level);
        int from = start;
        for (int number = 1; from < end; number++) {
            int to = syntax.find(segment.bytes(), from, end, separator);
            if (from < to) {
                numbered(level, number).split(segment, from, to, level + 1, action);
            }
            from = to + Syntax.width(separator);
        }
    }

    /** Written out, since a chain of comparators is slow where each message sorts its header's leaves. */
    private static int compare(Leaf left, Leaf right) {
        if (left.position != right.position) {
            return Integer.compare(left.position, right.position);
        }
        if (left.repetition != right.repetition) {
            return Integer.compare(left.repetition, right.repetition);
        }
        return left.component != right.component
                ? Integer.compare(left.component, right.component)
                : Integer.compare(left.subcomponent, right.subcomponent);
    }

    private Leaf numbered(int level, int number) {
        return number == 1
                ? this
                : new Leaf(position, level == 0 ? number : repetition, level == 1 ? number : component,
                        level == 2 ? number : subcomponent);
    }

    private static int count(Matcher parts, int group) {
        return parts.group(group) == null ? 1 : Integer.parseInt(parts.group(group));
    }
}
