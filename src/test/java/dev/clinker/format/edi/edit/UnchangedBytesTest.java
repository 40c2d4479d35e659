package dev.clinker.format.edi.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Files as senders write them, with every oddity that a reader takes, pass through {@code edit: []} unchanged. */
class UnchangedBytesTest {
    private static final int FILES = 40;

    private final Random random = new Random(20_310_502);

    @Test
    void hl7() {
        for (int file = 0; file < FILES; file++) {
            String end = pick("\r", "\n", "\r\n", "\r\n\r\n");
            boolean latin = random.nextBoolean();
            Supplier<String> messages = () -> hl7Message(end, latin);
            Supplier<String> batch = () -> counted(messages, (body, count) -> "BHS|^~\\&|A||" + end + body + "BTS"
                    + pick("", "|", "|" + count, "|0" + count + "|note|12") + end);
            String text = switch (random.nextInt(3)) {
                case 0 -> counted(messages, (body, count) -> body);
                case 1 -> counted(batch, (body, count) -> body);
                default -> counted(batch, (body, count) -> "FHS#^~\\&#A" + end + body + "FTS#" + count + end);
            };
            check("hl7", random.nextBoolean() ? text : text.stripTrailing(), latin);
        }
    }

    @Test
    void x12() {
        for (int file = 0; file < FILES; file++) {
            check("x12", counted(this::x12Interchange, (body, count) -> body), false);
        }
    }

    @Test
    void edifact() {
        for (int file = 0; file < FILES; file++) {
            boolean latin = random.nextBoolean();
            check("edifact", counted(() -> edifactInterchange(latin), (body, count) -> body), latin);
        }
    }

    /** @param latin whether the text declares ISO 8859-1; any other may be saved with a byte order mark */
    private void check(String format, String text, boolean latin) {
        byte[] file = latin ? text.getBytes(ISO_8859_1) : (pick("", "\r\n") + text).getBytes(UTF_8);
        if (!latin && random.nextInt(3) == 0) {
            file = ("\uFEFF" + text).getBytes(random.nextBoolean() ? UTF_8 : UTF_16LE);
        }

        byte[] written = EditTest.editing(format, "").input("in", file).run().bytes("out");

        assertThat(new String(written, ISO_8859_1)).isEqualTo(new String(file, ISO_8859_1));
    }

    private String hl7Message(String end, boolean latin) {
        String text = "MSH|^~\\&|LAB||||20310502||ORU^R01|M1|P|2.5" + (latin ? "||||||8859/1" : pick("", "||")) + end
                + counted(() -> pick("PID", "OBX", "ZZ1") + "|"
                        + soup("|", "^", "~", "&", "\\T\\", "\\X41\\", "\\.br\\", "\\", "\"\"", "é", " ",
                                "a".repeat(70))
                        + end,
                        (body, count) -> body);
        return random.nextInt(4) == 0 ? text.replace('|', '!').replace('^', '$') : text;
    }

    private String x12Interchange() {
        String end = pick("~", "~\n", "~\r\n", "~ \n", "\n", "\r\n", "\u001C");
        Supplier<String> segment = () -> random.nextInt(8) == 0
                ? "BIN*4*a~\n*" + end
                : "REF*" + soup("*", ":", "^", "é", "a b", "a".repeat(70)) + end;
        Supplier<String> set = () -> counted(segment,
                (body, count) -> "ST*850*0001" + end + body + "SE*" + pick("", "00") + (count + 2) + "*"
                        + pick("1", "0001") + end);
        Supplier<String> group = () -> counted(set, (body, count) -> "GS*PO*A*B*20310405*0830*7*X*005010" + end + body
                + "GE*" + pick("", "0") + count + "*7" + pick("", "*") + end);
        return counted(group, (body, count) -> "ISA*00*          *00*          *ZZ*A" + pick("", " ".repeat(14))
                + "*ZZ*B              *310405*0830*^*00501*000000001*0*P*:" + end + body + "IEA*" + count + "*000000001"
                + end);
    }

    private String edifactInterchange(boolean latin) {
        String end = "'" + pick("", "\n", "\r\n", "'");
        Supplier<String> message = () -> counted(() -> "FTX+" + soup("+", ":", "?+", "?'", "??", "é", "a b") + end,
                (body, count) -> "UNH+1+ORDERS:D:96A:UN" + end + body + "UNT+" + (count + 2) + "+1" + end);
        Supplier<String> group = () -> counted(message,
                (body, count) -> "UNG+ORDERS+A+B+310405:0830+5" + end + body + "UNE+" + count + "+5" + end);
        return counted(random.nextBoolean() ? message : group, (body, count) -> pick("", "UNA:+,? '", "UNA:+.? '\r\n")
                + "UNB+" + (latin ? "UNOC" : "UNOW") + ":3+A+B+310405:0830+R1" + end + body + "UNZ+" + count + "+R1"
                + end.replace("''", "'"));
    }

    /** One to three parts, in what is made of them and their number. */
    private String counted(Supplier<String> part, BiFunction<String, Integer, String> whole) {
        int count = 1 + random.nextInt(3);
        return whole.apply(Stream.generate(part).limit(count).collect(Collectors.joining()), count);
    }

    private String soup(String... pieces) {
        return Stream.generate(() -> pick(pieces)).limit(random.nextInt(12)).collect(Collectors.joining());
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
