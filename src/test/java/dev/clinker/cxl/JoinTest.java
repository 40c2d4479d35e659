package dev.clinker.cxl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.cxl.check.JoinInputs;
import dev.clinker.cxl.check.Scope;
import dev.clinker.cxl.syntax.Operator;
import dev.clinker.record.Column;
import dev.clinker.record.IntValue;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JoinTest {
    private static final JoinInputs INPUTS = new JoinInputs(List.of(
            new JoinInputs.Input("c", Schema.of(Column.of("id", Type.INT))),
            new JoinInputs.Input("a", Schema.of(Column.hidden("$time", Type.INT), Column.of("id", Type.INT.orNull()),
                    Column.of("home.town", Type.STRING))),
            new JoinInputs.Input("b", Schema.of(Column.of("id", Type.INT.orNull()), Column.of("price", Type.INT)))),
            1);
    private static final Row JOINED = Row.of(new IntValue(1), new IntValue(0), Value.NULL, StringValue.of("Elsewhere"),
            Value.NULL, new IntValue(20));
    private static final Scope SCOPE = Scope.builder("join", Schema.of()).build();

    private final Workbench bench = new Workbench();

    @Test
    void splitsWhereIntoTermsWithTheirInputs() {
        JoinCondition where = bench.accepted(
                where("(c.id <= price * 2 and a.id != b.id) and $source.row > 1 and b.id < price and true"));

        assertThat(where.terms()).extracting(JoinCondition.JoinTerm::inputs)
                .containsExactly(List.of(0, 2), List.of(1, 2), List.of(1), List.of(2), List.of());
        assertThat(where.terms()).extracting(term -> term.link() != null)
                .containsExactly(true, false, false, false, false);
        assertThat(where.joinOrder()).containsExactly(1, 2, 0);
    }

    @Test
    void aSideRunsOnAJoinedRowOrOnItsOwnInputs() {
        JoinCondition.Link link = bench.accepted(where("c.id <= price * 2 and a.id == b.id")).terms().getFirst().link();

        assertThat(link.relation()).isEqualTo(Operator.Relation.AT_MOST);
        assertThat(link.right().joined().runner(bench.job).evaluate(JOINED)).isEqualTo(new IntValue(40));
        assertThat(link.right().alone().runner(bench.job).evaluate(Row.of(Value.NULL, new IntValue(4))))
                .isEqualTo(new IntValue(8));
        assertThat(link.right().joined().reads().columns()).containsExactly("b.price");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"a.id == b.id, false", "a.id == b.id + c.id, true", "(a.id == b.id or false), true"})
    void nullKeysDoNotMatchButOtherTermsAreOrdinary(String term, boolean matches) {
        JoinCondition.JoinTerm first = bench.accepted(where(term + " and a.id < c.id")).terms().getFirst();

        assertThat(first.condition().runner(bench.job).test(JOINED)).isEqualTo(matches);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a.id == b.id and c.id > 1       | invalid-value a.id == b.id and c.id > 1 | links `c` to `a`
            id == b.id                      | unknown-column id                | `c.id`, `a.id`, `b.id`
            a.id == b.prize                 | unknown-column b.prize           | did you mean `price`
            a.id == shelf.id                | unknown-column shelf.id          | the inputs are
            a.home.town == b.id             | type-mismatch a.home.town == b.id | string with int
            a.id + b.id + c.id              | type-mismatch a.id + b.id + c.id | bool
            """)
    void refusesAWhere(String cxl, String finding, String mention) {
        where(cxl);

        assertThat(bench.findings()).containsExactly(finding);
        assertThat(bench.words()).contains(mention);
    }

    @Test
    void aJoinedRowHoldsEveryInputWithItsHiddenColumns() {
        assertThat(INPUTS.offset(2)).isEqualTo(4);
        assertThat(INPUTS.width()).isEqualTo(JOINED.values().length);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 1})
    void aMirroredRelationHoldsWithItsSidesExchanged(int order) {
        assertThat(Operator.Relation.values())
                .allMatch(relation -> relation.mirrored().holds(-order) == relation.holds(order));
    }

    @Test
    void aProgramGivesOnlyWhatItEmits() {
        Program program = bench.accepted(program("emit price = price + c.id emit town = a.home.town + home.town"));

        assertThat(program.output().names()).containsExactly("price", "town");
        assertThat(program.runner(bench.job).apply(JOINED).values()).extracting(ValueText::of)
                .containsExactly("21", "ElsewhereElsewhere");
        assertThat(program.lineageOf("price")).containsExactly("c.id", "b.price");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            filter price > 1                   | invalid-value filter price > 1
            emit v = 1 distinct by price       | misplaced distinct by price
            emit each t in [1] { emit v = t }  | misplaced emit each t in [1]
            emit v = count()                   | misplaced-call count()
            """)
    void refusesAProgram(String cxl, String finding) {
        program(cxl);

        assertThat(bench.findings()).containsExactly(finding);
    }

    private JoinCondition where(String cxl) {
        return bench.compiler.where(bench.text(cxl), SCOPE, INPUTS, List.of(), bench.diagnostics);
    }

    private Program program(String cxl) {
        return bench.compiler.combineProgram(bench.text(cxl), SCOPE, INPUTS, false, bench.diagnostics);
    }
}
