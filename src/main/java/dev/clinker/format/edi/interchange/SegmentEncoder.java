package dev.clinker.format.edi.interchange;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.segment.Leaf;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.format.edi.write.FieldSlot;
import dev.clinker.format.edi.write.ItemText;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.List;

/** Spells one segment after another with the delimiters of an output's interchange. */
public final class SegmentEncoder {
    private final InterchangeDelimiters to;
    private final StringBuilder text = new StringBuilder();
    private String id = "";

    /** The length without the empty elements at the end. */
    private int kept;

    public SegmentEncoder(InterchangeDelimiters to) {
        this.to = to;
    }

    /** A whole segment, from structured text that has the delimiters {@code from}. */
    public String spell(String segmentId, List<String> elements, InterchangeDelimiters from) {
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
    void add(Value value, InterchangeDelimiters from) {
        add(ItemText.of(value, to.decimalMark(), id),
                value instanceof StringValue ? from : InterchangeDelimiters.OF_DATA);
    }

    void add(String structured, InterchangeDelimiters from) {
        text.appendCodePoint(to.element());
        extend(structured, from);
    }

    /** Adds an element from those of a row's fields that are its parts, in which every character is data. */
    void addParts(List<FieldSlot> parts, Row row) {
        text.appendCodePoint(to.element());
        Leaf reached = Leaf.first(0);
        for (FieldSlot part : parts) {
            String data = ItemText.of(part.in(row), to.decimalMark(), id);
            if (!data.isEmpty()) {
                Leaf leaf = part.place();
                int repetitions = leaf.repetition() - reached.repetition();
                for (int left = repetitions; left > 0; left--) {
                    appendRepetition();
                }
                text.repeat(to.component(), leaf.component() - (repetitions > 0 ? 1 : reached.component()));
                extend(data, InterchangeDelimiters.OF_DATA);
                reached = leaf;
            }
        }
    }

    /** Lengthens the last element, or the tag. */
    void extend(String structured, InterchangeDelimiters from) {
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

    private void appendOne(int character, InterchangeDelimiters from) {
        if (character == from.component()) {
            text.appendCodePoint(to.component());
        } else if (character != from.repetition()) {
            appendData(character);
        } else {
            appendRepetition();
        }
    }

    private void appendRepetition() {
        if (to.repetition() == Syntax.NONE) {
            throw new BadFile("segment `" + id + "` has a repeated element, but the output's interchange header "
                    + "declares no repetition separator").inRow();
        }
        text.appendCodePoint(to.repetition());
    }

    /** A run of release characters is escaped already if a separator follows it, and is plain data otherwise. */
    private int appendReleases(String structured, int start, InterchangeDelimiters from) {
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
        if (InterchangeDelimiters.isLineBreak(character) && !to.endsAtLineBreak()) {
            throw new BadFile(
                    "a value in segment `" + id + "` holds a line break, which a reader would drop; replace it "
                            + "in a transform")
                    .inRow();
        }
        if (to.isSpecial(character)) {
            if (to.release() == Syntax.NONE) {
                throw new BadFile("a value in segment `" + id + "` holds " + InterchangeDelimiters.quote(character)
                        + ", which is a delimiter of the output and cannot be escaped; replace it in a transform")
                        .inRow();
            }
            text.appendCodePoint(to.release());
        }
        text.appendCodePoint(character);
    }
}
