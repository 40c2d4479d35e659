package dev.clinker.format.hl7;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.record.ValueText;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The values of MSH-18. */
final class CharacterSets {
    /** Of MSH-18 among the elements. */
    static final int POSITION = 17;

    private static final Pattern ISO = Pattern.compile("8859/(\\d\\d?)");
    private static final String UNICODE_NAME = "UNICODE UTF-8";
    private static final Set<String> PLAIN = Set.of("", "ASCII", "ISO IR6");
    /** The rest of table 0211. */
    private static final Map<String, String> JVM_NAMES = Map.ofEntries(
            Map.entry("UNICODE", "UTF-8"),
            Map.entry(UNICODE_NAME, "UTF-8"),
            Map.entry("UNICODE UTF-16", "UTF-16"),
            Map.entry("UNICODE UTF-32", "UTF-32"),
            Map.entry("ISO IR14", "JIS_X0201"),
            Map.entry("ISO IR87", "ISO-2022-JP"),
            Map.entry("ISO IR159", "ISO-2022-JP-2"),
            Map.entry("JAS2020", "ISO-2022-JP"),
            Map.entry("JIS X 0202", "ISO-2022-JP"),
            Map.entry("GB 18030-2000", "GB18030"),
            Map.entry("KS X 1001", "EUC-KR"),
            Map.entry("CNS 11643-1992", "x-EUC-TW"),
            Map.entry("BIG-5", "Big5"));

    private CharacterSets() {}

    /**
     * Of several repetitions, the first that goes beyond ASCII counts, unless another switches to kanji.
     *
     * @param repetition the separator of those
     * @return empty if a name is unknown
     */
    static Optional<Charset> named(String field, int repetition) {
        Charset chosen = null;
        for (String written : StringUtils.split(field, (char) repetition)) {
            String name = written.strip().toUpperCase(Locale.ROOT);
            if (PLAIN.contains(name)) {
                continue;
            }
            Matcher iso = ISO.matcher(name);
            Charset charset = Charset.forName(
                    iso.matches() ? "ISO-8859-" + iso.group(1) : JVM_NAMES.getOrDefault(name, name), null);
            if (charset == null) {
                return Optional.empty();
            }
            chosen = chosen == null || charset.name().startsWith("ISO-2022") ? charset : chosen;
        }
        return Optional.of(Objects.requireNonNullElse(chosen, UTF_8));
    }

    /** What MSH-18 calls it. */
    static String nameOf(Charset charset) {
        String name = charset.name();
        if (name.startsWith("UTF-")) {
            return "UNICODE " + StringUtils.stripEnd(name, "BLE");
        }
        return name.replace("ISO-8859-", "8859/");
    }

    /** The text of an MSH, with the charset as its MSH-18. */
    static String naming(Charset charset, String header) {
        char separator = header.charAt(FramingIds.LENGTH);
        String[] fields = StringUtils.splitPreserveAllTokens(header, separator);
        fields = Arrays.copyOf(fields, Math.max(fields.length, POSITION + 1));
        fields[POSITION] = nameOf(charset);
        return StringUtils.join(fields, separator);
    }

    /** Whether it gives the bytes of ASCII their usual meaning, so that messages in it can share a file with others. */
    static boolean extendsAscii(Charset charset) {
        String sample = "MSH|\r\n";
        return new String(sample.getBytes(US_ASCII), charset).equals(sample);
    }

    static String unusable(String written) {
        return "MSH-18 names the character set " + ValueText.quote(written) + ", which is not one that a message can "
                + "switch to, as `8859/1` and `" + UNICODE_NAME + "` are; set `encoding` to the charset that is meant";
    }
}
