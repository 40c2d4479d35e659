package dev.clinker.format.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.format.Reading;
import dev.clinker.format.TestSource;
import dev.clinker.record.JsonText;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XmlReadingTest {

    private static TestSource source(String options) {
        return TestSource.of("{type: xml, options: {" + options + "}, schema: [{name: v, type: any}]}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            <r><v>a <b>x</b> c</v></r>               | {"v":"a x c","v.b":"x"}
            <r> hi <v>1</v></r>                      | {"v":"1","#text":"hi"}
            <r><a/><b k="1"/><c> </c></r>            | {"v":null,"a":null,"b.@k":"1","c":null}
            <r><a><x>1</x></a><a><y>2</y></a></r>    | {"v":null,"a.x":"1","a.y":"2"}
            <r><g:v xml:lang="pt">a<?p?>b</g:v></r>  | {"v":"ab","v.@xml:lang":"pt"}
            <r xmlns="urn:x"><v xsi:nil="false">1</v></r> | {"v":"1"}
            <r xmlns:i="NS"><v i:nil="true"/></r>    | {"v":null}
            <r xmlns:i="urn:x"><v i:nil="true"/></r> | {"v":null,"v.@i:nil":"true"}
            <!DOCTYPE r [<!ATTLIST r k CDATA "d">]><r/> | {"v":null}
            """)
    void makesFields(String document, String expected) {
        String bound = document.replace("NS", "http://www.w3.org/2001/XMLSchema-instance");
        assertThat(source("").read(bound).cleanJson()).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~                             | the document is empty
            <s><r></r>                     | the file ends before `<s>` is closed
            <s><r k="1                     | the file ends in the middle
            <s><r></s>                     | line 1, column 9: expected `</r>`, found `</s>`
            <s/><s/>                       | a second element follows
            <s/>x                          | text follows the document element
            id,name                        | text stands before the document element
            <s/><?xml version="1.0"?>      | must be the very first thing
            <s><x>&nbsp;</x></s>           | the entity `&nbsp;` is not expanded
            <s><r k="&e;"/></s>            | the entity `&e;` is not expanded
            <s><r>A & B</r></s>            | it is written `&amp;`
            <s><r>A&B C</r></s>            | it is written `&amp;`
            <s><r k="1" k="2"/></s>        | duplicate attribute
            <s><r>&#xD800;</r></s>         | malformed XML at line 1
            <s><r>&#1;</r></s>             | malformed XML at line 1
            <?xml version="1.0" encoding="utf-16"?><s/> | names `utf-16`, but the file is not saved in it
            <?xml version="1.0" encoding="klingon"?><s/> | no charset has that name
            """)
    void namesWhatMakesTheFileBad(String document, String words) {
        assertThat(source("record_path: s/r").read(document).fatal()).contains(words).doesNotContain("\n", "row,col");
    }

    @Test
    void readsNoFileThatTheDocumentNames(@TempDir Path folder) throws IOException {
        Path declarations = Files.writeString(folder.resolve("own.dtd"), "<!ENTITY e 'fetched'>");
        String address = "'" + declarations.toUri() + "'";
        for (String doctype : new String[]{"SYSTEM " + address, "[<!ENTITY e SYSTEM " + address + ">]",
                "[<!ENTITY % p SYSTEM " + address + "> %p;]"}) {
            assertThat(source("").read("<!DOCTYPE r " + doctype + "><r><v>&e;</v></r>").fatal())
                    .contains("`&e;` is not expanded");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <r><x>1</x><x>2</x></r>        | `x` occurs 2 times
            <r><g:v/><h:v/></r>            | `v` occurs 2 times
            <r><v xsi:nil="true">1</v></r> | has `xsi:nil`, but is not empty
            """)
    void aBadRecordAffectsOnlyItself(String record, String words) {
        Reading reading = source("record_path: s/r").read("<s>\n" + record + "<r><v>2</v></r></s>");
        assertThat(reading.json()).containsExactly("{\"v\":\"2\"}");
        assertThat(reading.failures().getFirst().message()).startsWith("line 2: ").contains(words);
    }

    @Test
    void aDroppedFieldMayRepeatAndAnEmptyContainerIsNoField() {
        String schema = "schema: [{name: a.b, type: any}]";
        assertThat(TestSource.of("{type: xml, on_unmapped: drop, " + schema + "}").read("<r><x/><x/></r>").cleanJson())
                .containsExactly("{\"a.b\":null}");
        assertThat(TestSource.of("{type: xml, " + schema + "}").read("<r><a/></r>").cleanJson())
                .containsExactly("{\"a.b\":null}");
    }

    @Test
    void anOccurrenceKeepsItsTextBesideItsAttributes() {
        TestSource source = TestSource.of("{type: xml, split_to_rows: [p.v], schema: [{name: v, type: int}]}");
        assertThat(source.read("<r><p><v k='a'>1</v></p><p><v xsi:nil='true'/><v>2</v></p></r>").cleanJson())
                .containsExactly("{\"v\":1,\"@k\":\"a\"}", "{\"v\":2}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <s><x/><t><R/><q/></t></s> | `s/t` holds no `r`, but `R`, `q`; `R` stands on line 1
            <s><t><q><r/></q></t></s>  | `r` stands on line 1, at depth 4
            <s><u><q/></u></s>         | `s` holds no `t`, but `u`
            """)
    void aWrongRecordPathMakesABadFile(String document, String message) {
        assertThat(source("record_path: s/t/r").read(document).fatal()).contains("`record_path`", message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<s/>", "<s><t/></s>", "<s><x/><t><label/></t></s>"})
    void anEmptyDocumentHasNoRecords(String document) {
        assertThat(source("record_path: s/t/r").read(document).cleanJson()).isEmpty();
    }

    @Test
    void aStringColumnGetsTextThatIsWhollyInsideMarkup() {
        TestSource source = TestSource.of("{type: xml, on_unmapped: drop, schema: [{name: v, type: string}]}");
        assertThat(source.read("<r><v><b>Do</b> <i>n<u>o</u>t</i></v></r>").cleanJson())
                .containsExactly("{\"v\":\"Do not\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "a%s", "<![CDATA[%s]]>", "<![CDATA[a%s]]>"})
    void aLongTextIsNeverCutInsideACharacter(String form) {
        String owls = "🦉".repeat(30_000);
        assertThat(source("").read("<r><v>" + form.formatted(owls) + "</v></r>").rows().getFirst().get(0).toString())
                .endsWith(owls);
    }

    @Test
    void spaceMayStandBeforeTheDeclaration() {
        String start = "\n\n <?xml version='1.0' encoding='ISO-8859-1'?>\n<r><v>é</v>";
        assertThat(source("").read((start + "</r>").getBytes(ISO_8859_1)).cleanJson()).containsExactly("{\"v\":\"é\"}");
        assertThat(source("").read((start + "</q>").getBytes(ISO_8859_1)).fatal()).contains("line 4");
    }

    @ParameterizedTest(name = "{0} in {1}")
    @CsvSource(delimiter = '|', textBlock = """
            s/@k            | <s k="1"><r/></s><s><r/></s>                                    | 1 null
            d/h.v           | <h><v>1</v></h><s><r/></s><s><r/></s>                           | 1 1
            s/b[t.c=X].v    | <s><b><t><c>Y</c></t><v>1</v></b><b><t><c>X</c></t><v>2</v></b><r/></s> | 2
            s/b[@c='X.1']   | <s><b c="X.1">1</b><b c="Y">2</b><r/></s>                       | 1
            s/b[c=X].v.@k   | <s><b><c>X</c><v k="3">1</v></b><r/></s>                        | 3
            s/b             | <s><b>1</b><r/><r/><b>2</b><r/></s>                             | 1 1 2
            s/b             | <s><r/><b>1</b></s><s><r/></s>                                  | null null
            s/b             | <s><b>1</b><b>2</b><r/></s><s><b>3</b><r/></s>                  | rejected 3
            """)
    void aPathReadsAnElementAroundTheRecord(String path, String content, String expected) {
        Reading reading = within(path).read("<d>" + content + "</d>");

        Stream<String> rejects = reading.failures().stream().map(failure -> "rejected");
        Stream<String> values = reading.rows().stream().map(row -> JsonText.COMPACT.of(row.get(0)).toString());
        assertThat(Stream.concat(rejects, values)).containsExactly(expected.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            b        | is no `path`
            s/b[c]   | is no `path`
            s/b..c   | is no `path`
            s/b[c=1]. | is no `path`
            r/b      | does not list
            d/s.b    | next step of `record_path`
            """)
    void aWrongPathIsRefused(String path, String message) {
        assertThat(within(path).diagnostics()).singleElement().extracting(Diagnostic::message).asString()
                .contains(message);
    }

    private static TestSource within(String path) {
        return TestSource.of("{type: xml, options: {record_path: d/s/r, within: [d, s]}, "
                + "schema: [{name: v, type: nullable(int), path: \"" + path + "\"}]}");
    }

    @Test
    void anElementInsideASplitOneIsSplitInTurn() {
        TestSource source = TestSource.of("{type: xml, split_to_rows: [{field: a, mode: split}, a.b], "
                + "schema: [{name: b, type: nullable(int)}, {name: k, type: int, source_name: a.@k}]}");
        assertThat(source.read("<r><a k='1'><b>1</b><b>2</b></a><a k='2'/></r>").cleanJson())
                .containsExactly("{\"b\":1,\"k\":1}", "{\"b\":2,\"k\":1}", "{\"b\":null,\"k\":2}");
    }

    @Test
    void theMarkOutranksTheOptionAndThatTheDeclaration() {
        String document = "<?xml version='1.0' encoding='%s'?>\n<r><v>é</v></r>";
        String row = "{\"v\":\"é\"}";
        assertThat(source("encoding: latin-1").read(document.formatted("UTF-8").getBytes(UTF_16)).cleanJson())
                .containsExactly(row);
        assertThat(source("encoding: latin-1").read(document.formatted("UTF-8").getBytes(ISO_8859_1)).cleanJson())
                .containsExactly(row);
        assertThat(source("").read(document.formatted("IBM037").getBytes(Charset.forName("IBM037"))).cleanJson())
                .containsExactly(row);
        assertThat(source("").read(document.formatted("UTF-8").getBytes(ISO_8859_1)).fatal())
                .contains("line 2", "`encoding`");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<r><v>L</v></r>", "<r v='L'/>", "<r><![CDATA[L", "<!--L--><r/>", "<L/>"})
    void aLongRecordOrTokenPassesTheLimit(String document) {
        assertThat(source("").recordSize(1_000).read(document.replace("L", "x".repeat(200_000))).fatal())
                .contains("longer than 1000 bytes", "record-size");
    }

    @Test
    void theLimitIsOnOneRecordAndNotOnWhatSurroundsIt() {
        String many = "<r><v>1</v></r>".repeat(10_000);
        assertThat(source("record_path: s/r").recordSize(15).read("<s><x>" + many + "</x>" + many + "</s>").cleanJson())
                .hasSize(10_000);
        assertThat(source("").recordSize(15).read("<r><v>12</v></r>").fatal()).contains("record-size", "`record_path`");
    }

    @Test
    void depthAttributesAndNamesAreCounted() {
        TestSource source = source("record_path: s/r");
        assertThat(source.read("<s><r>" + "<a>".repeat(100_000)).fatal()).contains("more than 256 deep");
        assertThat(source.read("<s" + numbered(" a%d=''", 2_000) + "/>").fatal()).contains("more than 1000 attributes");
        assertThat(source.read("<s>" + numbered("<a%d/>", 50_001) + "</s>").fatal()).contains("different names");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/s/r", "s//r", "s/", "s/*", "s/r[1]", "s/child::r", "s/..", "s/@k", "g:s/g:r"})
    void refusesAPathThatCanNeverMatch(String path) {
        assertThat(source("record_path: '" + path + "'").diagnostics()).singleElement()
                .satisfies(refusal -> assertThat(refusal.message()).contains("`record_path`", path));
    }

    private static String numbered(String pattern, int count) {
        return IntStream.range(0, count).mapToObj(pattern::formatted).collect(Collectors.joining());
    }
}
