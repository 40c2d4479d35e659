package dev.clinker.format.x12;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.format.OutputBlocks;
import dev.clinker.format.edi.interchange.EnvelopeRules;
import dev.clinker.format.edi.interchange.InterchangeBuildPlan;
import dev.clinker.format.edi.interchange.OutputOptions;
import dev.clinker.format.edi.segment.Leaf;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.format.edi.write.BlockSegments;
import dev.clinker.format.edi.write.HeaderSegment;
import dev.clinker.format.edi.write.ItemText;
import dev.clinker.format.edi.write.SegmentSpeller;
import dev.clinker.format.edi.write.SegmentTemplate;
import dev.clinker.format.text.Repertoire;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * The defaults and limits of the ISA, GS and ST that {@code set} makes.
 *
 * @param replacement null if a delimiter in a value fails its message
 */
record X12EnvelopeRules(OutputOptions options, @Nullable String replacement) implements EnvelopeRules {
    private static final int SENDER = 6;
    private static final int RECEIVER = 8;
    static final int DATE = 9;
    static final int TIME = 10;
    private static final int GROUP_KIND = 1;
    private static final int GROUP_SENDER = 2;
    private static final int GROUP_RECEIVER = 3;
    private static final int GROUP_DATE = 4;
    private static final int GROUP_TIME = 5;
    private static final int GROUP_CONTROL = 6;
    private static final int GROUP_AGENCY = 7;
    private static final int GROUP_VERSION = 8;
    private static final int VERSION_DIGITS = 5;
    private static final long LAST_NUMBER = 999_999_999;
    private static final Pattern NUMBER = Pattern.compile("0*([1-9][0-9]{0,8})");
    private static final Pattern VERSION = Pattern.compile("00[0-9]{3}");
    private static final Map<Integer, String> DEFAULTS = Map.of(1, "00", 3, "00", 5, "ZZ", 7, "ZZ", 14, "0", 15, "P",
            Isa.ELEMENTS, ">");

    /** Those of the output, as far as the plan can tell. */
    static String likelySeparators(OutputBlocks set) {
        return "*~^" + set.envelope().stream()
                .filter(item -> item.path().value().equals(Isa.name(Isa.ELEMENTS)))
                .flatMap(item -> Stream.ofNullable(item.constant()))
                .map(ValueText::of)
                .findFirst()
                .orElse(">");
    }

    static void check(BlockSegments segments, OutputBlocks set, Diagnostics diagnostics) {
        SegmentTemplate interchange = segments.header(Isa.ID);
        SegmentTemplate group = segments.header("GS");
        InterchangeBuildPlan.require(interchange, diagnostics, SENDER, RECEIVER, Isa.CONTROL);
        InterchangeBuildPlan.require(group, diagnostics, GROUP_KIND, GROUP_VERSION);
        checkConstants(segments, set, diagnostics);
    }

    static void checkConstants(BlockSegments segments, OutputBlocks set, Diagnostics diagnostics) {
        HeaderSegment.checkConstants(segments.header(Isa.ID), set.envelope(), X12EnvelopeRules::checkInterchange,
                diagnostics);
        HeaderSegment.checkConstants(segments.header("GS"), set.envelope(), X12EnvelopeRules::checkGroup, diagnostics);
    }

    @Override
    public void completeMessage(HeaderSegment message) {
        message.fallBack(Isa.ENVELOPES.typePosition(), Objects.requireNonNullElse(options.messageType(), ""));
        message.require(Isa.ENVELOPES.typePosition());
    }

    @Override
    public SegmentSpeller openInterchange(HeaderSegment header, HeaderSegment group, DateTimeValue jobStart,
            ByteBuilder out) {
        header.require(SENDER, RECEIVER);
        group.require(GROUP_VERSION);
        checkGroup(group);
        header.fallBack(Isa.VERSION, StringUtils.left(group.text(GROUP_VERSION, 1), VERSION_DIGITS));
        checkInterchange(header);
        return write(header, header::has, X12WritingRules.SEPARATOR, X12WritingRules.TERMINATOR, jobStart, out);
    }

    /**
     * Completes an ISA that has its version, appends it, and gives the speller of all that follows.
     *
     * @param isData which elements may hold no delimiter; the others are written as they are
     */
    SegmentSpeller write(HeaderSegment header, IntPredicate isData, int separator, int terminator,
            DateTimeValue jobStart, ByteBuilder out) {
        DEFAULTS.forEach(header::fallBack);
        header.stamp(DATE, 1, ItemText.SHORT_DATE, jobStart);
        header.stamp(TIME, 1, ItemText.MINUTE, jobStart);
        boolean repeats = NumberUtils.toInt(header.text(Isa.VERSION, 1)) >= Isa.FIRST_VERSION_THAT_REPEATS;
        header.fallBack(Isa.REPETITION, repeats ? "^" : "U");
        boolean areAlike = header.text(Isa.REPETITION, 1).equals(header.text(Isa.ELEMENTS, 1));
        if (areAlike && (isData.test(Isa.REPETITION) || isData.test(Isa.ELEMENTS))) {
            throw header.item(Isa.ELEMENTS).unwritable("ISA11 and ISA16 are the same character");
        }
        SegmentSpeller speller = speller(header, repeats, separator, terminator);
        List<String> elements = Isa.padded(IntStream.rangeClosed(1, Isa.ELEMENTS)
                .mapToObj(number -> number == Isa.REPETITION || number == Isa.ELEMENTS || !isData.test(number)
                        ? header.text(number, 1)
                        : speller.spell(header.get(number, 1), header.item(number)))
                .toList());
        header.set(Isa.CONTROL, 1, elements.get(Isa.CONTROL - 1));
        speller.into(out).start(Isa.text(elements, separator), Isa.ELEMENTS);
        speller.end();
        return speller;
    }

    @Override
    public void completeGroup(HeaderSegment group, HeaderSegment interchange, HeaderSegment message,
            DateTimeValue jobStart) {
        group.require(GROUP_KIND, GROUP_VERSION);
        checkGroup(group);
        group.fallBack(GROUP_SENDER, interchange.text(SENDER, 1).stripTrailing());
        group.fallBack(GROUP_RECEIVER, interchange.text(RECEIVER, 1).stripTrailing());
        group.stamp(GROUP_DATE, 1, ItemText.DATE, jobStart);
        group.stamp(GROUP_TIME, 1, ItemText.MINUTE, jobStart);
        group.fallBack(GROUP_AGENCY, "X");
    }

    @Override
    public String controlNumber(HeaderSegment header, int position) {
        return numberAt(header, position);
    }

    @Override
    public String next(String controlNumber, OutputBlocks.Item item) {
        return Long.toString(Long.parseLong(controlNumber) % LAST_NUMBER + 1);
    }

    @Override
    public String padded(String reference) {
        return StringUtils.leftPad(reference, X12WritingRules.REFERENCE_DIGITS, '0');
    }

    private SegmentSpeller speller(HeaderSegment header, boolean repeats, int separator, int terminator) {
        int component = header.text(Isa.ELEMENTS, 1).charAt(0);
        int mark = header.text(Isa.REPETITION, 1).charAt(0);
        int repetition = repeats && !Character.isLetterOrDigit(mark) && mark != component ? mark : Syntax.NONE;
        SegmentSpeller speller = new SegmentSpeller(
                new SegmentSpeller.Separators(separator, repetition, component, Syntax.NONE),
                options.text().ending(terminator),
                new Repertoire(Objects.requireNonNullElse(options.text().encoding(), UTF_8)));
        boolean mayReplace = replacement != null && replacement.indexOf(component) < 0
                && replacement.indexOf(repetition) < 0;
        IntStream.of(separator, terminator, component, repetition, '\r', '\n')
                .filter(delimiter -> delimiter != Syntax.NONE && delimiter <= Byte.MAX_VALUE)
                .forEach(delimiter -> speller.forbid(delimiter, mayReplace ? replacement : null));
        return speller;
    }

    /** Of the elements that it has so far. */
    static void checkInterchange(HeaderSegment header) {
        for (int number = 1; number <= Leaf.MOST; number++) {
            if (header.has(number)) {
                checkElement(header, number);
            }
        }
    }

    private static void checkElement(HeaderSegment header, int number) {
        if (number > Isa.ELEMENTS || header.hasParts(number)) {
            throw header.item(number).unwritable("an `ISA` has " + Isa.ELEMENTS + " elements, each a single value");
        }
        Value value = header.get(number, 1);
        String text = header.text(number, 1);
        boolean isStamp = (number == DATE || number == TIME) && !(value instanceof StringValue);
        int width = Isa.WIDTHS.get(number - 1);
        if (number == Isa.CONTROL) {
            numberAt(header, number);
        } else if (!isStamp && text.codePointCount(0, text.length()) > width) {
            throw header.item(number)
                    .unwritable("it is longer than the " + width + " characters of " + Isa.name(number));
        } else if (number == Isa.VERSION && !VERSION.matcher(text).matches()) {
            throw header.item(number).unwritable("ISA12, which by default starts GS08, must be text such as '00401'");
        } else if ((number == Isa.ELEMENTS || (number == Isa.REPETITION && !text.equals("U"))) && !canDelimit(text)) {
            throw header.item(number).unwritable("it must be a separator: an ASCII mark other than `*`, `~`, `-` and "
                    + "`.`");
        }
    }

    private static void checkGroup(HeaderSegment group) {
        if (group.has(GROUP_CONTROL)) {
            numberAt(group, GROUP_CONTROL);
        }
        if (group.get(GROUP_VERSION, 1) instanceof IntValue) {
            throw group.item(GROUP_VERSION).unwritable("a version must be text, such as '004010', to keep its zeros");
        }
    }

    private static boolean canDelimit(String text) {
        char mark = text.charAt(0);
        return mark <= Byte.MAX_VALUE && !Character.isLetterOrDigit(mark) && "*~-. \r\n".indexOf(mark) < 0;
    }

    private static String numberAt(HeaderSegment header, int position) {
        Matcher number = NUMBER.matcher(header.text(position, 1));
        if (!number.matches() || header.hasParts(position)) {
            throw header.item(position).unwritable("a control number must be from 1 to " + LAST_NUMBER);
        }
        return Objects.requireNonNull(number.group(1));
    }
}
