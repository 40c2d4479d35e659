package dev.clinker.format.swift;

import com.prowidesoftware.swift.model.field.Field;
import dev.clinker.format.BadFile;
import dev.clinker.format.edi.path.StepNames;
import dev.clinker.format.edi.write.ItemText;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Category;
import dev.clinker.record.DatePattern;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The subfields of one tag, under Prowide's names. Prowide takes apart whatever it is given, which suits names and
 * addresses; a field with an amount or a date must instead match its layout. Immutable.
 */
final class Subfields {
    /** No message on the network is longer. It bounds the work that one field can cost. */
    private static final int LONGEST_FIELD = 10_000;

    private static final String STATEMENT_LINE_LAYOUT = "6!n[4!n]2a[1!a]15d1!a3!c16x[//16x]";
    /** Only a usual type may follow an amount that has no comma, lest a letter among its digits be taken for one. */
    private static final Pattern STATEMENT_LINE = Pattern.compile("(\\d{6})(?:(\\d{4})| {4})?([RE]?[CD])([A-Z])?\\s*+"
            + "(\\d*+,\\d*+(?<!\\D,)|\\d++(?=[NFS]))([A-Z])([A-Za-z0-9 ]{3})([^\\n]*?)(?://([^\\n]*+))?"
            + "(?:\\n([^\\n]*+).*+)?", Pattern.DOTALL);

    /** By Prowide's letters, the types of subfield whose dates and times are not spelled as elsewhere. */
    private static final Map<Character, DatePattern> STAMPS = Map.of('D', DatePattern.of("%Y%m%d"),
            'E', DatePattern.of("%y%m%d"), 'J', DatePattern.of("%m%d"), 'H', DatePattern.of("%H%M"),
            'T', DatePattern.of("%H%M%S"));
    private static final char AMOUNT = 'I';
    private static final Map<String, Optional<Subfields>> BY_TAG = new ConcurrentHashMap<>();

    private final String tag;
    private final Constructor<? extends Field> parser;
    private final List<String> names;
    private final String layout;
    /** Prowide's letter for the type of each. */
    private final String types;
    private final @Nullable Pattern pattern;

    private Subfields(String tag, Class<? extends Field> type) throws ReflectiveOperationException {
        Field blank = type.getConstructor().newInstance();
        this.tag = tag;
        this.parser = type.getConstructor(String.class);
        this.names = blank.getComponentLabels().stream()
                .map(label -> label == null ? "" : StepNames.fromLabel(label))
                .toList();
        this.types = blank.typesPattern();
        this.layout = tag.equals("61") ? STATEMENT_LINE_LAYOUT : blank.validatorPattern();
        this.pattern = tag.equals("61") ? STATEMENT_LINE : strictPattern(layout, names.size());
    }

    /** Empty for a tag that the standard does not have. */
    static Optional<Subfields> of(String wellFormedTag) {
        return BY_TAG.computeIfAbsent(wellFormedTag, Subfields::load);
    }

    /** In order. */
    List<String> names() {
        return names;
    }

    /**
     * A text for each of the {@link #names}, empty where the field has none.
     *
     * @throws RecordFailure if the field is malformed
     */
    List<String> split(StringValue field) {
        if (field.byteLength() > LONGEST_FIELD) {
            throw malformed(field, "is too long to have subfields; read it whole, with the path `" + tag + "`");
        }
        if (pattern == null) {
            Field parsed = parse(field);
            return texts(number -> parsed.getComponent(number));
        }
        Matcher parts = pattern.matcher(field.toString());
        if (!parts.matches()) {
            throw malformed(field, "does not have the layout `" + layout + "`");
        }
        return texts(parts::group);
    }

    /** For {@link #spell}, of the subfield with this number from 1. */
    char typeOf(int number) {
        return number <= types.length() ? types.charAt(number - 1) : ' ';
    }

    /** A single value as the text of a subfield of this type. */
    static String spell(Value value, char type) {
        DatePattern stamp = STAMPS.get(value instanceof DateValue && !STAMPS.containsKey(type) ? 'E' : type);
        Value moment = value instanceof DateValue date ? DateTimeValue.atMidnight(date) : value;
        if (stamp != null && moment instanceof DateTimeValue time) {
            ByteBuilder text = new ByteBuilder();
            stamp.format(text, time);
            return text.toString();
        }
        String text = ItemText.of(value, ',', "");
        return type == AMOUNT && StringUtils.isNumeric(text) ? text + "," : text;
    }

    /**
     * The field that has these texts, by the numbers of their subfields.
     *
     * @throws BadFile unless a reader would get the same texts back. A text may go on in the next subfield's line.
     */
    String join(Map<Integer, String> texts) {
        try {
            Field field = parser.getDeclaringClass().getConstructor().newInstance();
            texts.forEach(field::setComponent);
            String joined = field.getValue().replace("\r\n", "\n");
            if (texts.isEmpty() || lines(split(StringValue.of(joined))).equals(lines(texts.values()))) {
                return joined;
            }
        } catch (RecordFailure malformed) {
            throw new BadFile(malformed.message());
        } catch (ReflectiveOperationException broken) {
            throw new IllegalStateException("Prowide cannot make its own field " + tag, broken);
        }
        throw new BadFile("the subfields of `" + tag + "` would not read back as they are; its layout is `" + layout
                + "`");
    }

    private static List<String> lines(Collection<String> texts) {
        return texts.stream().flatMap(String::lines).map(String::strip).filter(line -> !line.isEmpty()).toList();
    }

    private List<String> texts(IntFunction<@Nullable String> byNumber) {
        String[] texts = new String[names.size()];
        Arrays.setAll(texts, index -> Objects.requireNonNullElse(byNumber.apply(index + 1), ""));
        return Arrays.asList(texts);
    }

    private Field parse(StringValue field) {
        try {
            return parser.newInstance(field.toString());
        } catch (ReflectiveOperationException refused) {
            throw malformed(field, "cannot be taken apart");
        }
    }

    private RecordFailure malformed(StringValue field, String problem) {
        return new RecordFailure(Category.MALFORMED_RECORD, "field `" + tag + "`, " + ValueText.quote(field) + ", "
                + problem);
    }

    private static @Nullable Pattern strictPattern(String layout, int subfields) {
        return Optional.of(layout)
                .filter(notation -> notation.contains("<AMOUNT>") || notation.contains("<DATE"))
                .flatMap(FieldNotation::compile)
                .filter(pattern -> pattern.matcher("").groupCount() == subfields)
                .orElse(null);
    }

    private static Optional<Subfields> load(String tag) {
        try {
            return Optional.of(new Subfields(tag, Class.forName(Field.class.getName() + tag).asSubclass(Field.class)));
        } catch (ClassNotFoundException unknown) {
            return Optional.empty();
        } catch (ReflectiveOperationException broken) {
            throw new IllegalStateException("Prowide cannot make its own field " + tag, broken);
        }
    }

    /** Turns SWIFT's notation for a field of one line, as Prowide spells it, into a pattern with a group a subfield. */
    private static final class FieldNotation {
        /** Banks leave out the comma of a whole amount. A point could be either mark, so it is not read. */
        static final String AMOUNT = "\\d++(?:,\\d*+)?+|,\\d++";

        private static final Pattern TOKEN = Pattern
                .compile(
                        "\\G(?:<(?<name>[A-Z0-9]+)>(?:(?<=<AMOUNT>)\\d+)?|<?(?<length>\\d+)(?<fixed>!?)(?<set>[nacx])>?"
                                + "|(?<mark>[\\[\\]:/]))");
        private static final Map<String, String> NAMED = Map.of("AMOUNT", AMOUNT, "CUR", "[A-Z]{3}", "DATE2", "\\d{6}",
                "DATE4", "\\d{8}", "TIME2", "\\d{6}", "DC", "[DC]", "DM", "[DM]", "N", "N");
        private static final Map<String, String> SETS = Map.of("n", "\\d", "a", "[A-Z]", "c", "[A-Z0-9]", "x", ".");
        private static final Map<String, String> MARKS = Map.of("[", "(?:", "]", ")?", ":", ":", "/", "/");

        private FieldNotation() {}

        /** Empty if the notation has a part that is not known here. Spaces may pad the field. */
        static Optional<Pattern> compile(String notation) {
            StringBuilder pattern = new StringBuilder();
            Matcher token = TOKEN.matcher(notation);
            int end = 0;
            while (token.find() && (token.group("name") == null || NAMED.containsKey(token.group("name")))) {
                pattern.append(translate(token));
                end = token.end();
            }
            return end == notation.length() ? Optional.of(Pattern.compile(pattern + "\\s*+")) : Optional.empty();
        }

        private static String translate(Matcher token) {
            if (token.group("mark") != null) {
                return Objects.requireNonNull(MARKS.get(token.group("mark")));
            }
            if (token.group("name") != null) {
                String space = token.group("name").equals("AMOUNT") ? "\\s*+" : "";
                return space + "(" + NAMED.get(token.group("name")) + ")";
            }
            String least = token.group("fixed").isEmpty() ? "1," : "";
            return "(" + SETS.get(token.group("set")) + "{" + least + token.group("length") + "})";
        }
    }
}
