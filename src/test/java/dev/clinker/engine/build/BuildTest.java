package dev.clinker.engine.build;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.lines;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.pipeline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.clinker.diagnostic.Span;
import dev.clinker.engine.preview.Preview;
import dev.clinker.format.ControlNumbersUsed;
import dev.clinker.format.ControlNumbersUsed.Range;
import dev.clinker.plan.explain.Explanation;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Outputs that have {@code set}: how rows become blocks and files, and what the plan refuses. */
class BuildTest {
    private static final String HEADER = "partner,invoice,carton,sku,qty\n";
    private static final String SOURCE = """
            - {type: source, name: rows, config: {type: csv, %s schema: [{name: partner, type: string},
                {name: invoice, type: string}, {name: carton, type: nullable(int)}, {name: sku, type: string},
                {name: qty, type: int}]}}
            """;
    private static final String CONTINUE = "error_handling: {strategy: continue}\n";
    private static final String ENVELOPE = "envelope: {ISA06: \"'MILL'\", ISA08: partner, ISA13: '7', GS01: \"'IN'\", "
            + "GS08: \"'005010'\"}";
    private static final String X12 = "type: x12, options: {record: IT1, set_type: '810'}, "
            + "group_by: {message: [invoice]}, ";
    private static final String INVOICES = X12 + "set: {" + ENVELOPE + ", header: {BIG02: invoice, BIG03: "
            + "$block.number}, IT1: {IT101: $block.serial, IT107: sku}, summary: {CTT01: count(), CTT02: sum(qty)}}";

    @Test
    void whatAFailedMessageWouldHaveOpenedFallsToTheNext() {
        Outcome outcome = job(CONTINUE, INVOICES, "A,1,,x*y,1\nB,2,,p~,1\nA,3,,q,2\nC,4,,r,3\n").runAtAnyMemory();

        assertThat(outcome.text("out").lines().filter(line -> line.matches("(GS|BIG|IT1|IEA)\\*.*"))).containsExactly(
                "GS*IN*MILL*A*20310409*1705*7*X*005010~", "BIG**3*1~", "IT1*1******q~", "IEA*1*000000007~",
                "GS*IN*MILL*C*20310409*1705*8*X*005010~", "BIG**4*2~", "IT1*2******r~", "IEA*1*000000008~");
        assertThat(outcome.report().files().getFirst().control())
                .isEqualTo(new ControlNumbersUsed(new Range("7", "8"), new Range("7", "8")));
        assertThat(outcome.counts("out")).extracting("in", "out", "rejected").containsExactly(4L, 2L, 2L);
    }

    @Test
    void unsortedRowsAndLongMessagesGiveTheSameFileInAnyMemory() {
        String rows = lines("A,0,,first,1", 3000,
                n -> "P%s,%s,,%s,%s".formatted(n % 2, n % 3 == 0 ? 0 : n % 40, n == 2999 ? "bad*" : "s" + n, n));

        Outcome outcome = job(CONTINUE, INVOICES + ", sort_order: [{field: qty, order: desc}]", rows).runAtAnyMemory();

        assertThat(outcome.text("out")).contains("CTT*550*").doesNotContain("BIG**39*");
        assertThat(outcome.rejects()).hasSize(50);
    }

    @Test
    void aFailedMessageTakesItsCorrelationGroupsFromOtherOutputs() {
        Outcome outcome = Job.of(CONTINUE + pipeline(SOURCE.formatted("correlation_key: invoice,"),
                node("output", "out", "rows", INVOICES), csv("copy", "rows")))
                .input("rows", HEADER + "A,1,,good,1\nA,2,,fine,1\nA,1,,b*d,1\n")
                .runAtAnyMemory();

        assertThat(outcome.text("copy")).isEqualTo(HEADER + "A,2,,fine,1\n");
        assertThat(outcome.text("out")).contains("BIG**2*1~").doesNotContain("good");
    }

    @Test
    void aColumnNamesTheFileAndCannotLeaveItsFolder() {
        Outcome outcome = job(CONTINUE, "type: xml, path: 'docs/{column:invoice}.xml', options: {record: L}, "
                + "group_by: {message: [invoice]}, set: {header: {'@id': invoice}, L: {'#text': sku, '@n': qty}}",
                "A,1,,p,1\nA,../2,,q,1\nA,3,,,2\nA,1,,r,3\n").runAtAnyMemory();

        assertThat(outcome.files()).containsOnlyKeys("docs/1.xml", "docs/3.xml");
        assertThat(outcome.text("docs/1.xml")).isEqualTo("<Root id=\"1\"><L n=\"1\">p</L><L n=\"3\">r</L></Root>");
        assertThat(outcome.text("docs/3.xml")).isEqualTo("<Root id=\"3\"><L n=\"2\"/></Root>");
        assertThat(outcome.rejects()).hasSize(1);
    }

    @Test
    void looseItemsAndSharedPrefixesMakeOneKeyEachInJson() {
        Outcome outcome = job("", "type: json, options: {record: items, within: [load.cartons]}, "
                + "group_by: {message: [invoice], load.cartons: [carton]}, set: {header: {load.id: invoice}, "
                + "load.cartons: {id: carton}, items: {sku: sku, tags: \"['', sku]\"}, "
                + "summary: {load.n: $block.blocks}}",
                "A,1,5,p,1\nA,1,,q,1\nA,1,6,r,1\nA,2,,,1\n").runAtAnyMemory();

        assertThat(outcome.text("out")).isEqualTo("""
                [
                {"load":{"id":"1","cartons":[{"id":5,"items":[{"sku":"p","tags":["p"]}]},\
                {"id":6,"items":[{"sku":"r","tags":["r"]}]}],"n":3},"items":[{"sku":"q","tags":["q"]}]},
                {"load":{"id":"2","n":1}}
                ]
                """);
    }

    @Test
    void aSingleJsonDocumentStandsAlone() {
        Outcome outcome = job("", "type: json, options: {record: entry, pretty: true}, "
                + "set: {header: {at: now}, entry: {sku: sku}}", "A,1,,p,1\n").run();

        assertThat(outcome.text("out")).isEqualTo("""
                {
                  "at": "2031-04-09T17:05:30",
                  "entry": [
                    {
                      "sku": "p"
                    }
                  ]
                }
                """);
    }

    @Test
    void edifactGroupsAreMadeAndCounted() {
        Outcome outcome = job("", "type: edifact, options: {record: message, message_type: 'INVOIC:D:96A:UN', "
                + "write_una: true}, set: {envelope: {UNB01-1: \"'UNOC'\", UNB01-2: '4', UNB02: \"'MILL'\", "
                + "UNB03: \"'HUB'\", UNB05: \"'R09'\", UNG03: partner}, header: {FTX04: '[sku, invoice]'}}",
                "A,1,,a*b,1\nB,2,,c,1\n").run();

        assertThat(outcome.text("out")).isEqualTo("""
                UNA:+.?*'
                UNB+UNOC:4+MILL+HUB+20310409:1705+R09'
                UNG+INVOIC+MILL+A+20310409:1705+R09+UN+D:96A'
                UNH+1+INVOIC:D:96A:UN'
                FTX++++a?*b*1'
                UNT+3+1'
                UNE+1+R09'
                UNG+INVOIC+MILL+B+20310409:1705+R10+UN+D:96A'
                UNH+1+INVOIC:D:96A:UN'
                FTX++++c*2'
                UNT+3+1'
                UNE+1+R10'
                UNZ+2+R09'
                """);
    }

    @Test
    void hl7BatchesCountOnlyTheValidMessages() {
        Outcome outcome = job(CONTINUE, "type: hl7, options: {record: message, message_type: ACK^A01^ACK, "
                + "validate: true}, set: {envelope: {FHS-3: \"'LAB'\", BHS-5: partner}, header: {MSH-11: \"'P'\", "
                + "MSH-10: $block.number, MSH-12: \"'2.5'\", MSA-1: \"'AA'\", MSA-2: sku}}",
                "A,1,,,1\nA,1,,m,1\n").run();

        assertThat(outcome.text("out").lines()).containsExactly("FHS|^~\\&|LAB||||20310409170530",
                "BHS|^~\\&|||A||20310409170530", "MSH|^~\\&|||||20310409170530||ACK^A01^ACK|1|P|2.5", "MSA|AA|m",
                "BTS|1", "FTS|1");
        assertThat(outcome.rejects()).hasSize(1);
    }

    @Test
    void oneLayoutWritesAFileAndReadsItBackWithoutItsFilling() throws IOException {
        Path example = Path.of("examples/csv-to-ach");
        String source = "- {type: source, name: ach, config: {type: fixed_width, schema: layout.yaml, "
                + "options: {fill: {to: 10, with: '9'}}}}\n";

        Outcome outcome = Job
                .of(pipeline(source, node("output", "out", "ach", "type: json, options: {format: ndjson}")))
                .input("files/layout.yaml", Files.readAllBytes(example.resolve("layout.yaml")))
                .input("ach", Files.readAllBytes(example.resolve("expected/wages.ach")))
                .run();

        assertThat(outcome.text("out").lines()).hasSize(9).last().asString().contains("\"credit\":501575");
    }

    @Test
    void eachInputFileHasItsOwnFileAndMaySpellItsValuesBySchema() {
        Outcome outcome = Job.of(pipeline(SOURCE.formatted(""), node("output", "out", "rows", "type: json, "
                + "path: '{source_file}.json', options: {record: r}, "
                + "schema: [{name: at, type: date_time, format: '%Y'}], "
                + "set: {header: {at: now, from: $source.file}, r: {n: $block.serial}}")))
                .input("rows/a.csv", HEADER + "A,1,,p,1\n")
                .input("rows/b.csv", HEADER)
                .input("rows/c.csv", HEADER + "A,1,,p,1\n")
                .runAtAnyMemory();

        assertThat(outcome.text("b.json")).isEmpty();
        assertThat(outcome.text("c.json")).isEqualTo("{\"at\":\"2031\",\"from\":\"c.csv\",\"r\":[{\"n\":1}]}\n");
    }

    @Test
    void replacedDelimitersAreCountedInAWarning() {
        Outcome outcome = job("", INVOICES.replace("IT1,", "IT1, replace_delimiters: _,"), "A*,1,,a>b^c,1\n").run();

        assertThat(outcome.text("out")).contains("*A_             *", "*a_b_c~");
        assertThat(outcome.warnings()).singleElement().asString().contains("replaced 4 ");
    }

    @Test
    void explainAndPreviewShowEachPath(@TempDir Path scratch) {
        Job job = job("", X12 + "set: {" + ENVELOPE + ", IT1: {IT107: sku}, summary: {CTT01: sum(qty)}}",
                "A,1,,p,2\nA,1,,q,3\n");

        assertThat(Explanation.of(job.plan()).nodes().getLast().columns())
                .extracting(Explanation.Column::name, Explanation.Column::from)
                .contains(tuple("envelope.ISA08", List.of("rows.partner")),
                        tuple("summary.CTT01", List.of("rows.qty")));
        assertThat(job.preview(new Preview.Size(10, 1 << 20), scratch).tables().getLast().rows())
                .hasSize(2).last().asString().contains("\"q\"", "5");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '%', textBlock = """
            IT2: {IT107: sku}                    | IT2           | did you mean `IT1`?
            IT1: {IT107: $block.numbr}           | $block.numbr  | did you mean `$block.number`?
            IT1: {IT107: $file.lines}            | $file.lines   | unknown variable
            IT1: {IT107: sum(qty)}               | sum(qty)      | `header`, `summary` or a level
            header: {BIG01: sum($block.number)}  | $block.number | has no value here
            header: {BIG-x: sku}                 | x             | not a number
            header: {'N1[ST]01': sku}            | 'N1[ST]01'    | the filter of
            header: {GS02: sku}                  | GS02          | belongs in the block `envelope`
            header: {HL03: sku}                  | HL03          | not this block's level
            header: {BIG01: "'a>b'"}             | "'a>b'"       | is data, not a separator
            """)
    void blamesTheMistake(String block, String blamed, String said) {
        String yaml = pipeline(SOURCE.formatted(""),
                node("output", "out", "rows", X12 + "set: {" + ENVELOPE + ", " + block + "}"));

        assertThat(Job.of(yaml).compile().diagnostics()).singleElement().satisfies(found -> {
            Span span = found.span();
            assertThat(yaml.lines().toList().get(span.line() - 1).substring(span.column() - 1, span.endColumn() - 1))
                    .isEqualTo(blamed);
            assertThat(found.message() + "; " + found.help()).contains(said);
        });
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            type: csv, set: {header: {a: sku}}                                               | has no blocks
            type: json, options: {record: r}                                                 | needs `set`
            type: json, set: {header: {a: sku}}                                              | needs the option `record`
            type: json, path: '{column:sku}.json'                                            | needs `set`
            type: json, path: '{column:sku}.json', options: {record: r}, set: {r: {a: sku}}  | `group_by.message`
            type: json, options: {record: r}, mapping: [sku], set: {r: {a: sku}}             | `mapping` does not go
            type: json, options: {record: r}, set: {header: {r.a: sku}}                      | lies in the level
            type: json, options: {record: r}, set: {r: {a: sku, a.b: sku}}                   | clash
            type: xml, options: {record: r}, set: {r: {'x:a': sku}}                          | is not declared
            type: xml, options: {record: message}, set: {header: {a: sku}}                   | several documents
            type: swift, options: {record: message}, set: {header: {32A.dat: sku}}           | did you mean `date`?
            """)
    void refuses(String config, String said) {
        assertThat(job("", config, "").compile().diagnostics()).singleElement()
                .satisfies(found -> assertThat(found.message() + "; " + found.help()).contains(said));
    }

    @Test
    void aLimitMayNotCutAMessageShort() {
        assertThat(job("", INVOICES + ", limit: 2", "").compile().diagnostics()).singleElement().asString()
                .contains("`limit` does not go with `group_by.message`");
    }

    @Test
    void anIntFieldTakesOnlyWholeNumbers() {
        String config = """
                type: fixed_width, options: {record: e}, set: {e: {e.cents: sku.to_decimal() * 100}}, \
                schema: {discriminator: {start: 0, width: 1}, records: [{id: e, tag: '6', \
                columns: [{name: cents, type: int, start: 1, width: 8, pad: '0'}]}]}""";

        assertThat(job("", config, "A,1,,12.50,1\nA,1,,-0.05,1\n").run().text("out").lines())
                .containsExactly("600001250", "6-0000005");
        assertThat(job(CONTINUE, config, "A,1,,12.505,1\n").run().error().message()).contains("e.cents", "fraction");
    }

    private static Job job(String settings, String config, String rows) {
        return Job.of(settings + pipeline(SOURCE.formatted(""), node("output", "out", "rows", config)))
                .input("rows", HEADER + rows);
    }
}
