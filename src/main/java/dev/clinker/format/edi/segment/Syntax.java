package dev.clinker.format.edi.segment;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.Arrays;

/**
 * The separators of a message, as code points. By itself it knows no escapes, which is all that X12 needs; a format
 * that has them overrides how separators are found and how text is decoded.
 */
public class Syntax {
    /** In place of a separator that a message does not have. */
    public static final int NONE = -1;
    /** How many levels of parts an element has: repetitions, components and subcomponents. */
    public static final int INNER_LEVELS = 3;
    public static final Syntax WITHOUT_SEPARATORS = new Syntax(NONE, NONE, NONE, NONE);

    private static final int FIRST_NON_ASCII = 0x80;

    private final int element;
    private final int repetition;
    private final int component;
    private final int subcomponent;

    public Syntax(int element, int repetition, int component, int subcomponent) {
        this.element = element;
        this.repetition = repetition;
        this.component = component;
        this.subcomponent = subcomponent;
    }

    public final int element() {
        return element;
    }

    public final int repetition() {
        return repetition;
    }

    public final int component() {
        return component;
    }

    public final int subcomponent() {
        return subcomponent;
    }

    /** The separator of one of the {@link #INNER_LEVELS}, counted from 0. */
    public final int innerSeparator(int level) {
        return switch (level) {
            case 0 -> repetition;
            case 1 -> component;
            default -> subcomponent;
        };
    }

    /** The first {@code separator} in {@code [from, to)} that is not escaped, or {@code to}. */
    public int find(byte[] bytes, int from, int to, int separator) {
        return indexOf(bytes, from, to, separator);
    }

    /** Where the element with this {@code number}, which starts at {@code from}, ends. */
    public int endOfElement(int number, byte[] bytes, int from, int to) {
        return find(bytes, from, to, element);
    }

    /** Whether this element of a segment declares separators, and so has no parts whatever it looks like. */
    public boolean holdsDelimiters(long id, int number) {
        return false;
    }

    /** Text with every escape decoded. */
    public StringValue decoded(byte[] bytes, int start, int end) {
        return StringValue.slice(bytes, start, end);
    }

    /** Text that keeps its separators, and the escapes which tell those from data. */
    public StringValue structured(byte[] bytes, int start, int end) {
        return StringValue.slice(bytes, start, end);
    }

    /** What a path gives for one repetition or a part of it: null if it is empty, structured if it has parts. */
    public Value item(byte[] bytes, int start, int end) {
        if (start == end) {
            return Value.NULL;
        }
        boolean hasParts = find(bytes, start, end, component) < end || find(bytes, start, end, subcomponent) < end;
        return hasParts ? structured(bytes, start, end) : decoded(bytes, start, end);
    }

    /** The part of a value that counts when it is read as a date or a date_time; null if that part is empty. */
    public Value stamp(StringValue value) {
        return value;
    }

    /** How many bytes a separator takes. */
    public static int width(int separator) {
        return separator < FIRST_NON_ASCII ? 1 : utf8(separator).length;
    }

    /** The first {@code character} in {@code [from, to)}, escaped or not, or {@code to}. */
    public static int indexOf(byte[] bytes, int from, int to, int character) {
        if (character == NONE) {
            return to;
        }
        if (character >= FIRST_NON_ASCII) {
            return indexOf(bytes, from, to, utf8(character));
        }
        int at = from;
        while (at < to && bytes[at] != character) {
            at++;
        }
        return at;
    }

    /** Whether {@code character} starts at {@code at} and ends by {@code to}. */
    public static boolean isAt(byte[] bytes, int at, int to, int character) {
        int end = at + width(character);
        return end <= to && indexOf(bytes, at, end, character) == at;
    }

    private static int indexOf(byte[] bytes, int from, int to, byte[] wanted) {
        for (int at = from; at + wanted.length <= to; at++) {
            if (Arrays.equals(bytes, at, at + wanted.length, wanted, 0, wanted.length)) {
                return at;
            }
        }
        return to;
    }

    private static byte[] utf8(int character) {
        return Character.toString(character).getBytes(UTF_8);
    }
}
