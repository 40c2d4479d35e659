package dev.clinker.format.text;

import dev.clinker.diagnostic.Code;
import dev.clinker.record.ValueText;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** The shapes of options that are a mark, such as a delimiter. Each takes the key's name, for its message. */
public final class Characters {
    private static final Shape<String> WITH_TABS = Shapes.TEXT.map(written -> written.equals("\\t") ? "\t" : written);
    private static final String ASCII_MARK = "one ASCII character that is not a line end";

    private Characters() {}

    /** One ASCII character that is not a line end. The two characters {@code \t} also mean a tab. */
    public static Shape<Character> ascii(String key) {
        return such(WITH_TABS, Characters::isAsciiMark, key, ASCII_MARK).map(mark -> mark.charAt(0));
    }

    /** The same, or the empty text for none. */
    public static Shape<String> asciiOrNone(String key) {
        return such(WITH_TABS, text -> text.isEmpty() || isAsciiMark(text), key, ASCII_MARK + ", or empty");
    }

    /** From one to {@code most} characters, none of them a line end. */
    public static Shape<String> upTo(int most, String key) {
        Predicate<String> fits = text -> !text.isEmpty() && text.codePointCount(0, text.length()) <= most
                && StringUtils.containsNone(text, '\r', '\n');
        return such(WITH_TABS, fits, key, "1 to " + most + " characters that are not line ends");
    }

    public static Shape<String> one(String key) {
        return such(Shapes.TEXT, Characters::isOne, key, "one character");
    }

    public static Shape<String> atLeastOne(String key) {
        return such(Shapes.TEXT, text -> !text.isEmpty(), key, "at least one character");
    }

    public static boolean isOne(String text) {
        return text.codePointCount(0, text.length()) == 1;
    }

    /** The mark for a message. */
    public static String describe(String mark) {
        return mark.equals("\t") ? "a tab" : "`" + mark + "`";
    }

    private static boolean isAsciiMark(String text) {
        return text.length() == 1 && text.charAt(0) < 0x80 && !ByteSearch.isLineEnd((byte) text.charAt(0));
    }

    private static Shape<String> such(Shape<String> shape, Predicate<String> test, String key, String expected) {
        return shape.refine((text, diagnostics) -> {
            if (test.test(text.value())) {
                return Optional.of(text.value());
            }
            String found = ValueText.quote(text.value().replace("\n", "\\n").replace("\r", "\\r"));
            diagnostics.error(Code.INVALID_VALUE, text.span(), "`" + key + "` must be " + expected + ", but is "
                    + (text.value().isEmpty() ? "empty" : found));
            return Optional.empty();
        });
    }
}
