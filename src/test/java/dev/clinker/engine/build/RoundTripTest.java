package dev.clinker.engine.build;

import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.pipeline;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Rows with any characters are built into messages and read back by path: each comes back, or is a named reject. */
class RoundTripTest {
    private static final long SEED = 17;
    private static final int MESSAGES = 250;
    private static final List<String> PIECES = List.of("*", "~", ">", "^", ":", "+", "'", "?", "|", "&", "\\", "\\H\\",
            "\\X0A\\", "\\.br\\", "<", "]]>", "\"", "{", "}", "-}", "{4:", "\n:20:", "/", " ", "\n", "\r", "\t", "\0",
            "\013", "\034", "\032", "é", "€", "😀", "\uFEFF", "\u2028", "ISA", "MSH|", "UNT+");
    private static final String SOURCE = "- {type: source, name: rows, config: {type: json, schema: [{name: id, type: "
            + "string}, {name: a, type: string}, {name: b, type: string}]}}\n";

    /** @param paths of {@code a} and {@code b}, for writing and for reading */
    record Format(String type, String writing, String envelope, String id, String record, List<String> paths) {
        @Override
        public String toString() {
            return type;
        }
    }

    static List<Format> formats() {
        return List.of(
                new Format("x12", "set_type: '810'", "envelope: {ISA06: \"'A'\", ISA08: \"'B'\", ISA13: '1', "
                        + "GS01: \"'IN'\", GS08: \"'005010'\"},", "BIG02", "IT1", List.of("IT107", "REF[ZZ]04-2")),
                new Format("edifact", "message_type: 'INVOIC:D:96A:UN'",
                        "envelope: {UNB01-1: \"'UNOW'\", UNB01-2: '4', "
                                + "UNB02: \"'A'\", UNB03: \"'B'\", UNB05: '1'},",
                        "BGM02", "LIN",
                        List.of("LIN03-1", "FTX[AAI]04-2")),
                new Format("hl7", "message_type: ORU^R01", "", "MSH-10", "OBX", List.of("OBX-3-2", "OBX-18[2=X]-1")),
                new Format("swift", "basic_header: F01SMPLZZ22AXXX0000000000", "", "20", "21", List.of("21", "70")));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aRowComesBackOrIsRejectedWithItsMessage(Format format) {
        List<Map<String, String>> rows = rows(new Random(SEED));
        String set = "type: %s, options: {record: '%s', %s}, group_by: {message: [id]}, set: {%s header: {'%s': id}, "
                .formatted(format.type(), format.record(), format.writing(), format.envelope(), format.id())
                + "'%s': {'%s': a, '%s': b}}".formatted(format.record(), format.paths().get(0), format.paths().get(1));

        Outcome built = Job.of("error_handling: {strategy: continue}\n"
                + pipeline(SOURCE, node("output", "out", "rows", set)))
                .input("rows", JsonMapper.shared().writeValueAsString(rows))
                .runAtAnyMemory();

        Set<String> failed = new HashSet<>();
        Set<String> named = new HashSet<>();
        for (JsonNode reject : built.rejects()) {
            String id = reject.at("/record/id").asString();
            failed.add(id);
            assertThat(reject.get("category").asString()).isEqualTo("unwritable_record");
            if (format.paths().stream().anyMatch(path -> reject.toString().contains("`" + path + "`"))) {
                named.add(id);
            }
        }
        List<String> order = rows.stream().map(row -> row.get("id")).distinct().toList();
        List<Map<String, String>> kept = rows.stream().filter(row -> !failed.contains(row.get("id")))
                .sorted(Comparator.comparingInt(row -> order.indexOf(row.get("id"))))
                .toList();
        assertThat(named).isEqualTo(failed);
        assertThat(kept).hasSize(rows.size() - built.rejects().size()).hasSizeGreaterThan(rows.size() / 4);
        // In SWIFT any line break is a further line, which reads back as a line feed.
        assertThat(readBack(format, built.bytes("out"))).zipSatisfy(kept, (back, row) -> row.forEach(
                (name, text) -> assertThat(back.get(name))
                        .isEqualTo(format.type().equals("swift") ? text.replaceAll("\r\n?", "\n") : text)));
    }

    private static List<Map<String, String>> readBack(Format format, byte[] file) {
        String source = ("- {type: source, name: rows, config: {type: %s, options: {record: '%s'}, schema: ["
                + "{name: id, type: string, path: '%s'}, {name: a, type: string, path: '%s'}, "
                + "{name: b, type: string, path: '%s'}]}}\n")
                .formatted(format.type(), format.record(), format.id(), format.paths().get(0), format.paths().get(1));
        Outcome read = Job.of(pipeline(source, node("output", "out", "rows", "type: json"))).input("rows", file).run();
        return JsonMapper.shared().readerForListOf(Map.class).readValue(read.bytes("out"));
    }

    private static List<Map<String, String>> rows(Random random) {
        return IntStream.range(0, 2 * MESSAGES)
                .mapToObj(row -> Map.of("id", "M" + random.nextInt(MESSAGES), "a", text(random), "b", text(random)))
                .toList();
    }

    /** Never empty, since an empty value reads back as none. */
    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            text.append(random.nextInt(3) == 0 ? PIECES.get(random.nextInt(PIECES.size())) : "x" + random.nextInt(10));
        }
        return text.toString();
    }
}
