package dev.clinker.format.hl7;

import dev.clinker.format.edi.segment.Elements;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Syntax;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The offset in MSH-7, which the standard makes the default of all the message's stamps. */
final class MessageZone {
    /** Of MSH-7 among the elements. */
    static final int POSITION = 6;

    private static final Pattern ZONED = Pattern.compile("[\\d.]{4,}+([+-])([01]\\d)([0-5]\\d)?(?![\\d-])");

    private MessageZone() {}

    static int secondsOf(Segment header) {
        Elements fields = new Elements(header);
        boolean hasSign = fields.seek(POSITION)
                && (Syntax.indexOf(header.bytes(), fields.start(), fields.end(), '-') < fields.end()
                        || Syntax.indexOf(header.bytes(), fields.start(), fields.end(), '+') < fields.end());
        return hasSign ? secondsOf(header.element(POSITION).toString()) : 0;
    }

    /** Ahead of UTC; 0 if the stamp names no zone. */
    static int secondsOf(String stamp) {
        Matcher zone = ZONED.matcher(stamp);
        if (!zone.lookingAt()) {
            return 0;
        }
        int minutes = Integer.parseInt(zone.group(2)) * 60 + Integer.parseInt(Objects.toString(zone.group(3), "0"));
        return (zone.group(1).equals("-") ? -minutes : minutes) * 60;
    }
}
