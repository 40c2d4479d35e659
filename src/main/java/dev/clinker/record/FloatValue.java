package dev.clinker.record;

import org.jspecify.annotations.Nullable;

/**
 * A finite double. Whoever computes one turns NaN and the infinities into a record failure first.
 *
 * @param digits a JSON number as it was written, where the double alone would be written differently. Writers and
 *        {@code to_decimal} use them; arithmetic and comparison use only {@code value}.
 */
public record FloatValue(double value, @Nullable String digits) implements Value {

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

    @Override
    public Kind kind() {
        return Kind.FLOAT;
    }
}
