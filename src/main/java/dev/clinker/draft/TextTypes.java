package dev.clinker.draft;

import dev.clinker.record.DecimalValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NumberText;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Types texts, but only if each one, read as the type and written again, is the same text. */
final class TextTypes {
    /** A longer run of digits is an id, which a spreadsheet or a JSON parser further on would round. */
    private static final int MOST_DIGITS = 15;
    private static final Set<String> BOOLS = Set.of("true", "false");
    private static final Set<String> BOOL_WORDS = Set.of("true", "false", "yes", "no", "y", "n");

    private TextTypes() {}

    /** @param texts a column's values, without those that stand for null */
    static Typing of(List<String> texts) {
        if (texts.isEmpty()) {
            return Typing.text("has no value in the sample");
        }
        if (BOOLS.containsAll(texts)) {
            return Typing.of(Kind.BOOL);
        }
        if (texts.stream().allMatch(text -> text.length() <= MOST_DIGITS && isInt(text))) {
            return Typing.of(Kind.INT);
        }
        if (texts.stream().anyMatch(text -> text.contains(".")) && texts.stream().allMatch(TextTypes::isDecimal)) {
            return Typing.of(Kind.DECIMAL);
        }
        return DateSpellings.of(texts).orElseGet(() -> Typing.text(whyText(texts)));
    }

    /** Whether a text is a number or a date, as no column's name is. */
    static boolean isData(String text) {
        return isNumber(text) || Notation.isAny(text) || Notation.isMoney(text)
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
        if (texts.stream().allMatch(Notation::isMoney)) {
            return "as a decimal it would be written without its currency sign";
        }
        if (texts.stream().allMatch(Notation::isAny)) {
            return "numbers? Then make it a decimal, and set `decimal_separator` or `thousands_separator`";
        }
        List<String> others = texts.stream().filter(text -> !isDecimal(text)).distinct().limit(2).toList();
        return others.size() == 1 && texts.stream().anyMatch(TextTypes::isDecimal)
                ? "numbers but for " + ValueText.quote(others.getFirst()) + "; if that means null, see `null_values`"
                : "";
    }
}
