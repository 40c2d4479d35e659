package dev.clinker.format.text;

import dev.clinker.format.BadFile;
import dev.clinker.record.Origin;
import dev.clinker.record.SourceFile;
import java.util.Arrays;

/** Walks the lines that are not blank in a chunk cut by {@link RecordBounds#LINES}. Belongs to one thread. */
public final class Lines {
    private final TextChunk chunk;
    private final Index index;
    private int passed;
    private int start;
    private int end;
    private int next;
    /** The line's number among those of the file that are not blank. */
    private long row;
    private long line;

    /** Where the lines of some text end and how far it decodes, from one pass over its bytes. */
    public static final class Index {
        private int[] ends = new int[64];
        private int lines;
        private int records;
        private int validEnd;

        public Index(byte[] bytes, int start, int end) {
            validEnd = end;
            int lineStart = start;
            int at = ByteSearch.nonAsciiOrControl(bytes, start, end);
            while (at < end) {
                if (ByteSearch.isLineEnd(bytes[at])) {
                    add(bytes, lineStart, at);
                    lineStart = ByteSearch.afterLineEnd(bytes, at, end);
                    at = lineStart;
                } else {
                    int length = bytes[at] < 0 ? Utf8.sequenceLength(bytes, at, end) : 1;
                    validEnd = length == 0 ? Math.min(validEnd, at) : validEnd;
                    at += Math.max(length, 1);
                }
                at = ByteSearch.nonAsciiOrControl(bytes, at, end);
            }
            if (lineStart < end) {
                add(bytes, lineStart, end);
            }
        }

        private void add(byte[] bytes, int start, int end) {
            if (lines == ends.length) {
                ends = Arrays.copyOf(ends, 2 * lines);
            }
            ends[lines++] = end;
            records += RecordBounds.LINES.isBlank(bytes, start, end) ? 0 : 1;
        }

        public int lines() {
            return lines;
        }

        /** How many of the lines are not blank. */
        public int records() {
            return records;
        }
    }

    public Lines(TextChunk chunk) {
        this(chunk, new Index(chunk.bytes(), chunk.start(), chunk.end()));
    }

    public Lines(TextChunk chunk, Index index) {
        this.chunk = chunk;
        this.index = index;
        this.next = chunk.start();
        this.row = chunk.firstRow() - 1;
        this.line = chunk.firstLine() - 1;
    }

    /**
     * Moves to the next line, if there is one.
     *
     * @throws BadFile if it does not decode
     */
    public boolean advance() {
        byte[] bytes = chunk.bytes();
        while (passed < index.lines) {
            start = next;
            end = index.ends[passed++];
            if (end > index.validEnd) {
                throw chunk.undecodable();
            }
            next = ByteSearch.afterLineEnd(bytes, end, chunk.end());
            line++;
            if (!RecordBounds.LINES.isBlank(bytes, start, end)) {
                row++;
                return true;
            }
        }
        return false;
    }

    public byte[] bytes() {
        return chunk.bytes();
    }

    public int start() {
        return start;
    }

    /** Where the line ends, without its line end. */
    public int end() {
        return end;
    }

    public long line() {
        return line;
    }

    public Origin origin(SourceFile file) {
        return new Origin(file, row, line);
    }
}
