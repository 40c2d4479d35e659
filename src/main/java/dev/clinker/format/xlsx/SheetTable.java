package dev.clinker.format.xlsx;

import dev.clinker.format.FileMemory;
import dev.clinker.format.ReadContext;
import dev.clinker.format.table.Binding;
import dev.clinker.format.table.HeaderSearch;
import dev.clinker.format.table.LooseNames;
import dev.clinker.format.table.Positions;
import dev.clinker.format.table.TableRows;
import dev.clinker.format.text.Spaces;
import dev.clinker.format.xlsx.SheetRows.SheetRow;
import dev.clinker.format.xlsx.Workbook.Sheet;
import dev.clinker.record.Document;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The records of one worksheet. Its rows stand for lines. */
final class SheetTable implements Closeable {
    private final XlsxReadPlan plan;
    private final TableRows options;
    private final Workbook workbook;
    private final Sheet sheet;
    private final ReadContext context;
    private final Document document;
    private final Merges merges;
    /** Trimmed; empty if the sheet has none. */
    private final List<String> header;
    private final Binding binding;
    private final Body body;
    private final boolean hasOneColumn;
    /** The last row that was read or skipped. */
    private long line;

    /** Reads up to the first row that may be a record. */
    SheetTable(XlsxReadPlan plan, Workbook workbook, Sheet sheet, ReadContext context) throws IOException {
        this.plan = plan;
        this.options = plan.options().rows();
        this.workbook = workbook;
        this.sheet = sheet;
        this.context = context;
        this.document = Document.ofSheet(sheet.name());
        this.merges = new Merges(workbook.archive(), sheet);
        Positions positions = plan.positions();
        if (positions == null) {
            HeaderSearch search = findHeader();
            header = search.cells().stream().map(Spaces::trim).toList();
            line = search.line() + options.skipAfterHeader();
            BitSet used = header.contains("") ? usedColumns() : new BitSet();
            binding = search.bind(context.resources().warnings(),
                    cell -> header.get(cell).isEmpty() && !used.get(cell));
            hasOneColumn = header.stream().filter(name -> !name.isEmpty()).count() == 1
                    && header.size() >= used.length();
        } else {
            header = List.of();
            line = options.skipRows();
            int width = Math.max(positions.width(), usedColumns().length());
            binding = positions.bind(width, 0);
            hasOneColumn = width == 1;
        }
        this.body = new Body();
    }

    List<String> carriedFields() {
        return binding.carriedNames();
    }

    /**
     * Null after the last.
     *
     * @param number of the record in its file
     */
    @Nullable
    Row next(long number) throws IOException {
        SheetRow row = body.next();
        while (row != null && repeatsHeader(row)) {
            row = body.next();
        }
        if (row == null) {
            return null;
        }
        long expected = line + 1;
        line = row.number();
        if (hasOneColumn && line > expected) {
            context.resources().warnings().once("blank row", () -> "row " + expected + " is blank and was skipped, "
                    + "but in a sheet of one column it may be an empty value");
        }
        BitSet merged = merges.fill(row);
        return binding.row(new SheetCells(row, merged, workbook.dates(), plan.options().spellings().nullValues()),
                new Origin(context.file(), number, line, document));
    }

    /**
     * Whether the top of the other sheet has this one's header, in any order or case, with a row below it. A header
     * of several names also counts if it has gained a column.
     */
    boolean continuesOn(Sheet other) throws IOException {
        Set<String> names = folded(header);
        try (SheetRows rows = workbook.topRows(other, 0)) {
            long last = (long) options.skipRows() + HeaderSearch.LINES;
            for (SheetRow row = rows.next(); row != null && row.number() <= last; row = rows.next()) {
                Set<String> found = folded(textsOf(row));
                if (names.size() > 1 ? found.containsAll(names) : found.equals(names)) {
                    return rows.next() != null;
                }
            }
        }
        return false;
    }

    @Override
    public void close() throws IOException {
        body.close();
    }

    /** The search may read past the header, so it has a pass of its own. */
    private HeaderSearch findHeader() throws IOException {
        HeaderSearch search = new HeaderSearch(plan.columns());
        try (SheetRows rows = workbook.rows(sheet, options.skipRows())) {
            SheetRow row = rows.next();
            while (row != null && row.number() - options.skipRows() <= HeaderSearch.LINES) {
                search.offer(textsOf(row), row.number());
                row = search.isOver() ? null : rows.next();
            }
            if (!search.found()) {
                throw search.notFound(row == null, workbook.adviceOnSheets());
            }
        }
        return search;
    }

    /** Those in which any record has a cell. Where no header names a column, only a pass over the sheet tells. */
    private BitSet usedColumns() throws IOException {
        BitSet used = new BitSet();
        try (Body rows = new Body()) {
            for (SheetRow row = rows.next(); row != null; row = rows.next()) {
                for (int column = 0; column < row.cells().size(); column++) {
                    used.set(column, used.get(column) || !row.isBlank(column));
                }
            }
        }
        return used;
    }

    /** As where two exports were pasted together. A single cell may just as well be a value. */
    private boolean repeatsHeader(SheetRow row) {
        if (hasOneColumn || header.isEmpty() || row.cells().size() != header.size()) {
            return false;
        }
        // One cell settles it for nearly every row.
        Value last = new SheetCells(row, workbook.dates()).asRead(header.size() - 1);
        return Spaces.trim(ValueText.of(last)).equals(header.getLast())
                && textsOf(row).stream().map(Spaces::trim).toList().equals(header);
    }

    private List<String> textsOf(SheetRow row) {
        return new SheetCells(row, workbook.dates()).texts();
    }

    private static Set<String> folded(List<String> names) {
        return names.stream().map(LooseNames::fold).filter(name -> !name.isEmpty()).collect(Collectors.toSet());
    }

    /** The rows below the current line, but for the footer. */
    private final class Body implements Closeable {
        private final SheetRows rows;
        private final Queue<SheetRow> heldBack = new ArrayDeque<>();
        private final FileMemory memory = new FileMemory(context.resources(), "the rows that `skip_footer` holds back");

        Body() throws IOException {
            rows = workbook.rows(sheet, line);
        }

        @Nullable
        SheetRow next() throws IOException {
            if (options.skipFooter() == 0) {
                return rows.next();
            }
            for (SheetRow row = rows.next(); row != null; row = rows.next()) {
                memory.reserve(row.bytes());
                heldBack.add(row);
                if (heldBack.size() > options.skipFooter()) {
                    memory.release(heldBack.element().bytes());
                    return heldBack.remove();
                }
            }
            return null;
        }

        @Override
        public void close() throws IOException {
            memory.close();
            rows.close();
        }
    }

    /**
     * Gives the value of cells that are merged downwards to each row that they cover. A sheet lists its merges after
     * its rows, so they take a pass of their own, which is put off until a row has an empty cell below a filled one.
     */
    static final class Merges {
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
            try (PartReader part = archive.part(sheet.part())) {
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
}
