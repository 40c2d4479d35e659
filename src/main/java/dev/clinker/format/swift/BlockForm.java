package dev.clinker.format.swift;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.swift.SwiftMessages.Form;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Messages as the network carries them: <code>{1:…}{2:…}{3:…}{4:…-}{5:…}</code>. */
final class BlockForm implements Form {
    private static final int LAST_BLOCK = 5;
    private static final byte[] NEXT_TEXT_BLOCK = "}{4:".getBytes(US_ASCII);

    private final SwiftText text;
    private final ByteBuilder buffer = new ByteBuilder();

    BlockForm(SwiftText text) {
        this.text = text;
    }

    /** Whether the line ends as the headers of a message do. Among fields, it shows that block 4 was left open. */
    static boolean opensText(ByteBuilder line) {
        int start = line.length() - NEXT_TEXT_BLOCK.length;
        return start >= 0
                && Arrays.equals(line.array(), start, line.length(), NEXT_TEXT_BLOCK, 0, NEXT_TEXT_BLOCK.length);
    }

    @Override
    public @Nullable Wrapping readMessage(FieldQueue fields) throws IOException {
        while (nextNumber() > 0) {
            Wrapping wrapping = readBlocks(fields);
            if (fields.end()) {
                return wrapping;
            }
        }
        return null;
    }

    private Wrapping readBlocks(FieldQueue fields) throws IOException {
        List<Segment> blocks = new ArrayList<>();
        long firstLine = text.line();
        int previous = 0;
        for (int number = nextNumber(); number > previous; number = nextNumber()) {
            long line = text.line();
            stepIntoBlock();
            if (number != HeaderBlock.TEXT) {
                readNested("block " + number, line);
                blocks.add(text.segment(SegmentId.of(HeaderBlock.id(number)), buffer, line));
            } else if (text.peek() == '{') {
                readNested("block " + number, line);
            } else {
                readFields(fields, line);
            }
            previous = number;
        }
        return new Wrapping(blocks, firstLine);
    }

    /** Moves up to the next numbered block, and gives its number; 0 at the end of the file. */
    private int nextNumber() throws IOException {
        text.skipGap();
        while (text.blockAhead() == 'S') {
            stepIntoBlock();
            readNested("block S", text.line());
            text.skipGap();
        }
        int number = text.blockAhead() - '0';
        if (number >= 1 && number <= LAST_BLOCK) {
            return number;
        }
        if (text.peek() == SwiftText.END) {
            return 0;
        }
        long line = text.line();
        buffer.setLength(0);
        text.takeLine(buffer);
        throw fault(line, ValueText.quote(buffer.toString()) + " stands outside the blocks `{1:` to `{5:`");
    }

    private void stepIntoBlock() throws IOException {
        for (int i = 0; i < "{1:".length(); i++) {
            text.take();
        }
    }

    /** Leaves the block's text in the buffer. */
    private void readNested(String block, long line) throws IOException {
        buffer.setLength(0);
        int depth = 1;
        for (int next = text.take(); next != SwiftText.END; next = text.take()) {
            depth += HeaderBlock.nesting(next);
            if (depth == 0) {
                return;
            }
            text.checkSize(buffer.append(next), block, line);
        }
        throw fault(line, block + " is never closed by its `}`, so the file may be cut short");
    }

    private void readFields(FieldQueue fields, long firstLine) throws IOException {
        while (text.peek() != SwiftText.END) {
            long line = text.line();
            buffer.setLength(0);
            if (text.take('-')) {
                if (text.take('}')) {
                    return;
                }
                buffer.append('-');
            }
            text.takeLine(buffer);
            if (opensText(buffer)) {
                throw fault(firstLine, "block 4 is not closed by `-}` before the next message, on line " + line);
            }
            long tag = fields.tagOf(buffer);
            if (fields.hasBegun() || tag != 0) {
                fields.add(buffer, tag, line);
            } else if (!buffer.toString().isBlank()) {
                throw fault(line, "block 4 has " + ValueText.quote(buffer.toString()) + " before its first field");
            }
        }
        throw fault(firstLine, "block 4 is never closed by `-}` at the start of a line, so the file may be cut short");
    }

    private static BadFile fault(long line, String problem) {
        return new BadFile("line " + line + ": " + problem, line);
    }
}
