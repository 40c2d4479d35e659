package dev.clinker.format.edi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.Reading;
import dev.clinker.testing.Job;
import dev.clinker.testing.Nodes;
import dev.clinker.testing.Outcome;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BusinessRowsTest {
    private static final String LINES = Nodes.pipeline("""
            - type: source
              name: in
              config:
                type: x12
                options: {record: IT1}
                schema: [{name: line, type: int, path: IT101}, {name: total, type: int, path: TDS01}]
            """, Nodes.csv("out", "in"));

    @Test
    void keepsRowsThatWaitForTheSummaryOnDisk() {
        int count = 5_000;
        String body = Nodes.lines("", count, line -> "IT1*" + line + "~") + "TDS*77~";

        Outcome outcome = Job.of(LINES).memory(Job.TINY_MEMORY).input("in", Interchanges.x12("810", body)).run();

        assertThat(outcome.text("out")).isEqualTo(Nodes.lines("line,total", count, line -> line + ",77"));
    }

    @Test
    void givesARowBeforeItsMessageEnds() {
        String cutOff = StringUtils.substringBefore(Interchanges.x12("810", "IT1*1~IT1*2~"), "SE*");

        Reading reading = Interchanges.column("x12", "IT1", "type: int", "IT101").read(cutOff);

        assertThat(reading.json()).containsExactly("{\"v\":1}");
        assertThat(reading.fatal()).contains("`SE`");
    }

    @Test
    void warnsOfNoRowsOnlyIfNoFileGivesOne() {
        String none = Interchanges.x12("850", "PO1*1~");

        assertThat(Job.of(LINES).input("in/a", none).input("in/b", none).run().warnings())
                .singleElement().asString().contains("`record`", "`IT1`");
        assertThat(Job.of(LINES).input("in/a", none).input("in/b", Interchanges.x12("810", "IT1*1~TDS*1~")).run()
                .warnings())
                .isEmpty();
        assertThat(Job.of(LINES).input("in", "\n").run().succeeded().warnings()).isEmpty();
    }

    @Test
    void findsAnAcknowledgementThatIsNoMessage() {
        String file = Interchanges.ISA + "TA1*000000044*310404*1700*A*000~IEA*0*000000001~";

        assertThat(Interchanges.values(Interchanges.column("x12", "TA1", "type: string", "ISA06").read(file)))
                .isEqualTo("\"INKWELL\"");
        assertThat(Interchanges.column("x12", "message", "type: string", "ISA06").read(file).cleanJson()).isEmpty();
    }

    @Test
    void followsAHierarchyOfAnyDepth() {
        int depth = 20_000;
        String body = "HL*0~NM1*85*2*TOP~" + Nodes.lines("", depth, id -> "HL*" + id + "*" + (id - 1) + "~");

        Reading reading = Interchanges.column("x12", "HL", "type: string", "NM103").read(Interchanges.x12("856", body));

        assertThat(reading.cleanJson()).hasSize(depth + 1).containsOnly("{\"v\":\"TOP\"}");
    }

    @Test
    void boundsWhatOneRowGathers() {
        Reading reading = Interchanges.column("x12", "message", "type: string, multiple: true", "MSG01")
                .recordSize(1_000)
                .read(Interchanges.x12("864", "MSG*some text~".repeat(100)));

        assertThat(reading.fatal()).contains("record-size");
    }

    @Test
    void warnsOfAPathOnlyIfItFindsNothingInAnyFile() {
        String misspelt = Interchanges.x12("810", "IT1*1~TSD*1~TDX*1~");

        assertThat(Job.of(LINES).input("in/a", misspelt).input("in/b", "").run().warnings())
                .singleElement().asString().contains("`TDS01`", "`total`", "`TDX`");
        assertThat(
                Job.of(LINES).input("in/a", Interchanges.x12("810", "TDS*1~")).input("in/b", misspelt).run().warnings())
                .isEmpty();
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            CLM | NM1[IL]02                | "own"
            CLM | NM1[IL]/N301             | "home"
            CLM | SBR01                    | "P"
            CLM | NM1[82]02                | null
            CLM | NM1[DN]/REF01            | null
            CLM | SBR[S]/NM1[IL]/N301      | "away"
            CLM | CLM/SV101                | "a"
            CLM | HL[3=22]/NM1[IL]/N301    | "home"
            LX  | NM1[IL]02                | "own" "own"
            LX  | NM1[82]02                | "doctor" null
            LX  | AMT01                    | null null
            LX  | CLM/AMT01                | "fee" "fee"
            CAS | NM1[IL]02                | "other" "third"
            CAS | SBR01                    | "S" "T"
            """)
    void aClaimKeepsItsOtherPayersAndLinesApart(String record, String path, String expected) {
        String claim = Interchanges.x12("837", "HL*1**22~SBR*P~NM1*IL*own~N3*home~CLM*1~AMT*fee~NM1*DN~"
                + "SBR*S~CAS*CO~NM1*IL*other~N3*away~REF*x~SBR*T~CAS*PR~NM1*IL*third~"
                + "LX*1~SV1*a~NM1*82*doctor~LX*2~SV1*b~");

        assertThat(Interchanges.values(Interchanges.column("x12", record, "type: string", path).read(claim)))
                .isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            CLP                            | CAS03   | "5" null
            CLP                            | SVC01   | "a" "c"
            SVC                            | CAS03   | "10" null "7"
            CAS                            | SVC01   | null "a" "c"
            CAS                            | NM102   | "Alma" "Alma" null
            CAS, each: {from: 2, size: 3}  | CAS03   | "5" "10" "2" "7"
            CAS, each: {from: 2, size: 3}  | REF01   | null "r" "r" null
            PLB, each: {from: 3, size: 2}  | PLB04   | "1" "3"
            """)
    void anAdjustmentCountsOnce(String record, String path, String expected) {
        String remittance = Interchanges.x12("835",
                "LX*1~CLP*1~CAS*CO*94*5~NM1*QC*Alma~SVC*a~CAS*CO*45*10*****2*2~REF*r~"
                        + "SVC*b~CLP*2~SVC*c~CAS*PR*1*7~PLB*p*d*WO*1***L6*3~");

        assertThat(Interchanges.values(Interchanges.column("x12", record, "type: string", path).read(remittance)))
                .isEqualTo(expected);
    }

    @Test
    void adjustmentsThatWaitForTheirClaimKeepTheirOrderOnDisk() {
        int count = 5_000;
        String body = "CLP*1~" + Nodes.lines("", count, line -> "CAS*CO*1*" + line + "~") + "NM1*QC~SVC*a~CAS*CO*1*-1~";
        String pipeline = Nodes.pipeline(
                "- {type: source, name: in, config: {type: x12, options: {record: CAS}, schema: "
                        + "[{name: cut, type: int, path: CAS03}, {name: who, type: string, path: NM101}]}}\n",
                Nodes.csv("out", "in"));

        Outcome outcome = Job.of(pipeline).memory(Job.TINY_MEMORY).input("in", Interchanges.x12("835", body)).run();

        assertThat(outcome.text("out")).isEqualTo(Nodes.lines("cut,who", count, line -> line + ",QC") + "-1,QC\n");
    }

    @ParameterizedTest(name = "{1} of {0}")
    @CsvSource(delimiter = '|', textBlock = """
            DTP*472*RD8*20310428-20310502  | DTP03.to       | "2031-05-02"
            DTP*472*RD*04282031-05022031   | DTP03.from     | "2031-04-28"
            DTP*472*D8*20310503            | DTP03.to       | "2031-05-03"
            HI*BI:74:RD8:20310428-20310502 | HI01-4.from    | "2031-04-28"
            LIN*1*UP*11*EX*A:20310503      | LIN[*=EX]+1-2  | "2031-05-03"
            DTM+194:2031042820310502:718   | DTM01-2.to     | "2031-05-02"
            """)
    void findsADateInARangeOrAfterAQualifier(String segment, String path, String expected) {
        boolean isX12 = segment.contains("*");
        String file = isX12 ? Interchanges.x12("837", segment + "~") : Interchanges.edifact(segment);

        Reading reading = Interchanges.column(isX12 ? "x12" : "edifact", "message", "type: date", path).read(file);

        assertThat(Interchanges.values(reading)).isEqualTo(expected);
    }

    @Test
    void aRangeInADateColumnNamesItsEnds() {
        Reading reading = Interchanges.column("x12", "message", "type: date", "DTP03")
                .read(Interchanges.x12("837", "DTP*472*RD8*20310428-20310502~"));

        assertThat(reading.failures()).singleElement().asString().contains("is a range", "`.from`");
    }
}
