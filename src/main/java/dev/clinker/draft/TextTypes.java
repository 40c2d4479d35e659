package dev.clinker.draft;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DatePattern;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NumberText;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Types texts, but only if each one, read as the type and written again, is the same text. */
final class TextTypes {
    /** A longer run of digits is an id, which a spreadsheet or a JSON parser further on would round. */
    private static final int MOST_DIGITS = 15;
    private static final Set<String> BOOLS = Set.of("true", "false");
    private static final Set<String> BOOL_WORDS = Set.of("true", "false", "yes", "no", "y", "n");

    private TextTypes() {}

    /** @param texts a column's values, without those that stand for null */
    static InferredType of(List<String> texts) {
        if (texts.isEmpty()) {
            return InferredType.text("has no value in the sample");
        }
        if (BOOLS.containsAll(texts)) {
            return InferredType.of(Kind.BOOL);
        }
        if (texts.stream().allMatch(text -> text.length() <= MOST_DIGITS && isInt(text))) {
            return InferredType.of(Kind.INT);
        }
        if (texts.stream().anyMatch(text -> text.contains(".")) && texts.stream().allMatch(TextTypes::isDecimal)) {
            return InferredType.of(Kind.DECIMAL);
        }
        return DateSpellings.of(texts).orElseGet(() -> InferredType.text(whyText(texts)));
    }

    /** Whether a text is a number or a date, as no column's name is. */
    static boolean isData(String text) {
        return isNumber(text) || NumberNotation.isAny(text) || NumberNotation.isMoney(text)
                || DateSpellings.of(List.of(text)).isPresent();
    }

    static boolean isInt(String text) {
        StringValue utf8 = StringValue.of(text);
        return spells(NumberText.parseInt(utf8.bytes(), utf8.start(), utf8.end()), text);
    }

    static boolean isDecimal(String text) {
        return spells(decimal(text), text);
    }

    static @Nullable DecimalValue decimal(String text) {
        StringValue utf8 = StringValue.of(text);
        return NumberText.parseDecimal(utf8.bytes(), utf8.start(), utf8.end());
    }

    private static boolean isNumber(String text) {
        StringValue utf8 = StringValue.of(text);
        return NumberText.isNumber(utf8.bytes(), utf8.start(), utf8.end());
    }

    private static boolean spells(@Nullable Value value, String text) {
        return value != null && ValueText.of(value).equals(text);
    }

    private static String whyText(List<String> texts) {
        if (texts.stream().allMatch(text -> BOOL_WORDS.contains(text.toLowerCase(Locale.ROOT)))) {
            return "as a bool it would be written true and false";
        }
        if (texts.stream().allMatch(TextTypes::isNumber)) {
            return texts.stream().allMatch(TextTypes::isDecimal)
                    ? "so many digits are likely an id"
                    : "as a number it would lose its spelling: leading zeros, a sign or an exponent";
        }
        if (texts.stream().allMatch(NumberNotation::isMoney)) {
            return "as a decimal it would be written without its currency sign";
        }
        if (texts.stream().allMatch(NumberNotation::isAny)) {
            return "numbers? Then make it a decimal, and set `decimal_separator` or `thousands_separator`";
        }
        List<String> others = texts.stream().filter(text -> !isDecimal(text)).distinct().limit(2).toList();
        return others.size() == 1 && texts.stream().anyMatch(TextTypes::isDecimal)
                ? "numbers but for " + ValueText.quote(others.getFirst()) + "; if that means null, see `null_values`"
                : "";
    }

    /** Finds the one pattern in which all of a column's dates are written. Two-digit years are left as text. */
    private static final class DateSpellings {
        private static final String ISO = "%Y-%m-%d";
        private static final List<String> TIMES = List.of("", "T%H:%M:%S", " %H:%M:%S", "T%H:%M", " %H:%M", " %-H:%M",
                " %-I:%M %p", " %-I:%M:%S %p", "T%H:%M:%SZ", "T%H:%M:%S%:z", "T%H:%M:%S%.3f", " %H:%M:%S%.3f",
                "T%H:%M:%S%.3fZ", "T%H:%M:%S%.6f", " %H:%M:%S%.6f", "T%H:%M:%S%.6fZ", "T%H:%M:%S%.f", " %H:%M:%S%.f");
        private static final List<String> DAYS = List.of(ISO, "%Y/%m/%d", "%Y.%m.%d", "%d %b %Y", "%-d %b %Y",
                "%d-%b-%Y",
                "%-d %B %Y", "%b %-d, %Y", "%B %-d, %Y", "%b %-d %Y", "%d/%m/%Y", "%m/%d/%Y", "%-d/%-m/%Y",
                "%-m/%-d/%Y",
                "%d.%m.%Y", "%-d.%-m.%Y", "%m.%d.%Y", "%-m.%-d.%Y", "%d-%m-%Y", "%m-%d-%Y");
        private static final Pattern YEAR = Pattern.compile("\\d{4}");
        private static final int LONGEST = 40;
        private static final List<Spelling> SPELLINGS = DAYS.stream()
                .flatMap(day -> TIMES.stream()
                        .map(time -> new Spelling(DatePattern.of(day + time),
                                time.isEmpty() ? Kind.DATE : Kind.DATE_TIME)))
                .toList();

        private DateSpellings() {}

        /** Text, with a question, if the day and the month could be either way round. With dots, the day is first. */
        static Optional<InferredType> of(List<String> texts) {
            if (texts.getFirst().length() > LONGEST || !YEAR.matcher(texts.getFirst()).find()) {
                return Optional.empty();
            }
            List<StringValue> values = texts.stream().map(StringValue::of).toList();
            List<Spelling> fitting = SPELLINGS.stream()
                    .filter(spelling -> values.stream().allMatch(spelling::survives))
                    .toList();
            Optional<Spelling> dayFirst = fitting.stream().filter(spelling -> spelling.startsWith("d")).findFirst();
            Optional<Spelling> monthFirst = fitting.stream().filter(spelling -> spelling.startsWith("m")).findFirst();
            boolean hasDots = texts.getFirst().matches("\\d+\\..*");
            if (dayFirst.isPresent() && monthFirst.isPresent() && !hasDots) {
                return Optional
                        .of(InferredType.text("CHECK: day or month first? Make it a %s with format: \"%s\" or \"%s\""
                                .formatted(dayFirst.get().kind(), dayFirst.get().pattern(),
                                        monthFirst.get().pattern())));
            }
            return fitting.stream().findFirst().map(Spelling::typing);
        }

        private record Spelling(DatePattern pattern, Kind kind) {
            boolean survives(StringValue text) {
                ByteBuilder written = new ByteBuilder();
                if (kind == Kind.DATE) {
                    Optional.ofNullable(pattern.parseDate(text.bytes(), text.start(), text.end()))
                            .ifPresent(date -> pattern.format(written, date));
                } else {
                    Optional.ofNullable(pattern.parseDateTime(text.bytes(), text.start(), text.end()))
                            .ifPresent(time -> pattern.format(written, time));
                }
                return !text.isEmpty() && written.toStringValue().equals(text);
            }

            boolean startsWith(String specifier) {
                return pattern.toString().startsWith("%" + specifier)
                        || pattern.toString().startsWith("%-" + specifier);
            }

            InferredType typing() {
                return new InferredType(kind, pattern.toString().equals(ISO) ? "" : pattern.toString(), "");
            }
        }
    }
}
