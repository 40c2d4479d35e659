package dev.clinker.format.edifact;

import dev.clinker.format.edi.interchange.Envelopes;
import dev.clinker.format.edi.interchange.InterchangeDelimiters;
import dev.clinker.format.edi.segment.Syntax;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * What the header of an EDIFACT interchange says about the rest of it.
 *
 * @param elements as structured text
 * @param advised by the UNA, or else the defaults
 */
record Unb(List<String> elements, InterchangeDelimiters advised) {
    static final String ID = "UNB";
    static final String ADVICE = "UNA";
    static final int CONTROL = 5;
    static final InterchangeDelimiters DEFAULTS = InterchangeDelimiters.parse(":+.?*'");

    /** The information separators of ISO 646, which level B has in place of the defaults. */
    static final InterchangeDelimiters LEVEL_B = InterchangeDelimiters.parse("\u001F\u001D. \u001E\u001C");
    static final Envelopes ENVELOPES = new Envelopes("edifact",
            new Envelopes.Wrapper(ID, "UNZ", "interchange", CONTROL),
            new Envelopes.Wrapper("UNG", "UNE", "group", 5),
            new Envelopes.Wrapper("UNH", "UNT", "message", 1),
            ADVICE, 2, "msg_ref", "msg_type", false, Set.of());

    private static final int DATE = 4;
    private static final Pattern DIGITS_OF_DATE = Pattern.compile("[0-9]{6}|[0-9]{8}");
    private static final Pattern DIGITS_OF_TIME = Pattern.compile("[0-9]{4}");
    private static final Map<String, String> CHARSETS = Map.ofEntries(
            Map.entry("UNOC", "ISO-8859-1"),
            Map.entry("UNOD", "ISO-8859-2"),
            Map.entry("UNOE", "ISO-8859-5"),
            Map.entry("UNOF", "ISO-8859-7"),
            Map.entry("UNOG", "ISO-8859-3"),
            Map.entry("UNOH", "ISO-8859-4"),
            Map.entry("UNOI", "ISO-8859-6"),
            Map.entry("UNOJ", "ISO-8859-8"),
            Map.entry("UNOK", "ISO-8859-9"),
            Map.entry("UNOW", "UTF-8"),
            Map.entry("UNOY", "UTF-8"));

    /** Those in use: only syntax version 4 repeats elements. */
    InterchangeDelimiters delimiters() {
        return syntaxPart(1).equals("4") ? advised : advised.withRepetition(Syntax.NONE);
    }

    /** @param otherwise for a repertoire that is a part of ASCII, or unknown */
    Charset charset(Charset otherwise) {
        String name = CHARSETS.get(syntaxPart(0));
        return name == null ? otherwise : Charset.forName(name);
    }

    /** Where the control reference is. Some senders make two elements of the date and the time. */
    int controlPosition() {
        boolean timeApart = elements.size() > CONTROL && DIGITS_OF_DATE.matcher(element(DATE)).matches()
                && DIGITS_OF_TIME.matcher(element(DATE + 1)).matches();
        return timeApart ? CONTROL + 1 : CONTROL;
    }

    /** Empty if it is absent. */
    String element(int position) {
        return position <= elements.size() ? elements.get(position - 1) : "";
    }

    private String syntaxPart(int index) {
        String[] parts = StringUtils.splitByWholeSeparatorPreserveAllTokens(element(1),
                Character.toString(advised.component()));
        return index < parts.length ? parts[index].strip() : "";
    }
}
