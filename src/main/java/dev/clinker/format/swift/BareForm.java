package dev.clinker.format.swift;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.swift.SwiftMessages.Form;
import dev.clinker.record.ByteBuilder;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Statements as banks export them: fields with no blocks around them, after any preamble. */
final class BareForm implements Form {
    private static final long FIRST_BALANCE = SegmentId.of("60F");
    private static final long FINAL_BALANCE = SegmentId.of("62F");
    private static final Pattern BALANCE_WITHOUT_COMMA = Pattern.compile(":6[0245][FM]?:[^,]*");
    private static final Pattern BLOCK = Pattern.compile("\\{[0-9]:");

    private final SwiftText text;
    private final ByteBuilder line = new ByteBuilder();
    private long lineNumber;
    /** Of the field that the line begins, or 0. */
    private long tag;
    /** Whether the line ended a message, and is the first of the next. */
    private boolean heldBack;
    private boolean sawField;
    private boolean sawEndMark;
    /** Whether the file has ended inside a message. */
    private boolean endsFile;

    BareForm(SwiftText text) {
        this.text = text;
    }

    @Override
    public @Nullable Wrapping readMessage(FieldQueue fields) throws IOException {
        if (!skipPreamble()) {
            return null;
        }
        long firstLine = lineNumber;
        boolean opened = false;
        boolean closed = false;
        boolean finished = false;
        tag = FieldTags.of(line);
        do {
            if (finished && tag == FIRST_BALANCE) {
                throw new BadFile("line " + lineNumber + ": an opening balance follows the closing one of the "
                        + "statement on line " + firstLine + "; a line must start with `:20:` between them",
                        lineNumber);
            }
            finished |= tag == FINAL_BALANCE;
            opened |= FieldTags.OPENING_BALANCES.contains(tag);
            closed |= FieldTags.CLOSING_BALANCES.contains(tag);
            fields.add(line, tag, lineNumber);
        } while (nextLineOfMessage(fields));
        if (opened && !closed) {
            throw new BadFile("line " + firstLine + ": the statement has an opening balance but no closing balance "
                    + "(`62F` or `62M`), so the file may be cut short", firstLine);
        }
        if (endsFile) {
            requireWhole(closed);
        }
        fields.end();
        return new Wrapping(List.of(), firstLine);
    }

    /** Moves to the first field of a message; false if there is none. */
    private boolean skipPreamble() throws IOException {
        while (heldBack || nextLine()) {
            heldBack = false;
            if (FieldTags.valueStart(line) > 0) {
                sawField = true;
                return true;
            }
            if (!sawField && BLOCK.matcher(line.toString()).find()) {
                throw new BadFile("line " + lineNumber + ": the file has text before its first block", lineNumber);
            }
        }
        if (!sawField && lineNumber > 0) {
            throw new BadFile("the file is not SWIFT MT: it has no block, and no field such as `:20:` or `:62F:` at "
                    + "the start of a line");
        }
        return false;
    }

    private boolean nextLineOfMessage(FieldQueue fields) throws IOException {
        endsFile = !nextLine();
        if (endsFile) {
            return false;
        }
        tag = fields.tagOf(line);
        heldBack = tag == FieldTags.REFERENCE;
        boolean isEndMark = line.length() > 0 && line.array()[0] == '-'
                && (line.length() == 1 || line.toString().equals("-XXX"));
        sawEndMark |= isEndMark;
        return !heldBack && !isEndMark;
    }

    /**
     * Many banks end a file inside a message, which leaves only signs of a cut to go by.
     *
     * @param closed whether the message has its closing balance, and so all its entries
     */
    private void requireWhole(boolean closed) {
        if (text.line() == lineNumber && BALANCE_WITHOUT_COMMA.matcher(line.toString()).matches()) {
            throw new BadFile("line " + lineNumber + ": the file ends before the comma of a balance, so it may be cut "
                    + "short; if the amount is whole, end the line", lineNumber);
        }
        if (sawEndMark && !closed) {
            throw new BadFile("line " + lineNumber + ": the last message has no line `-` to end it, as others have, so "
                    + "the file may be cut short", lineNumber);
        }
    }

    private boolean nextLine() throws IOException {
        text.skipSeam();
        if (text.peek() == SwiftText.END) {
            return false;
        }
        lineNumber = text.line();
        line.setLength(0);
        text.takeLine(line);
        return true;
    }
}
