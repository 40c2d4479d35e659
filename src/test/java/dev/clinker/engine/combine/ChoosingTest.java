package dev.clinker.engine.combine;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.pipeline;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import dev.clinker.testing.Sales;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code pick_by}, {@code one_to_one} and {@code unmatched_to}. */
class ChoosingTest {
    private static final String HEADER = "id,amount,day";
    private static final String SOURCES = Stream.of("bank", "ledger").map(name -> """
            - {type: source, name: %s, config: {type: csv, schema: [{name: id, type: int},
                {name: amount, type: nullable(int)}, {name: day, type: int}]}}
            """.formatted(name)).collect(Collectors.joining());

    private static final List<Condition> CONDITIONS = List.of(
            new Condition("b.amount == l.amount", ChoosingTest::sameAmount),
            new Condition("b.amount == l.amount and l.day >= b.day - 2 and l.day <= b.day + 1",
                    (b, l) -> sameAmount(b, l) && l.day >= b.day - 2 && l.day <= b.day + 1),
            new Condition("l.day < b.day", (b, l) -> l.day < b.day),
            new Condition("b.amount == l.amount and (b.day + l.day) % 5 == 0",
                    (b, l) -> sameAmount(b, l) && (b.day + l.day) % 5 == 0));

    private record Line(int id, Integer amount, int day) {
        @Override
        public String toString() {
            return id + "," + Objects.toString(amount, "") + "," + day;
        }
    }

    private record Condition(String where, BiPredicate<Line, Line> holds) {}

    @Property(tries = 40, seed = "1")
    void agreesWithAPlainMatcher(@ForAll long seed) {
        Random random = new Random(seed);
        String match = List.of("one_to_one", "one_to_one", "one_to_one", "first", "all").get(random.nextInt(5));
        int most = match.equals("all") ? 120 : 1200;
        int amounts = List.of(1, 3, 200).get(random.nextInt(3));
        List<Line> bank = lines(random, most, amounts);
        List<Line> ledger = lines(random, most, amounts);
        Condition condition = CONDITIONS.get(random.nextInt(CONDITIONS.size()));
        boolean picksLatest = random.nextBoolean();
        boolean choosesByDay = match.equals("one_to_one") && random.nextBoolean();
        String input = random.nextBoolean() ? "{b: bank, l: ledger}" : "{l: ledger, b: bank}";

        Outcome outcome = job(input, "where: '%s', match: %s%s%s".formatted(condition.where(), match,
                picksLatest ? ", pick_by: [{field: l.day, order: desc}]" : "",
                choosesByDay ? ", order_by: [b.day]" : ""))
                .input("bank", csvOf(bank.stream())).input("ledger", csvOf(ledger.stream())).runAtAnyMemory();

        List<Line> candidates = ledger.stream().sorted(Comparator.comparingInt(line -> picksLatest ? -line.day : 0))
                .toList();
        Set<Line> matched = new HashSet<>();
        Map<Line, List<Line>> matches = new HashMap<>();
        for (Line line : bank.stream().sorted(Comparator.comparingInt(line -> choosesByDay ? line.day : 0)).toList()) {
            matches.put(line, candidates.stream()
                    .filter(other -> condition.holds().test(line, other))
                    .filter(other -> !match.equals("one_to_one") || !matched.contains(other))
                    .limit(match.equals("all") ? Long.MAX_VALUE : 1)
                    .toList());
            matched.addAll(matches.get(line));
        }
        assertThat(outcome.text("out").lines().skip(1).toList()).isEqualTo(bank.stream()
                .flatMap(line -> matches.get(line).stream().map(other -> line.id + "," + other.id)).toList());
        assertThat(outcome.text("bank_only"))
                .isEqualTo(csvOf(bank.stream().filter(line -> matches.get(line).isEmpty())));
        assertThat(outcome.text("ledger_only"))
                .isEqualTo(csvOf(ledger.stream().filter(line -> !matched.contains(line))));
    }

    @Property(tries = 12, seed = "2")
    void picksAsDuckDbDoes(@ForAll long seed) throws SQLException {
        Sales sales = new Sales(seed);
        Sales.Order order = sales.randomOrder();
        String where = sales
                .pick(List.of("a.shop == b.shop", "a.shop == b.shop and b.gap <= a.gap", "b.price > a.price"));

        Outcome outcome = sales.run(pipeline(Sales.SOURCE, node("combine", "j", "{a: sales, b: sales}",
                "where: %s, pick_by: %s, cxl: 'emit id = a.id emit picked = b.id'"
                        .formatted(where, order.yaml().replace("field: ", "field: b."))),
                csv("out", "j")));

        assertThat(outcome.text("out")).isEqualTo(sales.queryDuckDb(
                "select id, (select b.id from sales b where %s order by %s, id limit 1) picked from sales a order by 1"
                        .formatted(where, order.sql())));
    }

    @Test
    void aRejectedRecordIsInNoPortAndTakesNothing() {
        String where = "where: 'b.amount == 6 / l.amount and 6 / (b.day + l.day) > 0', match: one_to_one";

        Outcome outcome = Job.of(yaml("{b: bank, l: ledger}", where) + "error_handling: {strategy: continue}\n")
                .input("bank", HEADER + "\n1,3,-1\n2,3,1\n3,9,1\n").input("ledger", HEADER + "\n7,0,1\n8,2,1\n9,1,1\n")
                .runAtAnyMemory();

        assertThat(outcome.text("out")).isEqualTo("b,l\n2,8\n");
        assertThat(outcome.text("bank_only")).isEqualTo(HEADER + "\n3,9,1\n");
        assertThat(outcome.text("ledger_only")).isEqualTo(HEADER + "\n9,1,1\n");
        assertThat(outcome.rejects()).extracting(reject -> reject.at("/record/id").asInt()).containsExactly(7, 1);
    }

    /** The first record falls with the second, which cannot be read. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            one_to_one | {b: bank, l: ledger}
            one_to_one | {l: ledger, b: bank}
            first      | {b: bank, l: ledger}
            """)
    void aRecordWhoseGroupHasFailedTakesNothing(String match, String input) {
        String yaml = yaml(input, "where: b.amount == l.amount, match: " + match)
                .replace("name: bank, config: {", "name: bank, config: {correlation_key: day, ");

        Outcome outcome = Job.of(yaml + "error_handling: {strategy: continue}\n")
                .input("bank", HEADER + "\n1,3,1\n2,x,1\n3,4,1\n4,3,2\n").input("ledger", HEADER + "\n7,3,1\n8,4,1\n")
                .runAtAnyMemory();

        assertThat(outcome.text("out")).isEqualTo("b,l\n4,7\n");
        assertThat(outcome.text("bank_only")).isEqualTo(HEADER + "\n");
        assertThat(outcome.text("ledger_only")).isEqualTo(HEADER + "\n8,4,1\n");
        assertThat(outcome.rejects()).hasSize(3);
    }

    @Test
    void underOneEveryRepeatIsMatched() {
        Outcome outcome = job("{b: bank, l: ledger}", "where: b.amount == l.amount")
                .input("bank", HEADER + "\n1,3,1\n").input("ledger", HEADER + "\n7,3,1\n8,4,1\n7,3,1\n")
                .runAtAnyMemory();

        assertThat(outcome.text("ledger_only")).isEqualTo(HEADER + "\n8,4,1\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {b: bank, l: ledger}          | where: b.id == l.id, pick_by: [b.day]            | not a column of `l`
            {b: bank, l: ledger}          | where: "true"                                    | no term of `where` links
            {b: bank, l: ledger, m: bank} | where: b.id == l.id and b.id == m.id, match: all | take two inputs
            """)
    void isRefused(String input, String config, String message) {
        assertThat(job(input, config).compile().diagnostics()).singleElement().extracting(Diagnostic::message)
                .asString()
                .contains(message);
    }

    private static Job job(String input, String config) {
        return Job.of(yaml(input, config));
    }

    private static String yaml(String input, String config) {
        return pipeline(SOURCES, node("combine", "j", input,
                config + ", drive: b, unmatched_to: {l: open, b: left}, cxl: 'emit b = b.id emit l = l.id'"),
                csv("out", "j"), csv("bank_only", "j.left"), csv("ledger_only", "j.open"));
    }

    private static List<Line> lines(Random random, int most, int amounts) {
        return IntStream.rangeClosed(1, random.nextInt(most))
                .mapToObj(id -> new Line(id, random.nextInt(20) == 0 ? null : random.nextInt(amounts),
                        random.nextInt(300)))
                .toList();
    }

    private static String csvOf(Stream<Line> lines) {
        return lines.map(line -> line + "\n").collect(Collectors.joining("", HEADER + "\n", ""));
    }

    private static boolean sameAmount(Line one, Line other) {
        return one.amount != null && one.amount.equals(other.amount);
    }
}
