package dev.clinker.format.edi.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.OutputBlocks;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.Repertoire;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Spells segments in UTF-8, from values in which every character is data. A separator is written only before a value,
 * so nothing empty trails. Belongs to one thread.
 */
public final class SegmentSpeller implements SegmentTemplate.Speller {
    private static final int ASCII = 128;

    private final Separators separators;
    private final byte[] ending;
    private final Treatment[] treatments = new Treatment[ASCII];
    private final byte[][] substitutes = new byte[ASCII][];
    private Repertoire repertoire;
    private String zone = "";
    private ByteBuilder out = new ByteBuilder();
    /** Where the segment's text ends. */
    private int atElement;
    private int atRepetition;
    private int atComponent;
    private int atSubcomponent;
    private long segments;
    private long replaced;
    private boolean beyondAscii;

    /** Each is an ASCII character, or {@link Syntax#NONE}. */
    public record Separators(int element, int repetition, int component, int subcomponent) {}

    private enum Treatment {
        KEEP,
        ESCAPE,
        REPLACE,
        REFUSE
    }

    /** Every character is kept until its format says otherwise. */
    public SegmentSpeller(Separators separators, String ending, Repertoire repertoire) {
        this.separators = separators;
        this.ending = ending.getBytes(UTF_8);
        this.repertoire = repertoire;
        Arrays.fill(treatments, Treatment.KEEP);
    }

    /** Has an ASCII character written as a sequence that reads back as it. */
    public void escape(int character, String sequence) {
        treatments[character] = Treatment.ESCAPE;
        substitutes[character] = sequence.getBytes(UTF_8);
    }

    /** For an ASCII character that cannot be data: has it replaced, or with no replacement fail its message. */
    public void forbid(int character, @Nullable String replacement) {
        treatments[character] = replacement == null ? Treatment.REFUSE : Treatment.REPLACE;
        substitutes[character] = Objects.requireNonNullElse(replacement, "").getBytes(UTF_8);
    }

    public void use(Repertoire other) {
        repertoire = other;
    }

    public Charset charset() {
        return repertoire.charset();
    }

    /** Sets what follows each date-time. */
    public void setZone(String suffix) {
        zone = suffix;
    }

    /** Has the next segments appended there. */
    public SegmentSpeller into(ByteBuilder target) {
        out = target;
        return this;
    }

    /** Starts {@link #segments()} and {@link #wentBeyondAscii()} anew. */
    public void startMessage() {
        segments = 0;
        beyondAscii = false;
    }

    public long segments() {
        return segments;
    }

    public boolean wentBeyondAscii() {
        return beyondAscii;
    }

    /** How many characters it has replaced since it was last asked. */
    public long takeReplaced() {
        long count = replaced;
        replaced = 0;
        return count;
    }

    @Override
    public boolean repeats() {
        return separators.repetition() != Syntax.NONE;
    }

    @Override
    public void start(SegmentTemplate segment) {
        out.append(segment.tag());
        reach(0, 1, 1, 1);
    }

    /** Starts a segment with text that is written as it stands, and that ends in this element. */
    public void start(String text, int element) {
        out.append(text);
        reach(element, 1, 1, 1);
    }

    @Override
    public void put(int element, int repetition, int component, int subcomponent, Value value, OutputBlocks.Item item) {
        if (repetition > 1 && !repeats()) {
            throw item.unwritable("it is in a further repetition, but this output has no repetitions");
        }
        boolean moved = separate(separators.element(), element - atElement);
        if (repetition > 1 || component > 1 || subcomponent > 1) {
            moved |= separate(separators.repetition(), repetition - (moved ? 1 : atRepetition));
            moved |= separate(separators.component(), component - (moved ? 1 : atComponent));
            separate(separators.subcomponent(), subcomponent - (moved ? 1 : atSubcomponent));
        }
        reach(element, repetition, component, subcomponent);
        append(value, item);
    }

    @Override
    public void end() {
        out.append(ending);
        segments++;
    }

    /** A value as it would be written, for a segment of fixed widths. */
    public String spell(Value value, OutputBlocks.Item item) {
        ByteBuilder before = out;
        try {
            out = new ByteBuilder();
            append(value, item);
            return out.toString();
        } finally {
            out = before;
        }
    }

    private void reach(int element, int repetition, int component, int subcomponent) {
        atElement = element;
        atRepetition = repetition;
        atComponent = component;
        atSubcomponent = subcomponent;
    }

    private boolean separate(int separator, int count) {
        if (count > 0) {
            out.repeat((byte) separator, count);
        }
        return count > 0;
    }

    private void append(Value value, OutputBlocks.Item item) {
        if (value instanceof StringValue text) {
            appendText(text, item);
        } else if (value instanceof DateValue date) {
            ItemText.DATE.format(out, date);
        } else if (value instanceof DateTimeValue time) {
            ItemText.DATE_TIME.format(out, time);
            out.append(zone);
        } else if (value instanceof ArrayValue || value instanceof MapValue) {
            throw item.unwritable("an item cannot hold a whole " + value.kind() + "; give each of its parts a path");
        } else {
            ValueText.append(out, value);
        }
    }

    private void appendText(StringValue text, OutputBlocks.Item item) {
        byte[] bytes = text.bytes();
        int copied = text.start();
        boolean isAscii = true;
        for (int at = copied; at < text.end(); at++) {
            byte character = bytes[at];
            if (character < 0) {
                isAscii = false;
            } else if (treatments[character] != Treatment.KEEP) {
                out.append(bytes, copied, at).append(substituteFor(character, item));
                copied = at + 1;
            }
        }
        out.append(bytes, copied, text.end());
        if (!isAscii) {
            beyondAscii = true;
            repertoire.check(item, bytes, text.start(), text.end());
        }
    }

    private byte[] substituteFor(byte character, OutputBlocks.Item item) {
        if (treatments[character] == Treatment.REFUSE) {
            throw item.unwritable(ByteSearch.isLineEnd(character)
                    ? "it holds a line break, which a reader would drop; replace it in the expression"
                    : "it holds `" + (char) character + "`, which is a delimiter and cannot be escaped; replace it in "
                            + "the expression, or set the option `replace_delimiters`");
        }
        replaced += treatments[character] == Treatment.REPLACE ? 1 : 0;
        return substitutes[character];
    }
}
