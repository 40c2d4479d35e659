package dev.clinker.yaml;

import java.util.Optional;

/** The values of scalars that {@link CoreType} has found to be numbers. */
final class Numbers {

    private Numbers() {}

    /** Empty if it takes more than 64 bits. */
    static Optional<Long> whole(String text) {
        int radix = radix(text);
        try {
            return Optional.of(Long.parseLong(radix == 10 ? text : text.substring(2), radix));
        } catch (NumberFormatException tooLarge) {
            return Optional.empty();
        }
    }

    /** Empty for {@code .inf}, {@code .nan} and whatever is too large for a double. */
    static Optional<Double> finite(String text) {
        if (radix(text) != 10) {
            return whole(text).map(Long::doubleValue);
        }
        boolean isWord = Character.isLetter(text.charAt(text.length() - 1));
        return isWord ? Optional.empty() : Optional.of(Double.parseDouble(text)).filter(Double::isFinite);
    }

    private static int radix(String text) {
        if (text.startsWith("0x")) {
            return 16;
        }
        return text.startsWith("0o") ? 8 : 10;
    }
}
