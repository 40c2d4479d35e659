package dev.clinker.engine.combine;

import dev.clinker.testing.Job;
import dev.clinker.testing.Nodes;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Two or three random tables and a random condition over them, in CXL and in SQL. */
final class RandomJoin {
    static final List<String> MATCHES = List.of("first", "all", "collect");
    static final List<String> MISSES = List.of("null_fields", "skip", "error");

    /** {@code L} is an earlier table and {@code R} the one being joined. */
    private static final List<Term> EQUALITIES = List.of(
            new Term("L.k == R.k", "L.k = R.k"),
            new Term("R.k == L.k", "R.k = L.k"),
            new Term("(L.k ?? 0) == (R.k ?? 0)", "coalesce(L.k, 0) = coalesce(R.k, 0)"),
            new Term("L.x + 1 == R.y", "L.x + 1 = R.y"));
    private static final List<Term> LOOSER_LINKS = List.of(
            new Term("L.s == R.s", "L.s = R.s"),
            new Term("L.x >= R.x and L.x < R.y", "L.x >= R.x and L.x < R.y"),
            new Term("R.x > L.x - 3 and R.x <= L.x + 2", "R.x > L.x - 3 and R.x <= L.x + 2"),
            new Term("L.y >= R.x", "L.y >= R.x"),
            new Term("R.k > L.k", "R.k > L.k"),
            new Term("L.s < R.s", "L.s < R.s"),
            new Term("L.k != R.k", "L.k is distinct from R.k"),
            new Term("(L.x > R.y + 25 or L.s == R.s)", "(L.x > R.y + 25 or L.s = R.s)"),
            new Term("L.x + R.x == a.y", "L.x + R.x is not distinct from a.y"),
            new Term("a.x + L.y < R.y", "a.x + L.y < R.y"));
    private static final List<Term> OTHERS = List.of(
            new Term("R.x > 10", "R.x > 10"),
            new Term("R.s != \"p\"", "R.s <> 'p'"),
            new Term("L.id % 3 != R.id % 3", "mod(L.id, 3) is distinct from mod(R.id, 3)"));

    private final Random random;
    private final Shape shape;
    private final List<Table> tables = new ArrayList<>();
    /** For each table but the driver. */
    private final List<List<Term>> steps = new ArrayList<>();

    enum Shape {
        /** Any links, and one key that half of all rows have. */
        ANY,
        /** Equalities, mostly with the driver, and few rows to a key. */
        LOOKUP
    }

    private record Term(String cxl, String sql) {

        Term between(String left, String right) {
            return new Term(cxl.replace("L.", left + ".").replace("R.", right + "."),
                    sql.replace("L.", left + ".").replace("R.", right + "."));
        }
    }

    /** @param rows each as CSV */
    private record Table(String name, String keyType, List<String> rows) {}

    RandomJoin(Random random, int tableCount, Shape shape) {
        this.random = random;
        this.shape = shape;
        for (String name : List.of("a", "b", "c").subList(0, tableCount)) {
            if (!tables.isEmpty()) {
                Table linked = shape == Shape.LOOKUP && random.nextInt(4) > 0 ? tables.getFirst() : pick(tables);
                steps.add(terms(linked.name(), name));
            }
            tables.add(table(name, tableCount == 2 || shape == Shape.LOOKUP ? 90 : 35));
        }
        if (random.nextInt(4) == 0) {
            steps.getFirst().add(new Term("a.y < 30", "a.y < 30"));
        }
    }

    /** Makes one step's condition fail for some records. There is then no SQL for it. */
    void addFailingTerm() {
        int step = random.nextInt(steps.size());
        String cxl = pick(List.of("100 / (L.x - R.x) != 7", "100 / (R.x - 5) != 7", "100 / (R.x - 5) <= L.y + 90",
                "100 / (L.x - 5) <= R.y + 90"));
        steps.get(step).add(new Term(cxl, "").between(tables.get(step).name(), tables.get(step + 1).name()));
    }

    /** @param statements go before the emits, which give each table's {@code id} */
    Job job(String match, String onMiss, String statements, String strategy) {
        List<String> nodes = new ArrayList<>();
        for (Table table : tables) {
            nodes.add("""
                    - {type: source, name: %s, config: {type: csv, schema: [{name: id, type: int},
                       {name: k, type: nullable(%s)}, {name: x, type: nullable(int)}, {name: y, type: nullable(int)},
                       {name: s, type: string}]}}
                    """.formatted(table.name(), table.keyType()));
        }
        boolean collects = match.equals("collect");
        String program = collects ? "" : statements + eachTable(" emit %1$s_id = %1$s.id", "");
        String config = "where: '%s', match: %s, on_miss: %s, cxl: '%s'".formatted(where(), match, onMiss, program);
        nodes.add(Nodes.node("combine", "joined", "{" + eachTable("%1$s: %1$s", ", ") + "}", config));
        if (collects) {
            nodes.add(Nodes.transform("listed", "joined", "emit a_id = id emit b_id = b.map(it => it.id).join(' ')"));
        }
        nodes.add(Nodes.node("output", "out", collects ? "listed" : "joined", "type: csv, include_unmapped: false"));
        String errorHandling = "error_handling: {strategy: %s}\n".formatted(strategy);
        Job job = Job.of(Nodes.pipeline(nodes.toArray(String[]::new)) + errorHandling);
        tables.forEach(table -> job.input(table.name(),
                Nodes.lines("id,k,x,y,s", table.rows().size(), number -> table.rows().get(number - 1))));
        return job;
    }

    /** What H2 makes of it: the ids in each row, in order, with an empty text for null. */
    List<List<String>> query(boolean inner) throws SQLException {
        StringBuilder sql = new StringBuilder("select " + eachTable("%s.id", ", ") + " from a");
        for (int step = 0; step < steps.size(); step++) {
            sql.append(inner ? " join " : " left join ").append(tables.get(step + 1).name()).append(" on ")
                    .append(steps.get(step).stream().map(Term::sql).collect(Collectors.joining(" and ")));
        }
        try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:"); Statement statement = h2.createStatement()) {
            for (Table table : tables) {
                load(table, statement);
            }
            try (ResultSet result = statement.executeQuery(sql + " order by " + eachTable("%s.id", ", "))) {
                return read(result);
            }
        }
    }

    String where() {
        return steps.stream().flatMap(List::stream).map(Term::cxl).collect(Collectors.joining(" and "));
    }

    private List<List<String>> read(ResultSet result) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        while (result.next()) {
            List<String> ids = new ArrayList<>();
            for (int column = 1; column <= tables.size(); column++) {
                ids.add(Objects.requireNonNullElse(result.getString(column), ""));
            }
            rows.add(ids);
        }
        return rows;
    }

    private static void load(Table table, Statement statement) throws SQLException {
        statement.execute("create table %s (id int, k decimal(9, 2), x int, y int, s varchar)".formatted(table.name()));
        for (String row : table.rows()) {
            String values = row.replaceAll(",(?=,)", ",null").replaceAll("[a-z]$", "'$0'");
            statement.execute("insert into %s values (%s)".formatted(table.name(), values));
        }
    }

    private List<Term> terms(String left, String right) {
        List<Term> terms = new ArrayList<>();
        if (shape == Shape.LOOKUP) {
            terms.add(pick(EQUALITIES).between(left, right));
        } else {
            List<Term> links = Stream.concat(EQUALITIES.stream(), LOOSER_LINKS.stream()).toList();
            for (int count = 1 + random.nextInt(2); count > 0; count--) {
                terms.add(pick(links).between(left, right));
            }
        }
        if (random.nextInt(3) == 0) {
            terms.add(pick(OTHERS).between(left, right));
        }
        Collections.shuffle(terms, random);
        return terms;
    }

    private Table table(String name, int mostRows) {
        boolean decimal = random.nextInt(3) == 0;
        List<String> rows = new ArrayList<>();
        int count = random.nextInt(12) == 0 ? 0 : random.nextInt(mostRows);
        for (int id = 1; id <= count; id++) {
            int key = key();
            int x = random.nextInt(40);
            rows.add(String.join(",", String.valueOf(id),
                    orNull(key + (decimal ? pick(List.of("", ".0", ".00", ".5")) : "")),
                    orNull(String.valueOf(x)),
                    orNull(String.valueOf(x + random.nextInt(-2, 12))),
                    pick(List.of("p", "q", "r", "t"))));
        }
        return new Table(name, decimal ? "decimal" : "int", rows);
    }

    private int key() {
        if (shape == Shape.LOOKUP) {
            return random.nextInt(-20, 40);
        }
        return random.nextBoolean() ? 1 : random.nextInt(-3, 9);
    }

    private String orNull(String value) {
        return random.nextInt(10) == 0 ? "" : value;
    }

    private String eachTable(String format, String separator) {
        return tables.stream().map(table -> format.formatted(table.name())).collect(Collectors.joining(separator));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
