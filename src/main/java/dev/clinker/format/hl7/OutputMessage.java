package dev.clinker.format.hl7;

import dev.clinker.format.BadFile;
import dev.clinker.format.document.Echo;
import dev.clinker.format.edi.Message;
import dev.clinker.format.edi.scope.RowQueue;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.write.SegmentOutput;
import dev.clinker.record.Frame;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * One message as it is written. A segment that nothing changed keeps its text. If MSH-18 is empty, the segments wait
 * until it is known whether it has to name their charset.
 */
final class OutputMessage {
    private static final String OWN_HEADER = Echo.own("MSH");
    private static final String HEADER = "MSH";

    private final SegmentOutput output;
    private final String ending;
    private final RowQueue waiting;
    private final Origin origin;
    private final Delimiters delimiters;
    private final String characters;
    private final boolean zoned;
    /** Its segments as they were read; none unless it was read from HL7, with the delimiters that it has now. */
    private final List<String> asRead;
    private final String header;
    private final boolean namesCharset;
    private int segments;
    private boolean changed;
    private boolean beyondAscii;

    /** Takes the row of the MSH, but writes nothing before {@link #begin}. */
    OutputMessage(SegmentColumns columns, Row row, SegmentOutput output, String ending, RowQueue waiting) {
        this.output = output;
        this.ending = ending;
        this.waiting = waiting;
        this.origin = row.origin();
        MapValue sections = origin.document().sections();
        char separator = sections.get(OWN_HEADER) instanceof StringValue source
                ? (char) source.bytes()[source.start() + FramingIds.LENGTH]
                : Delimiters.USUAL_SEPARATOR;
        this.characters = columns.textAt(1, row, HEADER);
        this.delimiters = SegmentBuilder.header(HEADER, separator, characters).delimiters();
        this.zoned = MessageZone.secondsOf(columns.textAt(MessageZone.POSITION, row, HEADER)) != 0;
        this.asRead = segmentsAsRead(sections.get(Message.TEXT));
        this.header = spell(HEADER, columns, row);
        this.namesCharset = !charsetName().isBlank();
    }

    /** The one that MSH-18 names. */
    Charset charset() {
        return CharacterSets.named(charsetName(), delimiters.repetition())
                .filter(charset -> charset.canEncode() && CharacterSets.extendsAscii(charset))
                .orElseThrow(() -> new BadFile(CharacterSets.unusable(charsetName())).inRow());
    }

    void begin() throws IOException {
        if (namesCharset) {
            output.write(HEADER, header + ending);
        } else {
            checkCharacters(HEADER, header);
        }
    }

    void add(String id, SegmentColumns columns, Row row) throws IOException {
        requireOwn(id, row.origin());
        String segment = spell(id, columns, row) + ending;
        if (namesCharset) {
            output.write(id, segment);
        } else {
            checkCharacters(id, segment);
            waiting.add(Row.of(StringValue.of(segment)));
        }
    }

    void end() throws IOException {
        if (namesCharset) {
            return;
        }
        boolean mustName = beyondAscii && (changed || segments != asRead.size());
        output.write(HEADER, (mustName ? CharacterSets.naming(output.charset(), header) : header) + ending);
        for (Row row = waiting.poll(); row != null; row = waiting.poll()) {
            String segment = row.get(0).toString();
            output.write(segment.substring(0, FramingIds.LENGTH), segment);
        }
    }

    /** A filter, a reject or a sort can part a segment from its MSH, which would file it under another patient. */
    private void requireOwn(String id, Origin of) {
        if (wasHl7(origin) && wasHl7(of) && !Frame.of(origin).equals(Frame.of(of))) {
            throw new BadFile("the `" + id + "` read on line " + of.line() + " would be written into another message "
                    + "than its own, whose `MSH` row does not come before it; keep each message's rows together, or "
                    + "join messages on purpose with an `envelope` node and `strategy: concat`");
        }
    }

    private static boolean wasHl7(Origin origin) {
        return origin.document().sections().get(OWN_HEADER) instanceof StringValue;
    }

    private String spell(String id, SegmentColumns columns, Row row) {
        SegmentBuilder text = blank(id);
        columns.fill(text, firstPosition(id), row, id, zoned);
        String spelled = text.toString();
        long place = row.origin().row() - origin.row();
        String original = place >= 0 && place < asRead.size() ? asRead.get((int) place) : "";
        boolean isSame = original.equals(spelled) || (original.startsWith(id) && respells(original, columns, spelled));
        changed |= !isSame || place != segments;
        segments++;
        return isSame ? original : spelled;
    }

    /** Whether reading and writing alone would turn the original into this text. */
    private boolean respells(String original, SegmentColumns columns, String spelled) {
        String id = original.substring(0, FramingIds.LENGTH);
        SegmentBuilder text = blank(id);
        try {
            columns.fillAsRead(text, firstPosition(id),
                    Segment.of(SegmentId.of(id), StringValue.of(original), delimiters, 0));
        } catch (RecordFailure | BadFile unspellable) {
            // The row could be spelled, so it differs.
            return false;
        }
        return text.toString().equals(spelled);
    }

    private SegmentBuilder blank(String id) {
        return id.equals(HEADER)
                ? SegmentBuilder.header(id, separator(), characters)
                : new SegmentBuilder(id, delimiters);
    }

    private static int firstPosition(String id) {
        return id.equals(HEADER) ? 2 : 1;
    }

    private List<String> segmentsAsRead(Value message) {
        String text = message instanceof StringValue kept ? kept.toString() : "";
        String declaration = blank(HEADER).toString();
        boolean sameDelimiters = text.startsWith(declaration + separator()) || text.startsWith(declaration + '\r');
        return sameDelimiters ? List.of(StringUtils.split(text, '\r')) : List.of();
    }

    private void checkCharacters(String id, String segment) {
        if (segment.chars().anyMatch(character -> character > Byte.MAX_VALUE)) {
            output.check(id, segment);
            beyondAscii = true;
        }
    }

    private String charsetName() {
        String[] fields = StringUtils.splitPreserveAllTokens(header, separator());
        return fields.length > CharacterSets.POSITION ? fields[CharacterSets.POSITION] : "";
    }

    private char separator() {
        return (char) delimiters.element();
    }
}
