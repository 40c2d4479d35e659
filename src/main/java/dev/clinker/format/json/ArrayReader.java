package dev.clinker.format.json;

import dev.clinker.batch.BatchCursor;
import dev.clinker.batch.Vector;
import dev.clinker.format.nested.RecordMeter;
import dev.clinker.format.nested.TreeFile;
import dev.clinker.format.nested.TreeSource;
import dev.clinker.format.nested.TreeSource.Tree;
import dev.clinker.format.records.RecordBatches;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.ChunkedTextReader;
import dev.clinker.format.text.RecordBounds;
import dev.clinker.format.text.TextChunk;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Carried;
import dev.clinker.record.JsonText;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import java.io.IOException;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file that is one array, in which each item gives one row, so that it can be cut into chunks. It only notices
 * that a file is bad: to say where and why, it has the file parsed again as a whole.
 */
final class ArrayReader extends ChunkedTextReader {
    private final ItemBounds cutting;
    private final TreeFile file;
    private final IOSupplier<TreeSource> whole;
    private final int recordSize;

    /** @param whole opens the same file anew, on any thread */
    ArrayReader(TextInput text, TreeFile file, IOSupplier<TreeSource> whole) {
        this(text, new ItemBounds(text.resources().recordSize()), file, whole);
    }

    private ArrayReader(TextInput text, ItemBounds cutting, TreeFile file, IOSupplier<TreeSource> whole) {
        super(text, cutting);
        this.cutting = cutting;
        this.file = file;
        this.whole = whole;
        this.recordSize = text.resources().recordSize();
    }

    @Override
    protected BatchCursor batches(TextChunk chunk) {
        return new Items(chunk);
    }

    @Override
    public void finish() throws IOException {
        if (!cutting.isClosed()) {
            throw fault(cutter().line());
        }
        file.checkAbsentColumns();
    }

    /** Throws the file's first fault. If it has none, only the space around an item can have made that too long. */
    private LimitExceeded fault(long line) throws IOException {
        try (TreeSource records = whole.get()) {
            Tree record;
            do {
                record = records.next();
            } while (record != null);
        }
        return new LimitExceeded("the record on line " + line + " is longer than " + recordSize + " bytes",
                "record-size");
    }

    private final class Items extends RecordBatches {
        private final ItemBounds bounds = new ItemBounds(recordSize);
        private final FlatObjects shortcut = new FlatObjects(file);
        private final byte[] bytes;
        private final int limit;
        private final int validEnd;
        private boolean isFirst;
        private int next;
        private long nextLine;
        /** Of the item at hand, which ends at {@link #next}. */
        private int start;
        private long line;

        Items(TextChunk chunk) {
            super(chunk, file.plan().converters(), file.context(), file.document());
            this.bytes = chunk.bytes();
            this.limit = chunk.end();
            this.validEnd = chunk.validEnd();
            this.isFirst = chunk.firstRow() == 1;
            this.next = chunk.start();
            this.nextLine = chunk.firstLine();
        }

        @Override
        protected boolean advance() throws IOException {
            while (next < limit) {
                start = next;
                line = nextLine;
                next = bounds.findEnd(bytes, start, limit);
                nextLine += bounds.linesPassed();
                if (!bounds.isBlank(bytes, start, next)) {
                    passMark();
                    return true;
                }
            }
            return false;
        }

        private void passMark() throws IOException {
            int mark = FlatScanner.afterSpace(bytes, start, next);
            if (next > validEnd || mark == next || bytes[mark] != (isFirst ? '[' : ',')) {
                throw fault(line);
            }
            int item = FlatScanner.afterSpace(bytes, mark + 1, next);
            line += ByteSearch.countLineEnds(bytes, start, item);
            start = item;
            isFirst = false;
        }

        @Override
        protected long line() {
            return line;
        }

        @Override
        protected int length() {
            return next - start;
        }

        @Override
        protected @Nullable Carried fill(Vector[] columns, int row) {
            return shortcut.fill(bytes, start, next, line, columns, row);
        }

        @Override
        protected Row row(Origin origin) throws IOException {
            Tree tree = JsonTrees.readItem(StringValue.slice(bytes, start, next), new RecordMeter(recordSize), line);
            if (tree == null) {
                throw fault(line);
            }
            return file.row(tree, origin);
        }
    }

    /**
     * Finds the items of a file that is one array, following only strings and brackets. A row is an item with the mark
     * before it, {@code [} or a comma; the last row is {@code ]} and all that follows. Whoever parses a row checks its
     * grammar, so in a malformed file a row may end anywhere after the fault. Belongs to one thread.
     */
    private static final class ItemBounds implements RecordBounds {
        private final int longest;
        private int lines;
        private boolean opened;
        private boolean atClose;

        /**
         * @param longest where a row is cut short, so that a bracket left open reaches the parser as a malformed row
         */
        ItemBounds(int longest) {
            this.longest = longest;
        }

        /** Whether an array was opened, and the row that was last looked at closes it. */
        boolean isClosed() {
            return opened && atClose;
        }

        @Override
        public int findEnd(byte[] bytes, int start, int limit) {
            int furthest = start + Math.min(longest, limit - start);
            int mark = FlatScanner.afterSpace(bytes, start, furthest);
            opened |= mark < furthest && bytes[mark] == '[';
            atClose = mark < furthest && bytes[mark] == ']';
            int end = atClose ? furthest : itemEnd(bytes, mark + 1, furthest);
            lines = ByteSearch.countLineEnds(bytes, start, end);
            return end;
        }

        @Override
        public int startAfter(byte[] bytes, int end, int limit) {
            return end;
        }

        @Override
        public int linesPassed() {
            return lines;
        }

        /** The end of the array gives no record, and neither does the start of an empty one. */
        @Override
        public boolean isBlank(byte[] bytes, int start, int end) {
            int mark = FlatScanner.afterSpace(bytes, start, end);
            if (mark == end || end - start == longest || FlatScanner.afterSpace(bytes, mark + 1, end) < end) {
                return false;
            }
            return bytes[mark] == ']' || (bytes[mark] == '[' && end < bytes.length && bytes[end] == ']');
        }

        private static int itemEnd(byte[] bytes, int start, int limit) {
            int depth = 0;
            int at = start;
            while (at < limit) {
                byte next = bytes[at];
                if (next == '"') {
                    at = stringEnd(bytes, at + 1, limit);
                } else if (depth <= 0 && (next == ',' || next == ']')) {
                    return at;
                } else if (next == '{' || next == '[') {
                    depth++;
                } else if (next == '}' || next == ']') {
                    depth--;
                }
                at++;
            }
            return limit;
        }

        private static int stringEnd(byte[] bytes, int start, int limit) {
            int at = JsonText.plainEnd(bytes, start, limit);
            while (at + 1 < limit && bytes[at] == '\\') {
                at = JsonText.plainEnd(bytes, at + 2, limit);
            }
            return at;
        }
    }
}
