package dev.clinker.draft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import ca.uhn.hl7v2.model.v25.segment.PID;
import dev.clinker.format.BadFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MessageDraftTest {
    private static final String MSH = "MSH|^~\\&|LAB||||20310502091500||%s|M-1|P|2.5\r";
    private static final String PID = "PID|1||4401||EXAMPLE^ALMA||%s|F\r";

    static Stream<Arguments> recipes() {
        return Stream.of(
                arguments(MSH.formatted("ORU^R01") + PID.formatted("19790403")
                        + "OBR|1||F-3\rOBX|1|NM|K^Potassium||4.20",
                        "M-1,4401,EXAMPLE,ALMA,1979-04-03,F,F-3,,K,Potassium,4.20,,,,"),
                arguments(MSH.formatted("ADT^A01") + PID.formatted("1979") + "PV1|1|I|W2",
                        "M-1,A01,4401,EXAMPLE,ALMA,1979,F,I,W2,,"),
                arguments(x12("850", "BEG*00*SA*PO-7**20310420", "PO1*1*10*RM*4.00**VP*007"),
                        "PO-7,2031-04-20,,1,10,RM,4.00,007,"),
                arguments(x12("810", "BIG*20310502*INV-88", "IT1*1*2*BX*7.50"), "INV-88,2031-05-02,,1,2,BX,7.50,,"),
                arguments(x12("835", "TRN*1*0042", "LX*1", "CLP*C-1*1*80.00*60.00*20.00"),
                        "0042,,,C-1,1,80.00,60.00,20.00,"),
                arguments(x12("837", "HL*1**22*0", "NM1*IL*1*EXAMPLE*ALMA****MI*4401", "CLM*C-1*80.00"),
                        ",4401,EXAMPLE,C-1,80.00,"),
                arguments(edifact("ORDERS", "BGM+220+PO-3", "LIN+1++ASSAM:SA", "QTY+21:2"), "PO-3,,,1,ASSAM,2,"),
                arguments(edifact("INVOIC", "BGM+380+I-3", "LIN+1++ASSAM:SA", "MOA+203:9.50"), "I-3,,1,ASSAM,,,9.50"),
                arguments(":20:MAY\n:25:XX01\n:60F:C310430EUR9,00\n:61:310503D4,50NCHGNONREF\n:62F:C310503EUR4,50\n",
                        "MAY,XX01,EUR,2031-05-03,-4.50,NONREF,"),
                arguments("{1:F01SAMPXX00AXXX0000000000}{4:\n:20:P-1\n:23B:CRED\n:32A:310502EUR12,50\n-}",
                        "P-1,2031-05-02,EUR,12.50,,,"));
    }

    @ParameterizedTest
    @MethodSource("recipes")
    void givesBusinessRowsForEverydayMessages(String sample, String row) {
        assertThat(Drafted.from(sample).result().lines().skip(1)).containsExactly(row);
    }

    static Stream<Arguments> others() {
        return Stream.of(
                arguments(MSH.formatted("SIU^S12") + PID.formatted(""), "EXAMPLE^ALMA"),
                arguments(MSH.formatted("ORU^R01") + PID.formatted(""), "EXAMPLE^ALMA"),
                arguments(x12("997", "AK1*PO*31"), "AK1"),
                arguments(edifact("DESADV", "BGM+351+DA-19"), "DA-19"),
                arguments("{1:F01SAMPXX00AXXX0000000000}{4:\n:20:N-1\n:79:HELLO\n-}", "HELLO"));
    }

    @ParameterizedTest
    @MethodSource("others")
    void givesSegmentsOtherwiseWithAnExampleThatCompiles(String sample, String value) {
        Drafted drafted = Drafted.from(sample);
        String edited = drafted.yaml().replace("      schema: {generated: {}}\n", "").replace("#   ", "");

        assertThat(drafted.result()).contains(value);
        assertThat(new Drafted(drafted.name(), drafted.sample(), edited).types()).containsExactly("nullable(string)");
    }

    @Test
    void namesAWrongCount() {
        assertThatThrownBy(() -> Drafted.from(x12("997", "AK1*PO*31").replace("SE*3", "SE*9")))
                .isInstanceOf(BadFile.class)
                .hasMessageContaining("SE");
    }

    private static String x12(String type, String... segments) {
        return "ISA*00*          *00*          *ZZ*INKWELL        *ZZ*PAPERMILL      *310420*1015*^*00501*000000031"
                + "*0*P*:~GS*PO*INKWELL*PAPERMILL*20310420*1015*31*X*005010~ST*%s*0001~%s~SE*%d*0001~GE*1*31~"
                        .formatted(type, String.join("~", segments), segments.length + 2)
                + "IEA*1*000000031~";
    }

    private static String edifact(String type, String... segments) {
        return "UNB+UNOC:3+TEAWORKS+CORNERCAFE+310611:0700+501'UNH+1+%s:D:96A:UN'%s'UNT+%d+1'UNZ+1+501'"
                .formatted(type, String.join("'", segments), segments.length + 2);
    }
}
