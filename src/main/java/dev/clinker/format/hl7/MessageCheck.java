package dev.clinker.format.hl7;

import dev.clinker.format.edi.segment.ControlNumbers;
import dev.clinker.format.edi.segment.Elements;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.StringValue;
import dev.clinker.record.ValueText;
import java.time.YearMonth;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/** Checks a message's structure, its required fields and the spelling of its dates and numbers. */
final class MessageCheck {
    /** Of MSH-9, MSH-12 and OBX-2 among their segments' elements. */
    private static final int MESSAGE_TYPE = 8;
    private static final int VERSION = 11;
    private static final int VALUE_TYPE = 2;

    private final Hl7Standard standard;
    private final String structure;
    private final Optional<MessageGrammar.Walk> order;
    private Optional<Violation> inFields = Optional.empty();

    /** @param header the message's MSH, which must be {@linkplain #add added} like the others */
    MessageCheck(Segment header) {
        this.standard = Hl7Standard.of(
                StringUtils.substringBefore(ControlNumbers.text(header.element(VERSION)), header.syntax().component()));
        this.structure = structureName(header);
        this.order = standard.structure(structure).map(MessageGrammar::walk);
    }

    /** The one that it is checked against. */
    String version() {
        return standard.version();
    }

    void add(Segment segment) {
        String id = SegmentId.text(segment.id());
        if (order.isPresent() && !Hl7Standard.isLocal(id)) {
            order.get().step(id);
            inFields = inFields.or(() -> standard.segment(id).flatMap(defined -> checkFields(segment, defined)));
        }
    }

    /** After the last segment. */
    Optional<Violation> firstViolation() {
        if (order.isEmpty()) {
            return Optional.of(new Violation(Violation.Kind.UNKNOWN_TYPE, "MSH", 1, MESSAGE_TYPE + 1,
                    "no message has the structure " + ValueText.quote(structure)));
        }
        return order.get().end().or(() -> inFields);
    }

    private String structureName(Segment header) {
        String[] parts = StringUtils.splitPreserveAllTokens(ControlNumbers.text(header.element(MESSAGE_TYPE)),
                (char) header.syntax().component());
        String named = ArrayUtils.get(parts, 2, "");
        return named.isEmpty()
                ? standard.structureName(ArrayUtils.get(parts, 0, ""), ArrayUtils.get(parts, 1, ""))
                : named;
    }

    private Optional<Violation> checkFields(Segment segment, Hl7Definition definition) {
        // An MSH's first two fields are its delimiters, and its elements are one behind.
        boolean isHeader = definition.type().equals("MSH");
        Elements elements = new Elements(segment);
        for (int number = isHeader ? 3 : 1; number <= definition.size(); number++) {
            Hl7Definition field = definition.parts().get(number - 1);
            Optional<String> problem = Optional.empty();
            boolean isPresent = elements.seek(isHeader ? number - 1 : number) && hasData(segment, elements);
            if (isPresent) {
                problem = problem(segment, elements.start(), elements.end(), typeOf(field, segment, definition), 0);
            } else if (field.required()) {
                problem = Optional.of("the required field `" + field.name() + "` is empty");
            }
            if (problem.isPresent()) {
                String id = definition.type();
                return Optional
                        .of(new Violation(isPresent ? Violation.Kind.DATA_TYPE : Violation.Kind.REQUIRED_FIELD, id,
                                order.orElseThrow().count(id), number, problem.get()));
            }
        }
        return Optional.empty();
    }

    private Hl7Definition typeOf(Hl7Definition field, Segment segment, Hl7Definition definition) {
        return field.varies() && definition.type().equals("OBX")
                ? standard.type(ControlNumbers.text(segment.element(VALUE_TYPE))).orElse(field)
                : field;
    }

    private static boolean hasData(Segment segment, Elements field) {
        Syntax syntax = segment.syntax();
        return StringValue.slice(segment.bytes(), field.start(), field.end()).toString().chars()
                .anyMatch(next -> next != syntax.repetition() && next != syntax.component()
                        && next != syntax.subcomponent());
    }

    /** @param level which separator parts the text in {@code [start, end)} */
    private static Optional<String> problem(Segment segment, int start, int end, Hl7Definition definition, int level) {
        if (level == Syntax.INNER_LEVELS) {
            return Primitives.problem(firstPrimitive(definition).type(),
                    StringValue.slice(segment.bytes(), start, end));
        }
        int separator = segment.syntax().innerSeparator(level);
        int from = start;
        for (int number = 1; from < end && (level == 0 || number <= definition.size()); number++) {
            int to = segment.syntax().find(segment.bytes(), from, end, separator);
            Hl7Definition part = level == 0 ? definition : definition.part(number).orElseThrow();
            Optional<String> problem = from == to ? Optional.empty() : problem(segment, from, to, part, level + 1);
            if (problem.isPresent()) {
                return problem;
            }
            from = to + Syntax.width(separator);
        }
        return Optional.empty();
    }

    private static Hl7Definition firstPrimitive(Hl7Definition part) {
        return part.parts().isEmpty() ? part : firstPrimitive(part.parts().getFirst());
    }

    /** The spellings of the primitive types that have one. */
    private static final class Primitives {
        private static final String CLOCK = "(?:[01]\\d|2[0-3])(?:[0-5]\\d(?:[0-5]\\d(?:\\.\\d{1,4})?)?)?";
        private static final String OFFSET = "(?:[+-](?:[01]\\d|2[0-3])[0-5]\\d)?";
        private static final String YEAR_AND_MONTH = "(\\d{4})(?:(0[1-9]|1[0-2])";

        private static final Map<String, Spelling> SPELLINGS = Map.of(
                "DT", new Spelling(YEAR_AND_MONTH + "(\\d\\d)?)?", "a date such as `20310405`"),
                "DTM", new Spelling(YEAR_AND_MONTH + "(?:(\\d\\d)(?:" + CLOCK + ")?)?)?" + OFFSET,
                        "a date and time such as `203104050830`"),
                "TM", new Spelling(CLOCK + OFFSET, "a time such as `0830`"),
                "NM", new Spelling("[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)", "a number"),
                "SI", new Spelling("\\d++", "a sequence number"));

        private Primitives() {}

        /** @param pattern if it has groups, they are the year, month and day */
        private record Spelling(Pattern pattern, String noun) {
            Spelling(String pattern, String noun) {
                this(Pattern.compile(pattern), noun);
            }

            boolean fits(String text) {
                Matcher parts = pattern.matcher(text);
                if (!parts.matches()) {
                    return false;
                }
                return parts.groupCount() == 0 || parts.group(3) == null
                        || YearMonth.of(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)))
                                .isValidDay(Integer.parseInt(parts.group(3)));
            }
        }

        /** What is wrong with a value of this type, if anything. An explicit null fits every type. */
        static Optional<String> problem(String type, StringValue value) {
            Spelling spelling = SPELLINGS.get(type);
            if (spelling == null) {
                return Optional.empty();
            }
            String text = value.toString();
            return text.equals("\"\"") || spelling.fits(text)
                    ? Optional.empty()
                    : Optional.of(ValueText.quote(text) + " is not " + spelling.noun() + " (" + type + ")");
        }
    }
}
