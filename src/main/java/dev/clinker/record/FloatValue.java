package dev.clinker.record;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A finite double. Whoever computes one turns NaN and the infinities into a record failure first.
 *
 * @param digits a JSON number as it was written, where the double alone would be written differently. Writers and
 *        {@code to_decimal} use them, and so does comparison if they are {@linkplain #finerDigits finer}.
 *        Arithmetic uses only {@code value}.
 */
public record FloatValue(double value, @Nullable String digits) implements Value {

    /** No two numbers of up to this many digits share a double. */
    private static final int SAFE_DIGITS = 15;
    private static final int MAX_COMPARED_DIGITS = 1000;

    public FloatValue(double value) {
        this(value, null);
    }

    /** The number as it was written, or else in its fewest digits. Null if no decimal can hold that. */
    public @Nullable DecimalValue toDecimal() {
        ByteBuilder text = new ByteBuilder();
        if (digits == null) {
            ValueText.appendFloat(text, value);
        } else {
            text.append(digits);
        }
        return NumberText.parseDecimal(text.array(), 0, text.length());
    }

    /**
     * The number as it was written, if the double would be written as another number; else null. It is then the
     * number's exact value, so that {@code 90071992547409.93} and {@code .94} differ although they share a double.
     */
    public @Nullable BigDecimal finerDigits() {
        if (digits == null || digits.length() <= SAFE_DIGITS || digits.length() > MAX_COMPARED_DIGITS || value == 0) {
            return null;
        }
        BigDecimal written = new BigDecimal(digits);
        boolean sameNumber = written.compareTo(BigDecimal.valueOf(value)) == 0
                || written.compareTo(new BigDecimal(value)) == 0;
        return sameNumber ? null : written;
    }

    @Override
    public Kind kind() {
        return Kind.FLOAT;
    }
}
