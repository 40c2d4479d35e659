package dev.clinker.cxl;

import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.pipeline;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.testing.Job;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** CXL that would not do what it appears to is refused, and exact arithmetic can be written plainly. */
class LookAlikeTest {
    private static final String SOURCES = """
            - {type: source, name: a, config: {type: csv, schema: [{name: n, type: int}, {name: m, type: decimal},
               {name: fee, type: nullable(decimal)}, {name: s, type: string}]}}
            - {type: source, name: b, config: {type: csv, schema: [{name: n, type: int}, {name: rate, type: decimal}]}}
            """;

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
            transform | emit s = s.trim() emit s = s.upper()                  | second `emit` reads `s`
            transform | emit m = -m filter m > 0                              | `filter` reads `m`
            transform | emit m = -m let big = m > 0 filter big                | `filter` reads `m`
            transform | emit s = s.lower() distinct by s                      | `distinct by` reads `s`
            transform | emit n = 0 emit each i in [1] { emit n = n + i }      | second `emit` reads `n`
            window    | emit m = -m filter $window.sum(m) > 0                 | `filter` reads `m`
            aggregate | emit m = sum(m) filter m > 100                        | `filter` reads `m`
            aggregate | emit m = sum(m) emit m = max(m)                       | second `emit` reads `m`
            combine   | emit rate = rate * 2 filter rate > 1                  | `filter` reads `b.rate`
            keeping   | emit n = a.n + 1 filter a.n > 1                       | `filter` reads `a.n`
            transform | filter s.is_in(["a", 4000])                           | cannot compare string with int
            transform | emit v = n / 2 * m                                    | drops its fraction
            transform | emit v = m / -(n / 2)                                 | drops its fraction
            transform | emit v = n * 3 / 2 * 1.5                              | drops its fraction
            aggregate | emit v = sum(n) / count(*) * 100.0                    | drops its fraction
            window    | let total = $window.sum(n) emit v = n / total         | drops its fraction
            window    | emit t = $window.sum(n) let u = t emit v = n / u      | drops its fraction
            transform | emit v = m + 1 - fee ?? 0                             | replaces the whole result
            transform | emit v = fee ?? m + fee ?? 0                          | replaces the whole result
            transform | filter m == fee ?? 0                                  | the whole comparison
            transform | emit v = now.format_date("yyyy-MM-dd")                | no `%` specifier
            transform | emit v = m * (1.5 + 0.1)                              | decimal and float
            transform | emit v = m.round(2, "half-up")                        | unknown rounding mode
            """)
    void isRefusedOnce(String kind, String cxl, String message) {
        assertThat(job(kind, cxl).compile().diagnostics())
                .filteredOn(found -> found.severity() == Diagnostic.Severity.ERROR)
                .singleElement().extracting(Diagnostic::message).asString().contains(message);
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
            transform | let old = m emit m = -m filter old > 0 emit v = old             | 10.00
            transform | emit m = m filter m > 0 emit m = m * 2 emit v = m               | 10.00
            transform | emit n = 0 emit v = n filter v == 5                             | 5
            transform | emit each i in [] { emit n = i } emit each i in [1] { emit n = n emit v = n } | 5
            combine   | emit rate = rate * 2 filter b.rate < 1 emit v = b.rate          | 0.50
            transform | let whole = n / 2 emit v = whole * m                            | 20.00
            window    | let total = $window.sum(n) emit v = 12 / total.to_int()         | 2
            transform | emit v = m + (fee ?? 0)                                         | 10.00
            transform | emit v = fee > 1 ?? true                                        | true
            transform | emit v = -0.5 * m * 1.10                                        | -5.50000
            transform | emit v = n * m + 0.1                                            | 50.10
            transform | emit v = (fee ?? 1) * 0.10                                      | 0.10
            transform | let due = fee ?? 1 emit v = due.max(0) * 0.10                   | 0.10
            transform | emit v = m * match s { "x" => 0.19, _ => 0.07 }                 | 1.9000
            transform | emit v = match m { 10.0 => 0.50, _ => m }                       | 0.50
            transform | emit v = m.is_in([0.1, 10.0]) and m.min(0.1) == 0.1             | true
            transform | emit v = 0.1 + 0.2                                              | 0.30000000000000004
            aggregate | emit v = sum(m * 0.1) + 0.001                                   | 1.001
            transform | emit v = (-2.675).round(2, "half_up")                           | -2.68
            transform | emit v = (m * -0.1234).to_fixed(2, "up")                        | -1.24
            transform | emit v = n.round(-1, "half_even")                               | 0
            transform | emit v = m * $vars.vat + $vars.fee                              | 2.15000
            """)
    void isAccepted(String kind, String cxl, String value) {
        Job job = job(kind, cxl).input("a", "n,m,fee,s\n5,10.00,,x\n").input("b", "n,rate\n5,0.50\n");

        assertThat(job.vars("{vat: 0.190}").run().text("out")).isEqualTo("v\n" + value + "\n");
    }

    @ParameterizedTest
    @CsvSource({"half_even, -2.34", "half_up, -2.35", "down, -2.34", "up, -2.35"})
    void anOutputRoundsAsItIsTold(String mode, String written) {
        String column = "schema: [{name: m, type: decimal, scale: 2, rounding: %s}]".formatted(mode);
        String source = "- {type: source, name: a, config: {type: csv, schema: [{name: m, type: decimal}]}}\n";
        String output = node("output", "out", "a", "type: csv, " + column);

        assertThat(Job.of(pipeline(source, output)).input("a", "m\n-2.345\n").run().text("out"))
                .isEqualTo("m\n" + written + "\n");
        assertThat(Job.of(pipeline(source.replace("decimal", "decimal, scale: 2, rounding: up"), output)).compile()
                .diagnostics()).extracting(Diagnostic::code).containsExactly(Code.NOT_SUPPORTED);
    }

    private static Job job(String kind, String cxl) {
        String program = "cxl: '" + cxl + "'";
        String step = switch (kind) {
            case "window" -> node("transform", "t", "a", "analytic_window: {group_by: []}, " + program);
            case "aggregate" -> node("aggregate", "t", "a", "group_by: [], " + program);
            case "combine" -> node("combine", "t", "{a: a, b: b}", "where: a.n == b.n, " + program);
            case "keeping" -> node("combine", "t", "{a: a, b: b}", "where: a.n == b.n, keep: driver, " + program);
            default -> node("transform", "t", "a", program);
        };
        String chosen = cxl.contains("emit v") ? ", mapping: [v], include_unmapped: false" : "";
        return Job.of(pipeline(SOURCES, step, node("output", "out", "t", "type: csv" + chosen)).replace("{name: test}",
                "{name: test, vars: {vat: {type: decimal}, fee: {type: decimal, default: '0.25'}}}"));
    }
}
