package dev.clinker.format.csv;

import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.TextChunk;

/** Walks the rows that are not blank in one chunk, parting each into cells. Belongs to one thread. */
final class CsvWalk {
    private final TextChunk chunk;
    private final CsvScanner cells;
    private final CsvBounds bounds;
    private final int validEnd;
    private int position;
    private long line;
    private long nextLine;

    /** Takes over {@code bounds}, which must skip the same rows as those that cut the chunk. */
    CsvWalk(TextChunk chunk, CsvBounds bounds) {
        this.chunk = chunk;
        this.cells = new CsvScanner(bounds.dialect(), chunk.bytes());
        this.bounds = bounds;
        this.validEnd = chunk.validEnd();
        this.position = chunk.start();
        this.nextLine = chunk.firstLine();
    }

    /** Moves to the next row, if there is one. */
    boolean advance() {
        while (position < chunk.end()) {
            int start = position;
            int end = cells.scan(start, chunk.end());
            if (end > validEnd) {
                throw chunk.undecodable();
            }
            position = ByteSearch.afterLineEnd(chunk.bytes(), end, chunk.end());
            line = nextLine;
            nextLine += cells.quotes().lines() + 1;
            if (!bounds.isBlank(chunk.bytes(), start, end)) {
                return true;
            }
        }
        return false;
    }

    /** The same instance for every row. */
    CsvScanner cells() {
        return cells;
    }

    /** Where the row starts. */
    long line() {
        return line;
    }

}
