package dev.clinker.format.edi.interchange;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.format.edi.write.ItemText;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.List;

/** Spells one segment after another with the delimiters of an output's interchange. */
public final class SegmentText {
    private final Delimiters to;
    private final StringBuilder text = new StringBuilder();
    private String id = "";

    /** The length without the empty elements at the end. */
    private int kept;

    public SegmentText(Delimiters to) {
        this.to = to;
    }

    /** A whole segment, from structured text that has the delimiters {@code from}. */
    public String spell(String segmentId, List<String> elements, Delimiters from) {
        start(segmentId);
        elements.forEach(element -> add(element, from));
        return finish();
    }

    void start(String segmentId) {
        id = segmentId;
        text.setLength(0);
        text.append(segmentId);
        kept = text.length();
    }

    /** Adds an element. Only in a string do separators count as such. */
    void add(Value value, Delimiters from) {
        add(ItemText.of(value, to.decimalMark(), id), value instanceof StringValue ? from : Delimiters.OF_DATA);
    }

    void add(String structured, Delimiters from) {
        text.appendCodePoint(to.element());
        extend(structured, from);
    }

    /** Lengthens the last element, or the tag. */
    void extend(String structured, Delimiters from) {
        int at = 0;
        while (at < structured.length()) {
            int character = structured.codePointAt(at);
            if (character == from.release()) {
                at = appendReleases(structured, at, from);
            } else {
                appendOne(character, from);
                at += Character.charCount(character);
            }
        }
        kept = structured.isEmpty() ? kept : text.length();
    }

    /** Adds an element that is counted rather than delimited. */
    void addVerbatim(String data) {
        text.appendCodePoint(to.element()).append(data);
        kept = text.length();
    }

    /** The segment without its terminator. */
    String finish() {
        return text.substring(0, kept);
    }

    private void appendOne(int character, Delimiters from) {
        if (character == from.component()) {
            text.appendCodePoint(to.component());
        } else if (character != from.repetition()) {
            appendData(character);
        } else if (to.repetition() != Syntax.NONE) {
            text.appendCodePoint(to.repetition());
        } else {
            throw new BadFile("segment `" + id + "` has a repeated element, but the output's interchange header "
                    + "declares no repetition separator").inRow();
        }
    }

    /** A run of release characters is escaped already if a separator follows it, and is plain data otherwise. */
    private int appendReleases(String structured, int start, Delimiters from) {
        int end = start;
        int run = 0;
        while (end < structured.length() && structured.codePointAt(end) == from.release()) {
            end += Character.charCount(from.release());
            run++;
        }
        boolean escaped = end < structured.length() && from.isInner(structured.codePointAt(end));
        for (int left = escaped ? run / 2 : run; left > 0; left--) {
            appendData(from.release());
        }
        if (escaped && run % 2 == 1) {
            appendData(structured.codePointAt(end));
            return structured.offsetByCodePoints(end, 1);
        }
        return end;
    }

    private void appendData(int character) {
        if (to.isSpecial(character)) {
            if (to.release() == Syntax.NONE) {
                throw new BadFile("a value in segment `" + id + "` holds " + Delimiters.quote(character)
                        + ", which is a delimiter of the output and cannot be escaped; replace it in a transform")
                        .inRow();
            }
            text.appendCodePoint(to.release());
        }
        text.appendCodePoint(character);
    }
}
