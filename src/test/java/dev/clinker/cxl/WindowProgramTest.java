package dev.clinker.cxl;

import static dev.clinker.cxl.Workbench.ORDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clinker.cxl.check.WindowCall;
import dev.clinker.cxl.check.WindowFunction;
import dev.clinker.record.IntValue;
import dev.clinker.record.RecordFailure;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowProgramTest {
    private final Workbench bench = new Workbench();

    @Test
    void anArgumentRunsOnlyTheDefinitionsThatItNames() {
        Program program = bench.accepted(window("""
                filter false
                let broken = qty / 0
                let twice = qty * 2
                emit more = twice + 1
                emit total = $window.sum(more)
                emit town = $window.lag(twice / 2.0).home.town
                """));
        WindowArguments arguments = program.windowArguments(bench.job);

        assertThat(program.windowCalls()).extracting(WindowCall::function)
                .containsExactly(WindowFunction.SUM, WindowFunction.LAG);
        assertThat(arguments.value(0, ORDER)).isEqualTo(new IntValue(7));
        assertThat(arguments.value(1, ORDER)).hasToString("Elsewhere");
        assertThat(arguments.distance(1, ORDER)).isEqualTo(new IntValue(3));
        assertThat(program.lineageOf("town")).containsExactly("qty", "home.town");
    }

    @Test
    void runsOnTheResultsThatItIsGiven() {
        Program program = bench.accepted(window("let place = $window.rank emit v = place * 100 + $window.count()"));
        List<String> records = new ArrayList<>();

        program.runner(bench.job).run(ORDER, call -> new IntValue(call + 1L),
                row -> records.add(Workbench.emitted(program, row)));

        assertThat(records).containsExactly("{v: 102}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-qty", "weight", "extra"})
    void aDistanceIsAWholeNumberFromZero(String distance) {
        WindowArguments arguments = bench.accepted(window("emit v = $window.lead(" + distance + ").qty"))
                .windowArguments(bench.job);

        assertThatThrownBy(() -> arguments.distance(0, ORDER)).isInstanceOf(RecordFailure.class);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            row_number              | int
            sum(qty)                | int
            cumulative_sum(gap)     | nullable(int)
            avg(amount)             | decimal
            min(sku)                | string
            first.placed            | date
            last().extra.size       | any
            lag().`Order ID`        | nullable(int)
            every(gap > 1)          | nullable(bool)
            distinct(sku).length()  | int
            """)
    void typesACall(String call, String type) {
        assertThat(bench.accepted(window("emit v = $window." + call)).output().columns().getLast().type())
                .hasToString(type);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            emit v = $window.lag(1)                          | wrong-arguments $window.lag(1)
            emit v = $window.lag(1).qyt                      | unknown-column qyt
            emit v = $window.lag(sku).qty                    | type-mismatch sku
            emit v = $window.sum                             | wrong-arguments $window.sum
            emit v = $window.rnk()                           | unknown-method rnk
            emit v = $window.any(qty)                        | type-mismatch qty
            emit v = $window.sum($window.lag(1).qty)         | misplaced-call $window.lag(1)
            let n = $window.rank() emit v = $window.sum(n)   | misplaced-call n
            emit each t in tags { emit v = $window.max(t) }  | misplaced-call t
            emit v = qty / $window.sum(qty)                  | ambiguous qty / $window.sum(qty)
            emit v = $window.sum(qty) * 100 / 3 + 1          | ambiguous $window.sum(qty) * 100 / 3
            emit t = $window.sum(qty) emit v = 1 / (t ?? 1)  | ambiguous 1 / (t ?? 1)
            emit v = sum(qty)                                | misplaced-call sum(qty)
            """)
    void refuses(String cxl, String finding) {
        window(cxl);

        assertThat(bench.findings()).containsExactly(finding);
    }

    private Program window(String cxl) {
        return bench.compiler.windowProgram(bench.text(cxl), Workbench.scope().build(), bench.diagnostics);
    }
}
