package dev.clinker.cxl.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clinker.cxl.CxlCompiler;
import dev.clinker.cxl.Expression;
import dev.clinker.cxl.check.Scope;
import dev.clinker.cxl.check.ScopedVariable;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.FileText;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs methods through the real compiler. */
class MethodsTest {

    @Test
    void everyMethodHasAnExampleThatCallsIt() {
        assertThat(methods()).allSatisfy(method -> {
            assertThat(method.doc()).isNotBlank();
            assertThat(method.examples()).isNotEmpty()
                    .allMatch(example -> example.expression().contains("." + method.name() + "("));
        });
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("examples")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'abc'.regex_replace('b*', '-')                     | '-a-c-'
            'a🚢'.regex_replace('', '.')                       | '.a.🚢.'
            'ab'.regex_replace('(a)', '$10$7$')                | 'a0$b'
            'aaa'.regex_replace('^a', '')                      | 'aa'
            'ΟΔΟΣ ΣΑΣ. Σ'.lower()                              | 'οδος σας. σ'
            'abc'.left('2.00'.to_decimal())                    | 'ab'
            'a//b//'.parent()                                  | 'a'
            '//a'.parent()                                     | '/'
            0.49999999999999994.round()                        | 0.0
            123456.0.round(-5)                                 | 100000.0
            1.5.round(400)                                     | 1.5
            1.5.round(-400)                                    | 0.0
            9223372036854775807.round(-9223372036854775807)    | 0
            '1e-30'.to_float().to_fixed(1)                     | '0.0'.to_decimal()
            '1e-30'.to_float().try_decimal()                   | null
            [9223372036854775807, 1, -2].sum()                 | 9223372036854775806
            [10000000000000000.0, 1.0, -10000000000000000.0].sum() | 1.0
            [[1], [1.0], {a: 1, b: 2}, {b: 2, a: 1}].unique()  | [[1], {a: 1, b: 2}]
            [1.0, 1, 0].sort()                                 | [0, 1.0, 1]
            ['abc', [1]].map(it => it.length())                | [3, 1]
            {a: [[1, 2]]}.set('a[0][1]', null)                 | {a: [[1, null]]}
            {a: 1}.unset('a.b')                                | {a: 1}
            {b: 1, a: 2}.set('b', 3).keys()                    | ['b', 'a']
            """)
    void gives(String expression, String result) {
        Value actual = evaluate(expression);
        Value expected = evaluate(result);
        assertThat(actual).isEqualTo(expected);
        assertThat(ValueText.of(actual)).as("with keys in order").isEqualTo(ValueText.of(expected));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            9223372036854775807.round(-1)                 | int overflow
            [9223372036854775807, 1].sum()                | int overflow
            [1.5, 1, 2.to_decimal()].sum()                | cannot add
            [0.5, 1, 2.to_decimal()].sort()               | cannot compare
            1.to_decimal().is_in([[0.5]][0])              | cannot compare
            [1].filter(it => it)                          | must give a bool, but found the int `1`
            [#2030-01-01#][0].try_int()                   | found the date `2030-01-01`
            'a'.left(1.5)                                 | must be an int
            1.to_fixed(29)                                | 0 to 28
            #0000-01-01#.start_of('week')                 | outside the years
            #2030-01-01#.add_years(9223372036854775807)   | outside the years
            'x'.try_date(['%Q'][0])                       | `%Q`
            {a: 1}.set('b[0]', 1)                         | no element 0
            {a: null}.set('a.b', 1)                       | no key `b` in null
            {a: 1}.set('', 1)                             | malformed
            {a: 1}.set('a.', 1)                           | malformed
            {a: 1}.set('[0]', 1)                          | malformed
            {a: [1]}.unset('a[0]b')                       | malformed
            {a: [1]}.unset('a[-1]')                       | malformed
            """)
    void failsTheRecord(String expression, String mention) {
        assertThatThrownBy(() -> evaluate(expression)).isInstanceOf(RecordFailure.class).hasMessageContaining(mention);
    }

    static Stream<Object[]> examples() {
        return methods().flatMap(method -> method.examples().stream())
                .map(example -> new Object[]{example.expression(), example.result()});
    }

    private static Stream<Builtin> methods() {
        return Builtins.FAMILIES.stream().flatMap(family -> family.methods().stream());
    }

    private static Value evaluate(String source) {
        Diagnostics diagnostics = new Diagnostics();
        Expression expression = new CxlCompiler(Map.of(), "", 100)
                .expression(new FileText(null, source), Scope.builder("example", Schema.of()).build(), diagnostics);
        assertThat(diagnostics.sorted()).isEmpty();
        return expression.runner(new NoJob()).evaluate(Row.of());
    }

    /** An example stands on its own, and asks nothing of a job. */
    private static final class NoJob implements Environment {
        @Override
        public long stepLimit() {
            return Calls.DEFAULT_STEPS;
        }

        @Override
        public long recordSize() {
            return 64 << 20;
        }

        @Override
        public void checkpoint() {}

        @Override
        public void trace(Supplier<String> entry) {}

        @Override
        public Value variable(String name) {
            throw new UnsupportedOperationException();
        }

        @Override
        public AtomicReference<Value> pipelineVariable(ScopedVariable variable) {
            throw new UnsupportedOperationException();
        }

        @Override
        public String jobId() {
            throw new UnsupportedOperationException();
        }

        @Override
        public String pipelineName() {
            throw new UnsupportedOperationException();
        }

        @Override
        public DateTimeValue startTime() {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean firstSeen(int statement, Value[] key) {
            throw new UnsupportedOperationException();
        }
    }
}
