package dev.clinker.cxl.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.cxl.builtin.Parameter.Trait;
import dev.clinker.record.BoolValue;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.JsonValues;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BindingTest {
    private static final List<Value> SAMPLES = List.of(Value.NULL, BoolValue.TRUE, new IntValue(2), new IntValue(-1),
            new IntValue(Long.MAX_VALUE), new IntValue(Long.MIN_VALUE), new FloatValue(2.5), new FloatValue(-1.7e308),
            DecimalValue.of(200, 2), DecimalValue.of(new BigDecimal("79228162514264337593543950335")),
            StringValue.EMPTY, Calls.value("é"), Calls.value("UTC"), Calls.value("week"), Calls.value("%G %c"),
            DateValue.of(LocalDate.of(0, 1, 1)), DateTimeValue.of(LocalDateTime.of(9999, 12, 31, 23, 59)),
            Calls.value(List.of(2, Value.NULL, 1)), Calls.value(List.of("a", List.of())),
            JsonValues.parse(StringValue.of("{\"week\": [1]}")));

    /** A type is a kind, with {@code ?} if nullable. A quoted argument is a constant, and a closure has an arrow. */
    @ParameterizedTest(name = "{0}.{1}({2})")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            string   | upper    |            | string
            string?  | upper    |            | nullable(string)
            string?  | is_empty |            | bool
            any      | length   |            | nullable(int)
            string   | left     | '2'        | string
            string   | left     | int        | nullable(string)
            string   | concat   | any int?   | string
            float    | ceil     |            | int
            any      | abs      |            | nullable(numeric)
            int      | min      | float      | numeric
            int      | clamp    | int? null  | int
            int?     | catch    | int        | int
            int?     | catch    | string?    | any
            date     | add_days | int?       | nullable(date)
            any      | find     | =>bool     | any
            any      | find     | string     | nullable(bool)
            array    | any      | =>bool?    | bool
            error    | upper    |            | error
            string   | uper     |            | no method is named `uper`; did you mean `upper`?
            int      | length   |            | `length` is a method of a string or array, but found `int`
            numeric  | upper    |            | `upper` is a method of a string, but found `numeric`
            string   | concat   |            | `concat` takes 1 or more arguments, but is given 0
            string   | left     | string     | the argument `count` of `left` must be an int, but found
            string   | find     | =>bool     | `find` takes no closure here
            array    | map      | int        | `map` takes a closure
            array    | filter   | =>int      | the closure of `filter` must give a bool, but found `int`
            decimal  | max      | float      | `max` cannot compare `decimal` with `float`
            string   | null_if  | int        | `null_if` cannot compare `string` with `int`
            int      | format   | string     | the argument `style` of `format` must be a string literal
            int      | format   | '%d'       | `format` takes only
            string   | matches  | '(?=a)'    | cannot use the regex `(?=a)`: invalid
            map      | unset    | 'a..b'     | map
            """)
    void typesOrRefusesACall(String receiver, String name, String arguments, String expected) {
        List<Argument> parsed = arguments == null
                ? List.of()
                : Stream.of(arguments.split(" ")).map(BindingTest::argument).toList();
        List<CallError> refusals = new ArrayList<>();
        Optional<Call> call = Builtins.bind(name, type(receiver), parsed, refusals::add);
        if (call.isPresent()) {
            assertThat(call.get().type()).hasToString(expected);
        } else {
            assertThat(refusals).singleElement()
                    .matches(refusal -> (refusal.message() + "; " + refusal.help()).startsWith(expected), expected);
        }
    }

    @Test
    void reportsEveryBadArgument() {
        List<CallError> refusals = new ArrayList<>();
        Builtins.bind("convert_zone", Type.DATE_TIME, List.of(argument("'Mars'"), argument("'+02:00'")), refusals::add);
        assertThat(refusals).extracting(CallError::argument).containsExactly(0, 1);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("methods")
    void anyCallThatBindsGivesItsTypeOrFailsItsRecord(String name, Builtin method) {
        List<List<Value>> argumentLists = new ArrayList<>(List.of(List.of()));
        for (Value first : method.mostArguments() > 0 ? SAMPLES : List.<Value>of()) {
            argumentLists.add(List.of(first));
            if (method.mostArguments() > 1) {
                SAMPLES.forEach(second -> argumentLists.add(List.of(first, second)));
            }
        }
        for (Value receiver : SAMPLES) {
            for (List<Value> arguments : argumentLists) {
                checkCall(method, receiver, arguments, Argument::constant);
                checkCall(method, receiver, arguments, value -> Argument.of(Type.ANY));
            }
        }
    }

    static Stream<Object[]> methods() {
        return Builtins.FAMILIES.stream().flatMap(family -> family.methods().stream())
                .map(method -> new Object[]{method.name(), method});
    }

    private static void checkCall(Builtin method, Value receiver, List<Value> values, Function<Value, Argument> known) {
        boolean takesClosure = method.has(Trait.CLOSURE) && !values.isEmpty();
        List<Argument> arguments = values.stream().map(known)
                .map(argument -> takesClosure ? Argument.closure(argument.type()) : argument)
                .toList();
        Call call = Builtins.bind(method.name(), known.apply(receiver).type(), arguments, refusal -> {}).orElse(null);
        if (call == null) {
            return;
        }
        Value result;
        try {
            result = takesClosure
                    ? call.invoke(Calls.work(), receiver, element -> values.getFirst())
                    : call.invoke(Calls.work(), receiver, values.toArray(Value[]::new));
        } catch (RecordFailure failure) {
            return;
        }
        assertThat(call.type().or(Type.of(result.kind()))).as("%s with %s", receiver, values).isEqualTo(call.type());
    }

    private static Argument argument(String text) {
        if (text.startsWith("'")) {
            String inner = text.substring(1, text.length() - 1);
            return Argument.constant(Calls.value(inner.matches("\\d+") ? Integer.valueOf(inner) : inner));
        }
        return text.startsWith("=>") ? Argument.closure(type(text.substring(2))) : Argument.of(type(text));
    }

    private static Type type(String text) {
        return new Type(Kind.valueOf(text.replace("?", "").toUpperCase(Locale.ROOT)), text.endsWith("?"));
    }
}
