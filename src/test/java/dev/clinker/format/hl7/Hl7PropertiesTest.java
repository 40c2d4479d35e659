package dev.clinker.format.hl7;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ca.uhn.hl7v2.DefaultHapiContext;
import ca.uhn.hl7v2.HL7Exception;
import ca.uhn.hl7v2.model.v25.message.ADT_A01;
import ca.uhn.hl7v2.model.v25.segment.PID;
import ca.uhn.hl7v2.parser.PipeParser;
import ca.uhn.hl7v2.util.Terser;
import ca.uhn.hl7v2.validation.impl.ValidationContextFactory;
import dev.clinker.format.TestOutput;
import dev.clinker.format.TestSource;
import dev.clinker.format.edi.segment.Leaf;
import dev.clinker.format.edi.segment.PositionNames;
import dev.clinker.record.Column;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class Hl7PropertiesTest {
    private static final List<Leaf> LEAVES = List.of(new Leaf(3, 1, 1, 1), new Leaf(3, 2, 4, 2), new Leaf(5, 1, 1, 1),
            new Leaf(5, 1, 2, 1));
    private static final String PATHS = LEAVES.stream()
            .map(leaf -> "{name: %s, type: string, path: 'PID-%d[%d]-%d-%d'}".formatted(
                    leaf.name(PositionNames.FIELDS, true, true),
                    leaf.position(), leaf.repetition(), leaf.component(), leaf.subcomponent()))
            .collect(Collectors.joining(", ", "{type: hl7, options: {record: PID}, schema: [", "]}"));
    private static final String SEGMENTS = "{type: hl7, schema: {generated: {}}}";

    @Property(seed = "1", tries = 100)
    void hapiReadsWhatWeWrite(@ForAll("values") List<String> values, @ForAll("characters") String characters)
            throws HL7Exception {
        PID patient = ((ADT_A01) hapi().parse(write(values, characters))).getPID();

        for (int i = 0; i < LEAVES.size(); i++) {
            Leaf leaf = LEAVES.get(i);
            assertThat(
                    Terser.get(patient, leaf.position(), leaf.repetition() - 1, leaf.component(), leaf.subcomponent()))
                    .isEqualTo(values.get(i));
        }
    }

    @Property(seed = "2", tries = 100)
    void weReadWhatHapiWrites(@ForAll("values") List<String> values, @ForAll("characters") String characters)
            throws HL7Exception {
        ADT_A01 message = (ADT_A01) hapi().parse("MSH|" + characters + "|||||||ADT^A01|C1|P|2.5\r"
                .replace('^', characters.charAt(0)));
        for (int i = 0; i < LEAVES.size(); i++) {
            Leaf leaf = LEAVES.get(i);
            Terser.set(message.getPID(), leaf.position(), leaf.repetition() - 1, leaf.component(), leaf.subcomponent(),
                    values.get(i));
        }

        assertThat(read(message.encode())).isEqualTo(values);
    }

    @Property(seed = "3", tries = 200)
    void anyTextSurvivesWritingAndReading(@ForAll("awkwardValues") List<String> values,
            @ForAll("characters") String characters) {
        String file = write(values, characters);

        assertThat(read(file)).isEqualTo(values);
        TestSource segments = TestSource.of(SEGMENTS);
        assertThat(TestOutput.of("{type: hl7}", segments.plan().schema()).write(segments.read(file).rows()).text())
                .isEqualTo(file);
    }

    @Property(seed = "4", tries = 300)
    void anyBytesGiveRowsOrABadFileInAnyChunks(@ForAll("noise") String noise) {
        TestSource source = TestSource.of(SEGMENTS);

        assertThat(source.readInChunks(noise.getBytes(UTF_8), 1).transcript())
                .isEqualTo(source.read(noise).transcript());
    }

    @Provide
    Arbitrary<String> characters() {
        return Arbitraries.of("^~\\&", "$*!%");
    }

    /** HAPI drops leading spaces, and decodes no hexadecimal escapes. */
    @Provide
    Arbitrary<List<String>> values() {
        return texts("|", "^", "~", "\\", "&", "$", "*", "!", "%", "a", "F", "E", "é", "b c");
    }

    @Provide
    Arbitrary<List<String>> awkwardValues() {
        return texts("|", "^", "~", "\\", "&", "!", "%", "\r", "\n", "\034", "X0D", ".br", "H", "Z", "F", " ", "😀");
    }

    @Provide
    Arbitrary<String> noise() {
        return Arbitraries
                .of("MSH|^~\\&", "MSH", "BHS|^~\\&", "BTS|", "FTS", "PID|", "|", "^", "\\", "\r", "\n", "\013",
                        "\034", "\032", "\uFEFF", " ", "1", "é")
                .list().ofMaxSize(12).map(parts -> "MSH|^~\\&|" + String.join("", parts));
    }

    private static Arbitrary<List<String>> texts(String... pieces) {
        return Arbitraries.of(pieces).list().ofMinSize(1).ofMaxSize(8).map(parts -> String.join("", parts))
                .list().ofSize(LEAVES.size());
    }

    private static PipeParser hapi() {
        return new DefaultHapiContext(ValidationContextFactory.noValidation()).getPipeParser();
    }

    private static String write(List<String> values, String characters) {
        Column[] columns = Stream.concat(Stream.of("seg_id", "f01", "f08_c1", "f08_c2", "f09", "f10", "f11"),
                LEAVES.stream().map(leaf -> leaf.name(PositionNames.FIELDS, true, true)))
                .map(name -> Column.of(name, Type.STRING))
                .toArray(Column[]::new);
        Row header = row(Stream.of("MSH", characters, "ADT", "A01", "C1", "P", "2.5", "", "", "", ""));
        Row patient = row(Stream.concat(Stream.of("PID", "", "", "", "", "", ""), values.stream()));
        return TestOutput.of("{type: hl7}", columns).write(header, patient).text();
    }

    private static Row row(Stream<String> texts) {
        return Row.of(texts.map(StringValue::of).toArray(Value[]::new));
    }

    private static List<String> read(String file) {
        return Stream.of(TestSource.of(PATHS).read(file).rows().getFirst().values()).map(ValueText::of).toList();
    }
}
