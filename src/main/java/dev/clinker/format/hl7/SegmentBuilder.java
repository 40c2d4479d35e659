package dev.clinker.format.hl7;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.segment.Leaf;
import dev.clinker.format.edi.segment.Syntax;

/**
 * A segment that is being put together from its fields and leaves, given in order. Separators are written only before
 * text, so nothing empty trails.
 */
final class SegmentBuilder {
    private final Delimiters delimiters;
    private final StringBuilder text = new StringBuilder();
    /** Where the text ends. The id is position 0. */
    private Leaf reached = Leaf.first(0);

    SegmentBuilder(String id, Delimiters delimiters) {
        this.delimiters = delimiters;
        text.append(id);
    }

    /**
     * An MSH, BHS or FHS up to and with its position 1.
     *
     * @param given the encoding characters; empty for the usual ones
     */
    static SegmentBuilder header(String id, char separator, String given) {
        String characters = given.isEmpty() ? Delimiters.USUAL_CHARACTERS : given;
        Delimiters delimiters = Delimiters.of(separator, characters, UTF_8)
                .orElseThrow(() -> new BadFile("segment `" + id + "` "
                        + Delimiters.unusable(separator, characters)).inRow());
        SegmentBuilder header = new SegmentBuilder(id, delimiters);
        header.moveTo(Leaf.first(1));
        header.text.append(characters);
        return header;
    }

    Delimiters delimiters() {
        return delimiters;
    }

    void field(int position, String structured) {
        add(Leaf.first(position), structured, true);
    }

    void leaf(Leaf leaf, String plain) {
        add(leaf, plain, false);
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private void add(Leaf place, String value, boolean structured) {
        if (value.isEmpty()) {
            return;
        }
        if (!delimiters.escapes().canEncode(value, structured)) {
            throw lacking("a delimiter or a line end in a value", "escape character");
        }
        moveTo(place);
        delimiters.escapes().encode(value, structured, text);
    }

    private BadFile lacking(String held, String delimiter) {
        return new BadFile(
                "segment `" + text.substring(0, FramingIds.LENGTH) + "` holds " + held + ", but the encoding "
                        + "characters in `f01` include no " + delimiter)
                .inRow();
    }

    private void moveTo(Leaf leaf) {
        boolean moved = separate(delimiters.element(), reached.position(), leaf.position());
        moved |= separate(delimiters.repetition(), moved ? 1 : reached.repetition(), leaf.repetition());
        moved |= separate(delimiters.component(), moved ? 1 : reached.component(), leaf.component());
        separate(delimiters.subcomponent(), moved ? 1 : reached.subcomponent(), leaf.subcomponent());
        reached = leaf;
    }

    private boolean separate(int separator, int from, int to) {
        if (from == to) {
            return false;
        }
        if (separator == Syntax.NONE) {
            throw lacking("a part of a field", "separator for it");
        }
        text.repeat(separator, to - from);
        return true;
    }
}
