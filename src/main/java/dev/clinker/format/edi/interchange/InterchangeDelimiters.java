package dev.clinker.format.edi.interchange;

import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.ValueText;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The special characters of one interchange, as code points; {@link Syntax#NONE} for one that it does not have. */
public record InterchangeDelimiters(int component, int element, int decimalMark, int release, int repetition,
        int terminator) {
    /** Those of a text in which every character is data. */
    static final InterchangeDelimiters OF_DATA = new InterchangeDelimiters(Syntax.NONE, Syntax.NONE, '.', Syntax.NONE,
            Syntax.NONE,
            Syntax.NONE);

    private static final int SPACE = ' ';

    /** From six characters in the order of a UNA, where a space as release or repetition means none. */
    public static InterchangeDelimiters parse(String characters) {
        int[] each = characters.codePoints().toArray();
        return new InterchangeDelimiters(each[0], each[1], each[2], noneIfSpace(each[3]), noneIfSpace(each[4]),
                each[5]);
    }

    /** What {@link #parse} reads. */
    public String characters() {
        int[] each = {component, element, decimalMark, spaceIfNone(release), spaceIfNone(repetition), terminator};
        return new String(each, 0, each.length);
    }

    public InterchangeDelimiters withRepetition(int other) {
        return new InterchangeDelimiters(component, element, decimalMark, release, other, terminator);
    }

    /** Why no file could be read with them, if so. */
    public Optional<String> flaw() {
        Set<Integer> seen = new HashSet<>();
        for (int delimiter : new int[]{component, element, release, repetition, terminator}) {
            if (SegmentId.isLetterOrDigit(delimiter) || delimiter == SPACE) {
                return Optional.of(quote(delimiter) + " cannot be a delimiter");
            }
            if (delimiter != Syntax.NONE && !seen.add(delimiter)) {
                return Optional.of(quote(delimiter) + " stands for two delimiters");
            }
        }
        return Optional.empty();
    }

    /** Whether all but the terminator are ASCII, as those of a built message must be. */
    public boolean separatesInAscii() {
        return IntStream.of(component, element, release, repetition).allMatch(mark -> mark <= Byte.MAX_VALUE);
    }

    /** Whether any line break ends a segment. If not, line breaks mean nothing. */
    boolean endsAtLineBreak() {
        return isLineBreak(terminator);
    }

    /** Whether a character parts an element. */
    boolean isInner(int character) {
        return character == component || character == repetition;
    }

    /** Whether a character would not be read as data. */
    boolean isSpecial(int character) {
        return isInner(character) || character == element || character == release || character == terminator
                || (endsAtLineBreak() && isLineBreak(character));
    }

    /** Whether a value can hold the character with no release before it. */
    public boolean takesAsData(int character) {
        return !isSpecial(character) && !isLineBreak(character);
    }

    static boolean isLineBreak(int character) {
        return character == '\n' || character == '\r';
    }

    static String quote(int character) {
        return character == SPACE ? "a space" : ValueText.quote(Character.toString(character));
    }

    private static int spaceIfNone(int delimiter) {
        return delimiter == Syntax.NONE ? SPACE : delimiter;
    }

    private static int noneIfSpace(int character) {
        return character == SPACE ? Syntax.NONE : character;
    }
}
