package dev.clinker.cxl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.record.Column;
import dev.clinker.record.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MistakeTest {
    private final Workbench bench = new Workbench();

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '¦', quoteCharacter = '~', textBlock = """
            emit v = gift && gift && gift           ¦ &&           ¦ write `and`
            emit v = gift || gift                   ¦ ||           ¦ write `or`
            filter !gift                            ¦ !            ¦ write `not`
            filter qty = 3                          ¦ =            ¦ write `==`
            filter qty <> 3                         ¦ <>           ¦ write `!=`
            emit v = 1; emit w = v                  ¦ ;            ¦ remove it
            emit v = gift ? 1 : 2                   ¦ ?            ¦ `if
            emit v = 1 < qty < 9                    ¦ <            ¦ do not chain
            emit v = 1 +                            ¦ +            ¦ expected an expression after `+`
            emit v = 1 +⏎emit w = v                 ¦ emit         ¦ expected an expression
            emit v = filter + 1                     ¦ filter       ¦ back-quotes
            emit v = gift == not gift               ¦ not          ¦ parentheses
            emit v = (1 + 2⏎emit w = v              ¦ emit         ¦ expected `)`
            emit v = 1e5                            ¦ 1e5          ¦ exponent
            emit v = #2031-7-9#                     ¦ ~#2031-7-9#~ ¦ expected a date
            emit v = “a”                            ¦ “            ¦ straight quotes
            emit v = ``                             ¦ ``           ¦ expected a name
            emit v = sku.`upper`()                  ¦ `upper`      ¦ only a column
            emit v = $vars.`limit`                  ¦ `limit`      ¦ only a column
            let `n` = 1⏎emit v = n                  ¦ `n`          ¦ only a column
            let _ = 1                               ¦ _            ¦ expected a name
            emit match = 1⏎emit v = `match`         ¦ match        ¦ back-quotes
            emit Net Due = 1⏎emit v = `Net Due`     ¦ Due          ¦ back-quotes
            emitt v = 1⏎emit w = v                  ¦ emitt        ¦ did you mean `emit`
            emit v = tags.map(x => x)               ¦ x            ¦ always called `it`
            emit v = tags + * tags.filter(it => it) ¦ *            ¦ expected an expression
            emit v = {"\\x": 1}                     ¦ "\\x"        ¦ backslash
            emit v = {"@a": 1, "\\@a": 2}           ¦ "\\@a"       ¦ twice
            emit v = $var.limit                     ¦ $var         ¦ did you mean `$vars`
            emit $doc.run = 1                       ¦ $doc.run     ¦ read-only
            fn twice(n) = n * 2                     ¦ fn           ¦ module
            distinct by qty, sku                    ¦ ,            ¦ let key
            distinct qty                            ¦ qty          ¦ `by`
            emit each t in tags { emit v = t        ¦ {            ¦ expected `}`
            emit each t in tags { emit v = {a: } }  ¦ }            ¦ expected an expression
            emit each t in * { emit v = t }         ¦ *            ¦ expected an expression
            emit each t of tags { emit v = t }      ¦ of           ¦ expected `in`
            emit v = 1 }                            ¦ }            ¦ next statement
            emit v = match qty { 1 => 2⏎emit w = v  ¦ emit         ¦ `}`
            filter gift AND qty > 1                 ¦ AND          ¦ write `and`
            filter NOT gift                         ¦ gift         ¦ write `not`
            filter sku IS NOT NULL                  ¦ IS           ¦ `!= null`
            filter sku not in ["a"]                 ¦ not          ¦ not x.is_in
            filter sku LIKE "a%"                    ¦ LIKE         ¦ starts_with
            emit v = CASE WHEN gift THEN 1 END      ¦ WHEN         ¦ `match
            emit v = 1 if gift else 2               ¦ if           ¦ `if a then x
            emit v = if gift: 1                     ¦ :            ¦ `if a then x
            emit v = if gift then 1 end             ¦ end          ¦ remove it
            emit v = now()                          ¦ (            ¦ without parentheses
            emit v = sku[0:2]                       ¦ :            ¦ substring
            emit v = Net Due                        ¦ Due          ¦ back-quotes
            emit v = $limit                         ¦ $limit       ¦ `$vars.limit`
            emit qty * 2 as v                       ¦ *            ¦ emit NAME = VALUE
            emit v = 1, w = 2                       ¦ ,            ¦ no comma
            v = 1⏎emit w = v                        ¦ v            ¦ write `emit` before it
            where gift                              ¦ where        ¦ write `filter`
            -- the total⏎emit v = 1                 ¦ -            ¦ starts with `#`
            emit v = 1⏎-- the total                 ¦ total        ¦ starts with `#`
            use 7⏎emit v = r.RATE                   ¦ 7            ¦ name of a module
            """)
    void aSyntaxErrorIsTheOnlyDiagnostic(String cxl, String blamed, String mention) {
        bench.program(cxl);

        assertThat(bench.findings()).containsExactly("syntax " + blamed);
        assertThat(bench.words()).contains(mention);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            emit v = amuont.round() * 2 > 1       | unknown-column amuont            | did you mean `amount`
            emit v = Order                        | unknown-column Order             | `Order ID`, put its name between
            let n = qyt emit v = n + sku          | unknown-column qyt               | did you mean `qty`
            emit v = home.twon                    | unknown-column home.twon         | did you mean `home.town`
            emit v = order.qty                    | unknown-column order.qty         | did you mean `orders`
            emit v = orders.qyt                   | unknown-column orders.qyt        | did you mean `qty`
            emit v = `extra.size`                 | unknown-column `extra.size`      | no column
            emit v = limit                        | unknown-column limit             | $vars.limit
            emit v = it                           | unknown-column it                | closure
            emit v = tags.map(it => `it`)         | unknown-column `it`              | no column
            emit each t in tags { let n = t } filter n | unknown-column n            | no column
            emit each t in tags { emit n = t } filter n | unknown-column n           | no column
            emit v = $config.rate                 | unknown-variable $config.rate    | composition
            emit v = $source.fil                  | unknown-variable $source.fil     | did you mean `file`
            emit v = $doc.rnu.batch               | unknown-variable $doc.rnu        | did you mean `run`
            emit v = $doc.run.bach                | unknown-variable $doc.run.bach   | did you mean `batch`
            emit v = $doc.run                     | unknown-variable $doc.run        | whole section
            emit $source.name = "x"               | unknown-variable $source.name    | cannot emit
            emit $pipeline.name = "x"             | unknown-variable $pipeline.name  | cannot emit
            emit v = $pipeline.ok_count           | not-supported $pipeline.ok_count | reserved
            emit each t in tags { distinct }      | misplaced distinct               | inside `emit each`
            emit v = sku.uper().length()          | unknown-method uper              | did you mean `upper`
            emit v = upper(sku)                   | unknown-method upper             | value.upper
            emit v = len(sku)                     | unknown-method len               | value.length
            emit v = COALESCE(sku, "")            | unknown-method COALESCE          | ??
            emit v = sku.toUpperCase()            | unknown-method toUpperCase       | did you mean `upper`
            emit v = None                         | unknown-column None              | write `null`
            emit v = vars.limit                   | unknown-column vars.limit        | $vars.limit
            emit v = qty.upper()                  | type-mismatch upper()            | to_string
            emit v = placed.format_date("yyyy")   | wrong-arguments "yyyy"           | %Y
            emit v = sku.try_date("dd/MM/yyyy")   | wrong-arguments "dd/MM/yyyy"     | %Y
            emit v = sku.left("2")                | type-mismatch "2"                | left
            emit v = sku.matches(("("))           | wrong-arguments ("(")            | (
            emit v = sku.trim().length            | type-mismatch sku.trim().length  | .length()
            emit v = 1 + qty + sku + placed       | type-mismatch 1 + qty + sku      | int and string
            emit v = extra - sku                  | type-mismatch extra - sku        | any and string
            emit v = extra * weight * amount      | type-mismatch extra * weight * amount | float and decimal
            emit v = placed + 1                   | type-mismatch placed + 1         | add_days
            emit v = placed < now                 | type-mismatch placed < now       | date with date_time
            emit v = amount == weight             | type-mismatch amount == weight   | to_decimal
            emit v = tags < extra                 | type-mismatch tags < extra       | array with any
            emit v = gift and qty                 | type-mismatch qty                | bool, but this is an int
            emit v = -sku                         | type-mismatch sku                | a number
            emit v = tags["a"]                    | type-mismatch tags["a"]          | array with string
            emit v = extra[weight]                | type-mismatch extra[weight]      | any with float
            emit v = {[qty]: 1}                   | type-mismatch qty                | must be a string
            emit v = [x for x in tags if sku]     | type-mismatch sku                | must be a bool
            emit v = match qty { "a" => 1 _ => 2 } | type-mismatch "a"               | int with string
            trace if qty "x"                      | type-mismatch qty                | must be a bool
            emit v = match { gift => 1 } + sku    | missing-arm match { gift => 1 }  | `_ =>
            emit v = count(*)                     | misplaced-call count(*)          | aggregate
            emit v = $window.lag(1).qty           | misplaced-call $window.lag(1)    | analytic_window
            """)
    void aMistakeOfNameOrTypeIsTheOnlyDiagnostic(String cxl, String finding, String mention) {
        bench.program(cxl);

        assertThat(bench.findings()).containsExactly(finding);
        assertThat(bench.words()).contains(mention);
    }

    @ParameterizedTest(name = "[{0}]")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~          | ~syntax ~
            qty > 1 qty | syntax qty
            filter gift | syntax filter
            qty         | type-mismatch qty
            """)
    void aConditionIsOneExpressionThatCanBeABool(String cxl, String finding) {
        bench.compiler.condition(bench.text(cxl), Workbench.scope().build(), bench.diagnostics);

        assertThat(bench.findings()).containsExactly(finding);
    }

    @Test
    void oneCompileReportsEveryIndependentMistakeAndStillDeclaresTheColumns() {
        Program program = bench.program("""
                emit a = qty +* 2
                emit b = [qyt, sku.uper()]
                filter sku
                emit c = a + 1
                emit d = qty
                """);

        assertThat(bench.findings())
                .containsExactly("syntax *", "unknown-column qyt", "unknown-method uper", "type-mismatch sku");
        assertThat(program.output().columns()).endsWith(Column.of("a", Type.ERROR), Column.of("b", Type.ARRAY),
                Column.of("c", Type.ERROR), Column.of("d", Type.INT));
        assertThat(program.isComplete()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"emit a.b = 1", "emitt a", "emit a = \"open emit b = 2"})
    void aProgramIsIncompleteIfASyntaxErrorMayHideAColumn(String cxl) {
        assertThat(bench.program(cxl).isComplete()).isFalse();
    }

    @Test
    void anOpenScopeForgivesOnlyWhatMayComeFromUpstream() {
        Program program = bench.program("emit v = lost.key + $doc.a.b + $record.c emit w = sku * $vars.limit + $vars.x",
                Workbench.scope().open(true).build());

        assertThat(bench.findings()).containsExactly("type-mismatch sku * $vars.limit", "unknown-variable $vars.x");
        assertThat(program.output().column(program.output().indexOf("v")).type()).isEqualTo(Type.ERROR);
    }

    @Test
    void openVariablesForgiveNoColumn() {
        bench.program("emit $record.a = $vars.b + $pipeline.c + lost", Workbench.scope().openVariables(true).build());

        assertThat(bench.findings()).containsExactly("unknown-column lost");
    }
}
