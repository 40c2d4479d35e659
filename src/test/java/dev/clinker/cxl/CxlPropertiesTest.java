package dev.clinker.cxl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.cxl.check.JoinInputs;
import dev.clinker.cxl.check.Scope;
import dev.clinker.diagnostic.FileText;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

class CxlPropertiesTest {
    private static final JoinInputs SELF_JOIN = new JoinInputs(
            List.of(new JoinInputs.Input("a", Workbench.ORDERS), new JoinInputs.Input("b", Schema.of())), 0);

    @Property(tries = 1500, seed = "20310709")
    void damagedProgramsGiveDiagnosticsInsideTheirText(@ForAll long seed) {
        compilesEverywhere(new RandomCxl(seed).damaged());
    }

    @Property(tries = 300, seed = "20310709")
    void soDoExpressions(@ForAll long seed) {
        compilesEverywhere(new RandomCxl(seed).expression());
    }

    @Property(tries = 300, seed = "20310709")
    void soDoesAnyText(@ForAll String text) {
        compilesEverywhere(text);
    }

    @Property(tries = 4000, seed = "20310709")
    void aProgramThatTypechecksGivesItsStaticTypesOrFailsTheRecord(@ForAll long seed) {
        Workbench bench = new Workbench(RandomCxl.MODULE);
        String cxl = new RandomCxl(seed).program();
        Program program = bench.program(cxl);
        String outcome = "refused";
        if (bench.diagnostics.errorCount() == 0) {
            try {
                program.runner(bench.job).run(Workbench.ORDER, row -> assertFits(row, program.output(), cxl));
                outcome = "ran";
            } catch (RecordFailure failure) {
                assertThat(failure.span()).as(cxl).isNotNull();
                outcome = "failed";
            }
        }
        Statistics.collect(outcome);
        Statistics.coverage(coverage -> coverage.check("ran").percentage(share -> share > 20));
    }

    private static void assertFits(Row row, Schema schema, String cxl) {
        assertThat(row.values()).hasSize(schema.size());
        for (int i = 0; i < schema.size(); i++) {
            Type type = schema.column(i).type();
            assertThat(type.or(Type.of(row.get(i).kind()))).as("%s of %s", schema.column(i), cxl).isEqualTo(type);
        }
    }

    private static void compilesEverywhere(String cxl) {
        Workbench bench = new Workbench(Map.of("lib.cxl", RandomCxl.MODULE.get("lib.cxl"), "same.cxl", cxl));
        FileText text = bench.text(cxl);
        Scope scope = Workbench.scope().build();
        CxlCompiler compiler = bench.compiler;

        compiler.program(text, scope, bench.diagnostics);
        compiler.windowProgram(text, scope, bench.diagnostics);
        compiler.aggregate(text, scope, List.of("sku"), bench.diagnostics);
        compiler.combineProgram(text, scope, SELF_JOIN, true, bench.diagnostics);
        compiler.where(text, scope, SELF_JOIN, List.of(), bench.diagnostics);
        compiler.groupConditions(List.of(text), scope, List.of("sku"), bench.diagnostics);
        compiler.header(text, scope, bench.diagnostics);
        compiler.program(new FileText(null, "use same"), scope, bench.diagnostics);

        assertThat(bench.diagnostics.sorted())
                .allSatisfy(found -> assertThat(text.text()).contains(text.textAt(found.span())));
    }
}
