package dev.clinker.format.edi.edit;

import dev.clinker.format.edi.segment.ControlNumbers;
import dev.clinker.format.edi.segment.Elements;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import org.apache.commons.lang3.StringUtils;

/** Brings trailers up to date. One that is still right keeps its bytes. */
final class Trailers {

    private static final int COUNT = 1;
    private static final int CONTROL = 2;

    private Trailers() {}

    /** @param count of what it now closes; negative to leave its count alone */
    static StringValue recounted(Segment trailer, long count, Segment header, EditDialect dialect) {
        SegmentChanges changes = new SegmentChanges(trailer);
        Value written = trailer.element(COUNT);
        String digits = ControlNumbers.text(written);
        // HL7's counts are optional.
        if (count >= 0 && !digits.isEmpty() && !ControlNumbers.isCount(written, count)) {
            int width = digits.startsWith("0") ? digits.length() : 0;
            changes.add(new int[]{COUNT}, StringValue.of(StringUtils.leftPad(Long.toString(count), width, '0')), "");
        }
        Elements control = new Elements(header);
        if (dialect.closesMessages() && control.seek(dialect.controlPosition(header))
                && !ControlNumbers.same(control.value(), trailer.element(CONTROL))) {
            changes.add(new int[]{CONTROL}, StringValue.slice(header.bytes(), control.start(), control.end()), "");
        }
        return changes.isEmpty() ? trailer.text() : changes.applied().text();
    }
}
