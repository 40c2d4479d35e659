package dev.clinker.format.swift;

import dev.clinker.format.edi.SegmentQueue;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.record.ByteBuilder;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Joins lines into fields, and keeps those until their message is read to its end, since block 5 comes last and is in
 * scope for all of them.
 */
final class FieldQueue implements AutoCloseable {
    private static final long NARRATIVE = SegmentId.of("86");
    /** Only statements and reports have these. */
    private static final Set<Long> OF_STATEMENTS = FieldTags.ids("60F", "60M", "61", "62F", "62M", "34F", "90C", "90D");
    private static final Set<Long> AFTER_NARRATIVE = FieldTags.ids("61", "62F", "62M", "64", "65", "86", "90C", "90D",
            "NS");
    private static final Set<Long> AFTER_REFERENCE = FieldTags.ids("21", "25", "25P");
    private static final Pattern BALANCE = Pattern.compile(":60[FM]:[CD]\\d{6}");

    private final SwiftText text;
    private final SegmentQueue waiting;
    private final ByteBuilder value = new ByteBuilder();
    /** Of the field that further lines continue; 0 before a message's first. */
    private long tag;
    private long line;
    private boolean isStatement;
    private boolean isClosed;

    FieldQueue(SwiftText text, SpillSpace spill) {
        this.text = text;
        this.waiting = new SegmentQueue(spill);
    }

    /** Whether the message has a field so far. */
    boolean hasBegun() {
        return tag != 0;
    }

    /**
     * The tag of the field that a line, which was just read, begins; 0 if it begins none. Banks wrap a narrative
     * anywhere, even before the {@code :25:} of a time, so there a tag counts only if a statement can go on with it.
     */
    long tagOf(ByteBuilder next) throws IOException {
        long found = FieldTags.of(next);
        if (found == 0 || tag != NARRATIVE || !isStatement || AFTER_NARRATIVE.contains(found)) {
            return found;
        }
        if (found == FieldTags.REFERENCE) {
            long following = text.tagAhead();
            boolean fieldsFollow = following != 0 && following != FieldTags.REFERENCE && following != NARRATIVE;
            return AFTER_REFERENCE.contains(following) || (isClosed && fieldsFollow) ? found : 0;
        }
        // A statement that lacks its `:20:` must not vanish into the narrative of the one before.
        return FieldTags.OPENING_BALANCES.contains(found) && BALANCE.matcher(next.toString()).lookingAt() ? found : 0;
    }

    /**
     * Takes a line that begins a field, or continues the one that {@linkplain #hasBegun has begun}.
     *
     * @param begun what {@link #tagOf} gave for it
     */
    void add(ByteBuilder next, long begun, long number) {
        int valueStart = begun == 0 ? 0 : FieldTags.valueStart(next);
        if (begun != 0) {
            endField();
            tag = begun;
            line = number;
            isStatement = isStatement || OF_STATEMENTS.contains(begun);
            isClosed = isClosed || FieldTags.CLOSING_BALANCES.contains(begun);

        } else {
            value.append('\n');
        }
        text.checkSize(value.append(next.array(), valueStart, next.length()), "field", line);
    }

    /** Ends the message, and says whether it has any field. */
    boolean end() {
        boolean any = hasBegun();
        endField();
        tag = 0;
        isStatement = false;
        isClosed = false;
        return any;
    }

    @Nullable
    Segment poll() throws IOException {
        return waiting.poll();
    }

    @Override
    public void close() {
        waiting.close();
    }

    private void endField() {
        if (!hasBegun()) {
            return;
        }
        while (value.length() > 0 && value.array()[value.length() - 1] == '\n') {
            value.setLength(value.length() - 1);
        }
        waiting.add(text.segment(tag, value, line));
        value.setLength(0);
    }
}
