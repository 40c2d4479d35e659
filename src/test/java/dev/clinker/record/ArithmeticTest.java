package dev.clinker.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArithmeticTest {
    private static final String SEED = "20300418";

    @ParameterizedTest(name = "{0} {1} {2}")
    @CsvSource(delimiter = '|', textBlock = """
            9.00                           | / | 4    | 2.25
            1                              | / | 2    | 0.50
            1                              | / | 1024 | 0.00097656250
            0.1                            | / | 0.00000000002 | 5000000000
            1                              | / | 0.0000000000008 | 1250000000000
            0                              | / | 0.05 | 0
            -2                             | / | 3    | -0.6666666666666666666666666667
            0.0000000000000000000000000001 | / | 3    | 0.000000000000000000000
            -9223372036854775808           | / | -1   | 9223372036854775808
            0.00                           | * | 3    | 0.00
            0.00000000000005               | * | 0.000000000000005 | 0.0000000000000000000000000002
            7922816251426433759354395033.5 | + | 0.1  | 7922816251426433759354395034
            0                              | - | -9223372036854775808 | 9223372036854775808
            79228162514264337593543950335  | % | 0.7  | 0.0
            """)
    void decimalsKeepTheirScale(String left, char operator, String right, String expected) {
        assertThat(apply(decimal(left), operator, decimal(right))).isEqualTo(decimal(expected));
    }

    @Test
    void nullComesBeforeEveryFailure() {
        assertThat(Arithmetic.divide(Value.NULL, new IntValue(0))).isEqualTo(Value.NULL);
        assertThat(Arithmetic.add(BoolValue.TRUE, Value.NULL)).isEqualTo(Value.NULL);
    }

    @Test
    void aDecimalNeverMeetsAFloat() {
        assertThatThrownBy(() -> Arithmetic.multiply(decimal("2.50"), new FloatValue(1.5)))
                .isInstanceOf(RecordFailure.class)
                .hasMessageContainingAll("decimal `2.50`", "float `1.5`", "to_decimal()");
    }

    @Property(seed = SEED, tries = 3000)
    void intsAreExactOrFail(@ForAll long left, @ForAll("operators") char operator, @ForAll long right) {
        BigInteger first = BigInteger.valueOf(left);
        BigInteger second = BigInteger.valueOf(right);
        BigInteger exact = switch (operator) {
            case '+' -> first.add(second);
            case '-' -> first.subtract(second);
            case '*' -> first.multiply(second);
            case '/' -> right == 0 ? null : first.divide(second);
            default -> right == 0 ? null : first.remainder(second);
        };
        boolean fits = exact != null && exact.bitLength() < Long.SIZE;
        assertThat(attempt(new IntValue(left), operator, new IntValue(right)))
                .isEqualTo(fits ? new IntValue(exact.longValue()) : null);
    }

    @Property(seed = SEED, tries = 10_000)
    void decimalsAgreeWithBigDecimal(@ForAll("decimals") BigDecimal left, @ForAll("operators") char operator,
            @ForAll("decimals") BigDecimal right) {
        int scale = Math.max(left.scale(), right.scale());
        BigDecimal expected = switch (operator) {
            case '+' -> mostPlaces(left.add(right), BigDecimal.ONE, scale);
            case '-' -> mostPlaces(left.subtract(right), BigDecimal.ONE, scale);
            case '*' -> mostPlaces(left.multiply(right), BigDecimal.ONE, left.scale() + right.scale());
            case '/' -> right.signum() == 0 ? null : plainQuotient(left, right);
            default -> right.signum() == 0 ? null : mostPlaces(left.remainder(right), BigDecimal.ONE, scale);
        };
        assertThat(attempt(DecimalValue.of(left), operator, DecimalValue.of(right)))
                .isEqualTo(expected == null ? null : DecimalValue.of(expected));
    }

    @Property(seed = SEED, tries = 3000)
    void changesOfScaleAgreeWithBigDecimal(@ForAll("decimals") BigDecimal number,
            @ForAll @IntRange(max = 28) int scale) {
        DecimalValue value = DecimalValue.of(number);
        BigDecimal rounded = number.setScale(scale, RoundingMode.HALF_EVEN);
        boolean fits = DecimalValue.fits(rounded);
        if (fits) {
            assertThat(Decimals.round(value, scale)).isEqualTo(DecimalValue.of(rounded));
            for (RoundingMode mode : Decimals.ROUNDINGS) {
                assertThat(Decimals.round(value, scale, mode).toBigDecimal())
                        .isEqualTo(value.toBigDecimal().setScale(scale, mode));
            }
        }
        assertThat(Decimals.rescale(value, scale))
                .isEqualTo(fits && rounded.compareTo(number) == 0 ? DecimalValue.of(rounded) : null);
        assertThat(Decimals.toDouble(value)).isEqualTo(Double.parseDouble(number.toString()));
    }

    @Provide
    Arbitrary<Character> operators() {
        return Arbitraries.of('+', '-', '*', '/', '%');
    }

    @Provide
    Arbitrary<BigDecimal> decimals() {
        Arbitrary<BigInteger> coefficients = Arbitraries.of(4, 12, 32, 63, 64, 96).flatMap(bits -> {
            BigInteger most = BigInteger.TWO.pow(bits).subtract(BigInteger.ONE);
            return Arbitraries.bigIntegers().between(most.negate(), most);
        });
        Arbitrary<Integer> scales = Arbitraries.oneOf(Arbitraries.of(0, 1, 2), Arbitraries.integers().between(0, 28));
        return Combinators.combine(coefficients, scales).as(BigDecimal::new);
    }

    /** The rule for the scale of a quotient, followed step by step. */
    private static BigDecimal plainQuotient(BigDecimal left, BigDecimal right) {
        int scale = left.scale() - right.scale();
        if (left.unscaledValue().remainder(right.unscaledValue()).signum() == 0) {
            return mostPlaces(left, right, Math.max(scale, 0));
        }
        do {
            scale += 9;
        } while (scale < 28 && left.divide(right, scale, RoundingMode.DOWN).multiply(right).compareTo(left) != 0);
        BigDecimal quotient = mostPlaces(left, right, Math.max(scale, 0));
        for (int dropped = 0; dropped < 7 && quotient != null && quotient.scale() > 0; dropped++) {
            BigDecimal shorter = quotient.setScale(quotient.scale() - 1, RoundingMode.DOWN);
            quotient = shorter.compareTo(quotient) == 0 ? shorter : quotient;
        }
        return quotient;
    }

    private static BigDecimal mostPlaces(BigDecimal dividend, BigDecimal divisor, int atMost) {
        for (int scale = atMost; scale >= 0; scale--) {
            BigDecimal rounded = dividend.divide(divisor, scale, RoundingMode.HALF_EVEN);
            if (DecimalValue.fits(rounded)) {
                return rounded;
            }
        }
        return null;
    }

    private static Value attempt(Value left, char operator, Value right) {
        try {
            return apply(left, operator, right);
        } catch (RecordFailure failure) {
            return null;
        }
    }

    private static Value apply(Value left, char operator, Value right) {
        return switch (operator) {
            case '+' -> Arithmetic.add(left, right);
            case '-' -> Arithmetic.subtract(left, right);
            case '*' -> Arithmetic.multiply(left, right);
            case '/' -> Arithmetic.divide(left, right);
            default -> Arithmetic.remainder(left, right);
        };
    }

    private static DecimalValue decimal(String text) {
        return DecimalValue.of(new BigDecimal(text));
    }
}
