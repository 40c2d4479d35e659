package dev.clinker.format.x12;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.interchange.Envelopes;
import dev.clinker.format.edi.interchange.InterchangeDelimiters;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.ValueText;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The header of an X12 interchange, and the envelopes that it opens. */
final class Isa {
    static final String ID = "ISA";
    static final int ELEMENTS = 16;
    static final int REPETITION = 11;
    static final int CONTROL = 13;

    static final Envelopes ENVELOPES = new Envelopes("x12",
            new Envelopes.Wrapper(ID, "IEA", "interchange", CONTROL),
            new Envelopes.Wrapper("GS", "GE", "functional group", 6),
            new Envelopes.Wrapper("ST", "SE", "transaction set", 2),
            null, 1, "set_ref", "set_type", true, Set.of("TA1", "ISB", "ISE"));

    static final int VERSION = 12;
    static final int FIRST_VERSION_THAT_REPEATS = 402;
    private static final Pattern VERSION_NUMBER = Pattern.compile("[0-9]{1,9}");
    static final List<Integer> WIDTHS = List.of(2, 10, 2, 10, 2, 15, 2, 15, 6, 4, 1, 5, 9, 1, 1, 1);

    private Isa() {}

    /** @param elements all sixteen, of which the last is one character */
    static InterchangeDelimiters delimiters(List<String> elements, int separator, int terminator) {
        int component = elements.getLast().codePointAt(0);
        int repetition = repetition(elements);
        return new InterchangeDelimiters(component, separator, '.', Syntax.NONE,
                repetition == component ? Syntax.NONE : repetition, terminator);
    }

    /** Without its terminator. The elements hold delimiters as data, so nothing is escaped or dropped. */
    static String text(List<String> elements, int separator) {
        String between = Character.toString(separator);
        return ID + between + String.join(between, elements);
    }

    /** @throws BadFile if the entries do not fit an ISA */
    static List<String> padded(List<String> entries) {
        if (entries.size() != ELEMENTS) {
            throw new BadFile("there are " + entries.size() + " entries, but an `ISA` has " + ELEMENTS + " elements");
        }
        return IntStream.rangeClosed(1, ELEMENTS).mapToObj(number -> padded(entries.get(number - 1), number)).toList();
    }

    static String name(int number) {
        return ID + StringUtils.leftPad(Integer.toString(number), 2, '0');
    }

    private static String padded(String entry, int number) {
        int width = WIDTHS.get(number - 1);
        int spare = width - entry.codePointCount(0, entry.length());
        if (spare < 0) {
            throw new BadFile(name(number) + " is " + ValueText.quote(entry) + ", which is longer than its width of "
                    + width);
        }
        return number == CONTROL ? "0".repeat(spare) + entry : entry + " ".repeat(spare);
    }

    /** Before version 4020, ISA11 names the standard instead. */
    private static int repetition(List<String> elements) {
        String version = elements.get(VERSION - 1).strip();
        int[] mark = elements.get(REPETITION - 1).codePoints().filter(character -> character != ' ').toArray();
        boolean repeats = VERSION_NUMBER.matcher(version).matches()
                && Integer.parseInt(version) >= FIRST_VERSION_THAT_REPEATS;
        return repeats && mark.length == 1 && !Character.isLetterOrDigit(mark[0]) ? mark[0] : Syntax.NONE;
    }
}
