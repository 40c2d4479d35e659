package dev.clinker.format.swift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.prowidesoftware.swift.model.field.Field;
import dev.clinker.format.Reading;
import dev.clinker.format.TestSource;
import dev.clinker.record.StringValue;
import dev.clinker.record.ValueText;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SwiftReaderTest {
    private static final String FIELDS = "{type: swift, schema: {generated: {}}}";
    private static final String STATEMENT = ":20:%s¶:60F:C310430EUR1,¶:62F:C310503EUR1,¶:86:THANKS";

    /** In the tables, {@code ¶} is a line end. */
    private static String file(String text) {
        return text.replace("¶", "\r\n").replace("<SOH>", "\001").replace("<ETX>", "\003").replace("<EOF>", "\032");
    }

    private static TestSource path(String type, String path) {
        return TestSource.of("{type: swift, options: {record: message}, schema: [{name: v, type: " + type + ", path: '"
                + path + "'}]}");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", textBlock = """
            <SOH>{1:A}{4:¶:20:A<ETX>B¶¶¶-}<ETX><EOF>            => 1 20=AB
            {4:-}{4::20:A¶-}{4:¶:NS:B¶-}                        => 1 20=A, 2 NS=B
            {S:{A:B}}{4:¶:20:A¶-} $ {2:I}{4:¶:20:¶B¶-}{5:}      => 1 20=A, 2 20=¶B
            BANK¶:20:A¶:86:-¶-X¶-XXX¶BANK¶:20:B¶:20:C¶-¶THE END => 1 20=A, 1 86=-¶-X, 2 20=B, 3 20=C
            :20:A¶:86:{1:B}¶:8:C¶:860:D¶:86a:E                  => 1 20=A, 1 86={1:B}¶:8:C¶:860:D¶:86a:E
            """)
    void findsMessagesAndFields(String text, String fields) {
        Reading reading = TestSource.of(FIELDS).read(file(text));

        assertThat(reading.fatal()).isEmpty();
        assertThat(reading.rows()).map(row -> row.origin().document().frame() + " " + row.get(1) + "=" + row.get(2))
                .containsExactly(fields.replace('¶', '\n').split(", "));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", textBlock = """
            BANK¶{1:A}{4:¶:20:A¶-}               => line 2: the file has text before its first block
            {1:A}{4:¶:20:A¶-}¶END                => line 4: `END` stands outside the blocks
            {1:A}{6:B}                           => `{6:B}` stands outside
            {1:A}¶{3:{108:B}                     => line 2: block 3 is never closed
            {4:¶NOTE¶:20:A¶-}                    => line 2: block 4 has `NOTE` before its first field
            {4:¶:20:A-}                          => block 4 is never closed
            {1:A}{4:¶:20:A¶{1:B}{4:¶:20:B¶-}     => not closed by `-}` before the next message, on line 3
            :20:A¶:60F:C310404EUR1,¶:20:B        => line 1: the statement has an opening balance but no closing
            """)
    void refusesBrokenStructure(String text, String message) {
        assertThat(TestSource.of(FIELDS).read(file(text)).fatal()).contains(message);
    }

    @Test
    void aMessageCutAnywhereInsideABlockIsABadFile() {
        String message = file("{1:F01}{4:¶:20:A¶:32B:EUR10,¶-}");
        TestSource source = TestSource.of(FIELDS);

        for (int length = "{1:F01}{".length(); length < message.length(); length++) {
            assertThat(source.read(message.substring(0, length)).fatal()).as("at %d", length).isNotEmpty();
        }
    }

    @ParameterizedTest(name = "{0} {2}")
    @CsvSource(delimiterString = "=>", textBlock = """
            :61:310405    D000012,30NTRFA    => decimal => 61.signed_amount  => -12.30
            :61:310405C500NTRFA              => decimal => 61.amount         => 500
            :61:310405RCR,5S103A//B          => decimal => 61.signed_amount  => -0.5
            :61:3203010229C1,NTRFA           => date    => 61.booking_date   => 2032-02-29
            :61:3207020101C1,NTRFA           => date    => 61.booking_date   => 2032-01-01
            :61:9912310101C1,NTRFA           => date    => 61.booking_date   => 2000-01-01
            :19A::SETT//NOK12,               => string  => 19A.currency_code => NOK
            :19A::SETT//NNOK12,              => string  => 19A[SETT].sign    => N
            :90C:3PLN0,03                    => int     => 90C.number        => 3
            :52A:/D/123¶BANKXXYY             => string  => 52a.dc_mark       => D
            :52D:A BANK                      => string  => 52a.identifier_code =>
            :32B:EUR1,¶:32B:USD2,            => decimal => 32B[currency=USD].amount => 2
            """)
    void readsSubfields(String field, String type, String path, String value) {
        Reading reading = path(type, path).read(file(field));

        assertThat(reading.cleanJson()).hasSize(1);
        assertThat(ValueText.of(reading.rows().getFirst().get(0))).isEqualTo(Objects.toString(value, ""));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", textBlock = """
            :32A:310405EUR1.250,50       => 32A.amount
            :32A:310405EUR1.250          => 32A.amount
            :32A:310405EUR1 250,         => 32A.amount
            :32A:31045EUR1,              => 32A.amount
            :32B:EUR-12,                 => 32B.amount
            :32B:EUR12,¶50               => 32B.amount
            :32B:EUR,                    => 32B.currency
            :62F:X310405EUR1,            => 62F.signed_amount
            :61:310405C1,250,50NTRFA     => 61.amount
            :61:310405C12O500,NTRFA      => 61.amount
            :61:310405C12,5              => 61.amount
            :61:310405C,NTRFA            => 61.transaction_type
            :61:31040512,50NTRFA         => 61.signed_amount
            :61:3104050230C1,NTRFA       => 61.booking_date
            """)
    void aMalformedFieldRejectsItsRow(String field, String path) {
        Reading reading = path("string", path).read(file(field));

        assertThat(reading.rows()).isEmpty();
        assertThat(reading.failures()).hasSize(1);
    }

    @Test
    void noFieldWithAnAmountIsTakenApartByGuessing() {
        List<String> tags = IntStream.range(10, 100).boxed()
                .flatMap(
                        number -> Stream.of("ABCDEFGHIJKLMNOPQRSTUVWXYZ".split("|", -1)).map(option -> number + option))
                .filter(tag -> Subfields.of(tag).isPresent() && Field.getField(tag, null).typesPattern().contains("I"))
                .toList();

        assertThat(tags).hasSizeGreaterThan(90).allSatisfy(tag -> assertThatThrownBy(
                () -> Subfields.of(tag).orElseThrow().split(StringValue.of("1.2.3")), "%s", tag)
                .hasMessageContaining("does not have the layout"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", textBlock = """
            61.signed_amuont   => signed_amuont => did you mean `signed_amount`?
            32A.signed_amount  => signed_amount => it has `date`, `currency`, `amount`
            NS.text            => text          => read it whole
            32b                => 32b           => neither a tag nor a block
            block4             => block4        => neither a tag nor a block
            block3.mur         => mur           => `block3` has no part `mur`
            32A.date.year      => year          => no parts to step into
            """)
    void blamesTheWrongPartOfAPath(String path, String blamed, String said) {
        TestSource source = path("string", path);

        assertThat(source.diagnostics()).singleElement().satisfies(found -> {
            assertThat(source.blamed(found)).isEqualTo(blamed);
            assertThat(found.toString()).contains(said);
        });
    }

    @Test
    void everyLineOfAStatementLongerThanARecordSeesTheLastBlock() {
        String statement = file("{4:¶:20:A¶" + ":61:310405C1,NTRFA¶".repeat(5000) + "-}{5:{TNG:}{CHK:9}}");

        Reading reading = TestSource
                .of("{type: swift, options: {record: 61}, schema: [{name: v, type: int, path: block5.CHK}]}")
                .recordSize(1000).read(statement);

        assertThat(reading.cleanJson()).hasSize(5000).containsOnly("{\"v\":9}");
        assertThat(reading.rows().getLast().origin().line()).isEqualTo(5002);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({":20:, x, line", ":20:, x¶, field", "{1:, {, block 1"})
    void refusesWhatIsLongerThanARecordMayBe(String start, String filler, String subject) {
        Reading reading = TestSource.of(FIELDS).recordSize(1000).read(file(start + filler.repeat(2000)));

        assertThat(reading.fatal()).contains("the " + subject + " that starts on line 1", "record-size");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", textBlock = """
            :86:AT 14¶:25:05 X¶:86:B¶:62F:C310503EUR1,      => AT 14¶:25:05 X¶B
            :86:AT 14¶:20:15¶:62F:C310503EUR1,              => AT 14¶:20:15
            :86:A¶:20:R¶¶:25:X                              => A
            :86:A¶:61:310502C1,NTRFB¶:86:B                  => A
            :62F:C310503EUR1,¶:86:AT 14¶:20:15¶-            => AT 14¶:20:15
            :62F:C310503EUR1,¶:86:A¶:20:R¶:28C:1            => A
            """)
    void aNarrativeMayWrapAtWhatLooksLikeATag(String rest, String narrative) {
        Reading reading = path("string", "86").read(file(":20:A¶:61:310502C1,NTRFA¶" + rest + "¶"));

        assertThat(reading.rows().getFirst().get(0)).hasToString(narrative.replace('¶', '\n'));
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiterString = "=>", textBlock = """
            61.signed_amount => :61:310502ED  4,5NCHGA => -4.5
            61.signed_amount => :61:310502ECR¶3,NTRFA  => 3
            64.signed_amount => :64:D310503EUR  12,30  => -12.30
            """)
    void readsExpectedEntriesAndPaddedAmounts(String path, String field, String amount) {
        assertThat(path("decimal", path).read(file(field)).cleanJson()).containsExactly("{\"v\":\"" + amount + "\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"¶\ufeff", "¶<EOF>", "¶-¶<EOF>\ufeff"})
    void statementsOfJoinedFilesKeepTheirOwnReferences(String seam) {
        Reading reading = path("string", "20").read(file(STATEMENT.formatted("A") + seam + STATEMENT.formatted("B")));

        assertThat(reading.cleanJson()).containsExactly("{\"v\":\"A\"}", "{\"v\":\"B\"}");
    }

    @Test
    void twoStatementsNeverPassForOne() {
        Reading reading = TestSource.of(FIELDS).read(file(STATEMENT.formatted("A") + STATEMENT.formatted("B")));

        assertThat(reading.fatal()).contains("line 5", "an opening balance follows the closing one", "`:20:`");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", textBlock = """
            :20:A¶-¶:20:B¶:25:X     => the last message has no line `-`
            :20:A¶:62F:C310503EUR48 => line 2: the file ends before the comma of a balance
            :20:A¶:62F:C310503EUR4, =>
            :20:A¶:62F:C310503EUR4¶ =>
            :20:A¶-¶:20:B¶-         =>
            """)
    void refusesABareFileThatShowsSignsOfACut(String text, String sign) {
        String fatal = TestSource.of(FIELDS).read(file(text)).fatal();

        assertThat(fatal).contains(Objects.toString(sign, "")).matches(sign == null ? "" : ".+");
    }
}
