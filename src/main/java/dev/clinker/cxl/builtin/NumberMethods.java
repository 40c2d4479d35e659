package dev.clinker.cxl.builtin;

import dev.clinker.cxl.builtin.Parameter.Trait;
import dev.clinker.record.Arithmetic;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.Decimals;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;

/** Methods of ints, floats and decimals. */
final class NumberMethods {
    private static final Parameter MODE = Parameter.compiled("mode", Rounding::mode).optional(Optional.empty());

    static final Family FAMILY = Family.of("Numbers",
            "As with the operators, a decimal cannot be compared with a float. A `mode` of rounding is `'half_even'`,"
                    + " `'half_up'` (halves away from zero), `'down'` (toward zero) or `'up'` (away from it), and"
                    + " takes a float as the digits that it prints.",
            Builtin.method(Kinds.NUMBER, "abs")
                    .returnsReceiversType()
                    .doc("Without its sign.")
                    .example("(-3).abs()", "3")
                    .implementedBy((WorkMeter work, Value number) -> abs(number)),
            Builtin.method(Kinds.NUMBER, "ceil")
                    .returns("decimal for a decimal, else int", (self, arguments) -> wholeType(self))
                    .doc("The least whole number that is not below it.")
                    .example("2.1.ceil()", "3")
                    .implementedBy((WorkMeter work, Value number) -> Rounding.ceil(number)),
            Builtin.method(Kinds.NUMBER, "floor")
                    .returns("decimal for a decimal, else int", (self, arguments) -> wholeType(self))
                    .doc("The greatest whole number that is not above it.")
                    .example("(-2.1).floor()", "-3")
                    .implementedBy((WorkMeter work, Value number) -> Rounding.floor(number)),
            Builtin.method(Kinds.NUMBER, "round")
                    .parameter(Parameter.integer("places").optional(new IntValue(0)))
                    .parameter(MODE)
                    .returnsReceiversType()
                    .doc("Rounded to `places` after the point, or to none; -1 is tens and -2 hundreds. With no `mode`,"
                            + " halves go away from zero, but those of a decimal go to the even digit. A decimal gains"
                            + " no places.")
                    .example("2.5.round()", "3.0")
                    .example("'2.345'.to_decimal().round(2)", "'2.34'.to_decimal()")
                    .example("'2.345'.to_decimal().round(2, 'half_up')", "'2.35'.to_decimal()")
                    .example("1850.round(-2)", "1900")
                    .implementedBy(NumberMethods::round),
            Builtin.method(Kinds.NUMBER, "round_to")
                    .parameter(Parameter.integer("places"))
                    .parameter(MODE)
                    .returnsReceiversType()
                    .doc("The same as `round`.")
                    .example("3.14159.round_to(2)", "3.14")
                    .implementedBy(NumberMethods::round),
            Builtin.method(Kinds.NUMBER, "to_fixed")
                    .parameter(Parameter.integer("places"))
                    .parameter(MODE)
                    .returns(Type.DECIMAL)
                    .doc("A decimal with just so many places, from 0 to 28. With no `mode`, halves go to the even"
                            + " digit. A float is taken as the digits that it prints.")
                    .example("7.5.to_fixed(2)", "'7.50'.to_decimal()")
                    .implementedBy(NumberMethods::toFixed),
            Builtin.method(Kinds.NUMBER, "min")
                    .parameter(compared("other"))
                    .returns("the type of either", NumberMethods::chosenType)
                    .doc("The smaller of the two, or `other` if they are equal.")
                    .example("8.min(2.5)", "2.5")
                    .implementedBy(NumberMethods::min),
            Builtin.method(Kinds.NUMBER, "max")
                    .parameter(compared("other"))
                    .returns("the type of either", NumberMethods::chosenType)
                    .doc("The larger of the two, or `other` if they are equal.")
                    .example("8.max(2.5)", "8")
                    .implementedBy(NumberMethods::max),
            Builtin.method(Kinds.NUMBER, "clamp")
                    .parameter(compared("low").with(Trait.TAKES_NULL))
                    .parameter(compared("high").with(Trait.TAKES_NULL))
                    .returns("the type of any of them", NumberMethods::chosenType)
                    .doc("The bound that the number is beyond, or else the number. Null leaves that side open.")
                    .example("140.clamp(0, 100)", "100")
                    .example("140.clamp(0, null)", "140")
                    .implementedBy(NumberMethods::clamp));

    private NumberMethods() {}

    private static Parameter compared(String name) {
        return Parameter.of(name, Kinds.NUMBER).with(Trait.COMPARED);
    }

    private static Type wholeType(Type number) {
        return number.kind() == Kind.FLOAT ? Type.INT : number;
    }

    private static Type chosenType(Type receiver, List<Type> arguments) {
        return Type.of(arguments.stream().reduce(receiver, Type::or).kind());
    }

    private static Value abs(Value number) {
        if (number instanceof FloatValue binary) {
            return new FloatValue(Math.abs(binary.value()));
        }
        return Decimals.signum(Arithmetic.widenToDecimal(number)) < 0 ? Arithmetic.negate(number) : number;
    }

    private static Value round(WorkMeter work, Value number, IntValue places, Optional<RoundingMode> mode) {
        return Rounding.round(number, places.value(), mode);
    }

    private static Value toFixed(WorkMeter work, Value number, IntValue places, Optional<RoundingMode> mode) {
        if (places.value() < 0 || places.value() > DecimalValue.MAX_SCALE) {
            throw new RecordFailure("`to_fixed` takes 0 to 28 places, but found " + ValueText.quote(places))
                    .withValue(places);
        }
        RoundingMode chosen = mode.orElse(RoundingMode.HALF_EVEN);
        return number instanceof FloatValue binary
                ? Decimals.round(BigDecimal.valueOf(binary.value()), (int) places.value(), chosen)
                : Decimals.round(Arithmetic.widenToDecimal(number), (int) places.value(), chosen);
    }

    private static Value min(WorkMeter work, Value number, Value other) {
        return work.compare(number, other) < 0 ? number : other;
    }

    private static Value max(WorkMeter work, Value number, Value other) {
        return work.compare(number, other) > 0 ? number : other;
    }

    private static Value clamp(WorkMeter work, Value number, Value low, Value high) {
        if (!(low instanceof NullValue) && work.compare(number, low) < 0) {
            return low;
        }
        return !(high instanceof NullValue) && work.compare(number, high) > 0 ? high : number;
    }
}
