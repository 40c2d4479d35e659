package dev.clinker.format.xlsx;

import dev.clinker.format.xlsx.SheetRows.SheetRow;
import dev.clinker.format.xlsx.Workbook.Sheet;
import java.io.IOException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives the value of cells that are merged downwards to each row that they cover. A sheet lists its merges after its
 * rows, so they take a pass of their own, which is put off until a row has an empty cell below a filled one.
 */
final class Merges {
    private static final int BYTES_PER_MERGE = 48;
    private static final Pattern RANGE = Pattern.compile("([A-Z]{1,3})(\\d{1,9}):[A-Z]{1,3}(\\d{1,9})");

    private final Archive archive;
    private final Sheet sheet;
    /** Those that no row has reached yet, the topmost first; null until they are read. */
    private @Nullable Queue<Merge> ahead;
    /** The latest merge that has started in each column. */
    private final Map<Integer, Merge> started = new HashMap<>();
    private @Nullable SheetRow above;

    /** Only its first column counts. */
    private record Merge(int column, int firstRow, int lastRow) {}

    Merges(Archive archive, Sheet sheet) {
        this.archive = archive;
        this.sheet = sheet;
    }

    /** Fills the empty cells of the next row of records that a merge covers, and gives their columns. */
    BitSet fill(SheetRow row) throws IOException {
        BitSet filled = new BitSet(0);
        SheetRow previous = above;
        above = row;
        for (int column = 0; previous != null && column < previous.cells().size(); column++) {
            if (row.isBlank(column) && !previous.isBlank(column) && joins(column, previous, row)) {
                while (row.cells().size() <= column) {
                    row.cells().add(Cell.EMPTY);
                }
                row.cells().set(column, previous.cell(column));
                filled.set(column);
            }
        }
        return filled;
    }

    private boolean joins(int column, SheetRow upper, SheetRow lower) throws IOException {
        if (ahead == null) {
            ahead = read();
        }
        while (!ahead.isEmpty() && ahead.element().firstRow <= upper.number()) {
            started.put(ahead.element().column, ahead.remove());
        }
        Merge merge = started.get(column);
        return merge != null && merge.lastRow >= lower.number();
    }

    private Queue<Merge> read() throws IOException {
        Queue<Merge> merges = new PriorityQueue<>(Comparator.comparingInt(Merge::firstRow));
        if (!archive.mentions(sheet.part(), "mergeCell")) {
            return merges;
        }
        try (Part part = archive.part(sheet.part())) {
            while (part.nextElement()) {
                Matcher range = part.is("mergeCell") ? RANGE.matcher(part.attribute("ref")) : null;
                if (range != null && range.matches() && !range.group(2).equals(range.group(3))) {
                    archive.memory().reserve(BYTES_PER_MERGE);
                    merges.add(new Merge(SheetRows.columnOf(range.group(1)), Integer.parseInt(range.group(2)),
                            Integer.parseInt(range.group(3))));
                }
            }
        }
        return merges;
    }
}
