package dev.clinker.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.testing.Job;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole jobs that write Parquet, whose columns keep what their sources knew of them. */
class PassingThroughTest {
    private static final byte[] PAYMENTS = Duck.write("""
            select i id, (i / 4)::decimal(9, 2) fee, timestamptz '2031-07-09 08:05:00+02' + to_days(i::int) paid,
            timestamp '2031-07-09 08:05:00' noted, timestamp_ns '2031-07-09 08:05:00.123456789' fine,
            date '2031-07-09' due, if(i = 1, 'nan'::double, 0.5) rate, i = 1 late, [i, null] parts,
            18446744073709551615::ubigint big, '1e30'::decimal(38, 1) wide
            from range(3) r(i)""", "");
    private static final String DECLARED = """
            - {type: source, name: s, config: {type: parquet, on_unmapped: drop, schema: [{name: id, type: int},
               {name: fee, type: decimal}, {name: paid, type: date_time}, {name: noted, type: date_time}]}}
            """;

    private static Job job(String nodes, String last) {
        return Job.of("pipeline: {name: pass}\nnodes:\n" + nodes
                + "- {type: output, name: o, input: " + last + ", config: {type: parquet}}\n");
    }

    private static byte[] written(Job job) {
        return job.runAtAnyMemory().succeeded().bytes("o");
    }

    private static List<String> types(byte[] file) {
        return Duck.read(file, "select column_name, column_type from (describe from FILE)");
    }

    @Test
    void carriedFieldsKeepTheirTypesAndValues() {
        byte[] file = written(job("""
                - {type: source, name: s, config: {type: parquet, schema: [{name: id, type: any}]}}
                - {type: transform, name: t, input: s, config: {cxl: filter true}}
                """, "t").input("s", PAYMENTS));

        assertThat(types(file)).containsExactly("id|BIGINT", "fee|DECIMAL(9,2)", "paid|TIMESTAMP WITH TIME ZONE",
                "noted|TIMESTAMP", "fine|TIMESTAMP_NS", "due|DATE", "rate|DOUBLE", "late|BOOLEAN", "parts|BIGINT[]",
                "big|DECIMAL(20,0)", "wide|DECIMAL(38,1)");
        String values = "select columns(*)::varchar from FILE";
        assertThat(Duck.read(file, values)).isEqualTo(Duck.read(PAYMENTS, values));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            emit v = fee                                          | DECIMAL(9,2)
            let x = fee  emit v = if id > 0 then x else null      | DECIMAL(9,2)
            emit v = fee / 3 * 0                                  | DECIMAL(38,18)
            emit v = paid                                         | TIMESTAMP WITH TIME ZONE
            emit v = $window.lag(1).paid                          | TIMESTAMP WITH TIME ZONE
            emit v = if id > 0 then paid else noted               | TIMESTAMP
            emit v = paid.convert_zone("UTC", "Europe/Lisbon")    | TIMESTAMP
            emit v = if id > 0 then id else fee                   | DECIMAL(38,2)
            """)
    void onlyACopyKeepsItsSourcesType(String cxl, String type) {
        byte[] file = written(job(DECLARED + """
                - {type: transform, name: t, input: s, config: {analytic_window: {group_by: []}, cxl: '%s'}}
                """.formatted(cxl), "t").input("s", PAYMENTS));

        assertThat(types(file)).contains("v|" + type);
    }

    @Test
    void typesPassAJoinAndAnAggregate() {
        byte[] file = written(job(DECLARED + """
                - {type: source, name: c, config: {type: csv, schema: [{name: id, type: int},
                   {name: due, type: decimal, scale: 3}]}}
                - {type: combine, name: j, input: {a: c, b: s}, config: {where: a.id == b.id,
                   cxl: 'emit due = a.due  emit fee = b.fee  emit paid = b.paid'}}
                - {type: aggregate, name: g, input: j, config: {group_by: [due, fee], cxl: 'emit last = max(paid)'}}
                """, "g").input("s", PAYMENTS).input("c", "id,due\n1,2.5\n"));

        assertThat(types(file)).containsExactly("due|DECIMAL(38,3)", "fee|DECIMAL(9,2)",
                "last|TIMESTAMP WITH TIME ZONE");
    }

    @Test
    void filesOfDifferentScalesGetOneThatHoldsBoth() {
        byte[] file = written(job("""
                - {type: source, name: s, config: {type: parquet, glob: '*', schema: [{name: m, type: decimal}]}}
                """, "s").input("s/a", Duck.write("select 123.5::decimal(4, 1) m", ""))
                .input("s/b", Duck.write("select 0.125::decimal(3, 3) m", "")));

        assertThat(Duck.read(file, "select typeof(m), m from FILE"))
                .containsExactly("DECIMAL(6,3)|123.500", "DECIMAL(6,3)|0.125");
    }

    @Test
    void jsonFieldsGetTheTypeThatHoldsAllTheirValues() {
        byte[] file = written(job("""
                - {type: source, name: s, config: {type: json, schema: [{name: id, type: int}]}}
                """, "s").input("s", """
                {"id":1,"n":1,"x":1,"exact":1.5,"mixed":1,"ok":true,"l":[],"deep":[{"a":1}]}
                {"id":2,"n":null,"x":2.50,"exact":90071992547409.93,"mixed":"a","l":[3]}
                """));

        assertThat(types(file)).containsExactly("id|BIGINT", "n|BIGINT", "x|DOUBLE", "exact|DECIMAL(38,2)",
                "mixed|VARCHAR", "ok|BOOLEAN", "l|BIGINT[]", "deep|JSON");
        assertThat(Duck.read(file, "select columns(*)::varchar from FILE")).containsExactly(
                "1|1|1.0|1.50|1|true|[]|[{\"a\":1}]", "2|null|2.5|90071992547409.93|a|null|[3]|null");
    }

    @Test
    void aTrialWriteUsesTheSameTypes() {
        byte[] file = written(job("""
                - {type: source, name: s, config: {type: json, correlation_key: id,
                   schema: [{name: id, type: int}, {name: m, type: decimal, scale: 2}]}}
                """, "s").input("s", "{\"id\":1,\"m\":100000000000000000000.00,\"deep\":[{\"a\":1}]}"));

        assertThat(Duck.read(file, "select columns(*)::varchar from FILE"))
                .containsExactly("1|100000000000000000000.00|[{\"a\":1}]");
    }
}
