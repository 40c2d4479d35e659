package dev.clinker.format.edi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.TestSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathsTest {
    private static final String ORDER = Interchanges.x12("850",
            "N1*BT*Accounts~N4*Tolmouth~N1*ST*~N3*1 Quay~N3*Back door~N1*ST*Second~N4*Eastwick~"
                    + "EB*1**30:A^^35:B^88:A~REF*A/B-1.2*odd~");

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            N102             | "Accounts"
            N1.2             | "Accounts"
            N1-2-1           | "Accounts"
            N1-2-2           | null
            N1[ST]02         | null
            N1[2=Second]01   | "ST"
            N1[2=]01         | "ST"
            N1[ST]/N301      | "1 Quay"
            N1[ST]/N401      | null
            N1[BT]/N102      | null
            N1[XX]/N401      | null
            EB03             | "30:A"
            EB03[2]          | null
            EB03[3]-2        | "B"
            EB03[9]          | null
            EB03[2=B]-1      | "35"
            EB[3-1=88]01     | "1"
            REF[A/B-1.2]02   | "odd"
            ISA06            | "INKWELL"
            ISA02            | null
            ISA11            | "^"
            ISA16            | ":"
            GS06             | "7"
            """)
    void findsTheFirst(String path, String expected) {
        assertThat(Interchanges.values(Interchanges.column("x12", "message", "type: string", path).read(ORDER)))
                .isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            N102         | ["Accounts",null,"Second"]
            N1[ST]/N301  | ["1 Quay","Back door"]
            EB03-1       | ["30",null,"35","88"]
            EB03[2=A]-1  | ["30","88"]
            N1[ST]/N401  | []
            ZZ01         | []
            """)
    void findsAll(String path, String expected) {
        TestSource source = Interchanges.column("x12", "message", "type: string, multiple: true", path);

        assertThat(Interchanges.values(source.read(ORDER))).isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            N1[ST02     | [ST02  | never closed
            N1[]02      | ]      | a value to look for
            N1          | N1     | no element
            N100        | 00     | not a number from 1
            N1-name     | name   | not a number from 1
            N1-1-2-3    | 3      | no parts
            N1-1[0]     | 0      | not a number from 1
            N1-1[2]02   | 0      | the end of the path
            n102        | n1     | not a segment's id
            BEGIN01     | BEGIN01| not a segment's id
            N101/N401   | /      | the end of the path
            N1[ST]+1    | +      | the end of the path
            N1[x=1]02   | x      | not a number from 1
            SE/N401     | SE     | trailer
            N1/GE01     | GE     | trailer
            """)
    void blamesOnlyTheWrongPart(String path, String blamed, String problem) {
        TestSource source = Interchanges.column("x12", "message", "type: string", path);

        assertThat(source.diagnostics()).singleElement().satisfies(found -> {
            assertThat(found.message()).contains(path, problem);
            assertThat(source.blamed(found)).isEqualTo(blamed);
        });
    }
}
