package dev.clinker.format.edi.scope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.Resources;
import dev.clinker.format.edi.path.SegmentPath;
import dev.clinker.format.edi.path.SegmentPath.SegmentPattern;
import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.Row;
import dev.clinker.record.SourceFile;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.spill.DiskBudget;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RowGathererTest {
    private static final List<String> LEVELS = List.of("PID", "HL", "ORC", "OBR");
    private static final List<String> RECORDS = List.of("OBX", "OBX", "OBX", "OBR", "HL", "SPM", "TDS", "CNT");
    private static final List<String> IDS = List.of("PID", "HL", "HL", "ORC", "OBR", "OBR", "OBX", "OBX", "OBX", "NTE",
            "NTE", "PV1", "SPM", "DTM", "DTM", "TDS", "CNT", "UNS");
    private static final Syntax SYNTAX = new Syntax('*', Syntax.NONE, Syntax.NONE, Syntax.NONE);
    private static final ScopeRules EVERY_RULE = ScopeRules.within()
            .summary("TDS").summaryIf("UNS", "1").summaryAnywhere("CNT")
            .nesting("HL", Position.of(1, 0), Position.of(2, 0))
            .servesOne("ORC", "OBR")
            .joining("PID", "PV1").joining("OBR", "SPM")
            .note("NTE");

    @Property(tries = 1500, seed = "850")
    void gathersWhatThePlainWayDoes(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<String> within = LEVELS.stream().filter(id -> random.nextInt(4) > 0).toList();
        String record = pick(RECORDS, random);
        List<PlainScope.Query> queries = Stream.generate(() -> query(random)).limit(1 + random.nextInt(5)).toList();
        RowPlan plan = new RowPlan(List.of(record), within.stream().map(List::of).toList(), null,
                queries.stream().map(RowGathererTest::wanted).toList());

        try (SpillSpace spill = new SpillSpace(Path.of("target"), new MemoryBudget(1 << 20), new DiskBudget(0),
                () -> {});
                RowGatherer gatherer = new RowGatherer(plan, SourceFile.NONE,
                        new Resources(1 << 20, 0, spill, (cause, message) -> {}, () -> {}))) {
            for (int message = 0; message < 2; message++) {
                List<PlainScope.Piece> pieces = pieces(random, "m" + message + "s");
                assertThat(gather(gatherer, pieces)).as("%s in %s, %s of %s", record, within, queries, pieces)
                        .isEqualTo(new PlainScope(within, record, pieces).answers(queries));
            }
        }
    }

    private static List<List<List<String>>> gather(RowGatherer gatherer, List<PlainScope.Piece> pieces)
            throws IOException {
        List<List<List<String>>> rows = new ArrayList<>();
        gatherer.begin(EVERY_RULE, List.of(), 1);
        for (PlainScope.Piece piece : pieces) {
            gatherer.add(Segment.of(SegmentId.of(piece.id()), StringValue.of(piece.toString()), SYNTAX, 1));
            drain(gatherer, rows);
        }
        gatherer.end();
        drain(gatherer, rows);
        return rows;
    }

    private static void drain(RowGatherer gatherer, List<List<List<String>>> rows) throws IOException {
        for (Row row = gatherer.poll(); row != null; row = gatherer.poll()) {
            rows.add(Stream.of(row.values()).map(GatheredValues::value).map(RowGathererTest::texts).toList());
        }
    }

    private static List<String> texts(Value value) {
        if (value instanceof ArrayValue array) {
            return array.items().stream().map(Value::toString).toList();
        }
        return value instanceof NullValue ? List.of() : List.of(value.toString());
    }

    private static List<PlainScope.Piece> pieces(Random random, String prefix) {
        return IntStream.range(0, random.nextInt(40))
                .mapToObj(i -> new PlainScope.Piece(pick(IDS, random), digit(random), digit(random), prefix + i))
                .toList();
    }

    private static PlainScope.Query query(Random random) {
        return new PlainScope.Query(random.nextInt(3) == 0 ? pick(IDS, random) : "", pick(IDS, random),
                random.nextInt(3) == 0 ? digit(random) : "", random.nextBoolean());
    }

    private static RowPlan.Wanted wanted(PlainScope.Query query) {
        Predicate<Segment> any = segment -> true;
        Predicate<Segment> filter = query.qualifier().isEmpty() ? any : Position.QUALIFIER.is(query.qualifier());
        List<SegmentPattern> anchors = query.anchor().isEmpty()
                ? List.of()
                : List.of(new SegmentPattern(List.of(query.anchor()), filter));
        SegmentPattern target = new SegmentPattern(List.of(query.target()), anchors.isEmpty() ? filter : any);
        return new RowPlan.Wanted(new SegmentPath(anchors, target, Position.of(3, 0)),
                query.multiple() ? RowPlan.Taking.ALL : RowPlan.Taking.FIRST);
    }

    private static String digit(Random random) {
        return Integer.toString(1 + random.nextInt(3));
    }

    private static String pick(List<String> ids, Random random) {
        return ids.get(random.nextInt(ids.size()));
    }
}
