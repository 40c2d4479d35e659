package dev.clinker.draft;

import dev.clinker.format.BadFile;
import dev.clinker.format.table.HeaderSearch;
import dev.clinker.format.table.LooseNames;
import dev.clinker.format.text.Spaces;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where the table starts among a file's first rows, and whether with a header.
 *
 * @param line from 1
 * @param cells of the row on that line
 * @param unitLines how many lines below the header end with a row of units
 */
record TableTop(long line, List<String> cells, boolean isHeader, long unitLines) {
    static final int ROWS = 100;

    private static final int MOST_COLUMNS_JUDGED = 50;
    /** More rows than this, if nothing marks them as titles, are a table of their own. */
    private static final int MOST_PLAIN_TITLES = 6;
    private static final Pattern UNIT = Pattern.compile("[(\\[].{1,20}[)\\]]|(?:in )?(?:[%‰°\\p{Sc}]|°[CF]|[kmµ]?g|"
            + "[kcm]?m[²³23]?|m?l|m?s|min|h|k?Wh?|k?Pa|Hz|EUR|USD|GBP|CHF|JPY|(?i:pcs|pieces|units?|stk|stück|kilos?|"
            + "grams?|tonnes?|lbs?|days|hours|years|percent|no\\.))\\.?(?:/\\p{L}{1,4})?");
    private static final Pattern NO_VALUE = Pattern.compile("(?i)n/?a|n\\.a\\.|nan|null|none|nil|[-–?]+|#.*|\\\\N");
    /** Such as {@code March 2031}. */
    private static final Pattern PERIOD = Pattern.compile("\\p{L}+\\.? (?:19|20)\\d\\d");

    /**
     * @param rows by their lines, without the blank ones
     * @param width how many cells the table's rows have
     */
    static TableTop of(SequencedMap<Long, List<String>> rows, int width) {
        if (rows.isEmpty()) {
            throw new BadFile("the file is empty: it has only blank rows");
        }
        List<Long> lines = List.copyOf(rows.keySet());
        List<List<String>> cells = List.copyOf(rows.values());
        for (int row = 0; row < Math.min(cells.size(), HeaderSearch.LINES); row++) {
            int named = namedDataColumns(cells.subList(row, cells.size()), width);
            if (named > 0 && (areTitles(cells, lines, row, width) || (named > 1 && row < MOST_PLAIN_TITLES))) {
                boolean hasUnits = isUnits(cells.subList(row + 1, cells.size()));
                return new TableTop(lines.get(row), cells.get(row), true,
                        hasUnits ? lines.get(row + 1) - lines.get(row) : 0);
            }
        }
        int start = 0;
        while (start + 1 < Math.min(cells.size(), HeaderSearch.LINES) && mayBeTitle(cells, lines, start, width)) {
            start++;
        }
        // Without a header to vouch for it, a sparse row may as well be a record, so only a lone cell is passed over.
        if (!isPlainHeader(cells.get(start), width)) {
            start = (int) cells.stream().limit(start).takeWhile(row -> row.size() == 1).count();
        }
        return new TableTop(lines.get(start), cells.get(start), isHeader(cells.subList(start, cells.size())), 0);
    }

    static boolean isBlank(List<String> row) {
        return filled(row) == 0;
    }

    /**
     * Sets the options that find the table, and declares each of its columns as text, under the name that the reader
     * gives it.
     *
     * @param linesDropped how many first lines the reader drops by itself
     */
    void declare(FileSample sample, Proposal proposal, int linesDropped) throws IOException {
        if (line - 1 > linesDropped) {
            proposal.option("skip_rows", line - 1, "CHECK: taken for titles, and not read");
        }
        if (unitLines > 0) {
            proposal.option("skip_after_header", unitLines, "CHECK: taken for a row of units, and not read");
        }
        if (isHeader) {
            declareByName(sample, proposal);
        } else {
            proposal.option("has_header", false, "CHECK: the first row looks like a record");
            proposal.output.put("include_header", false);
            proposal.declare(positionalNames(sample, proposal).stream().map(ProposedColumn::text).toList());
        }
    }

    /** Reads the cells by their places instead, since some to the right of the header hold values. */
    void declareByPlace(FileSample sample, Proposal proposal) throws IOException {
        proposal.removeOption("skip_rows");
        proposal.removeOption("skip_after_header");
        proposal.option("has_header", false, "CHECK: some cells are under no header, so all are read by their places");
        proposal.option("skip_rows", line + unitLines, "down to the header");
        List<String> fields = positionalNames(sample, proposal);
        Set<String> taken = new HashSet<>(fields);
        List<ProposedColumn> columns = new ArrayList<>();
        for (int cell = 0; cell < fields.size(); cell++) {
            String name = cell(cells, cell);
            columns.add(ProposedColumn.text(!name.isEmpty() && taken.add(name) ? name : fields.get(cell))
                    .reading(fields.get(cell)));
        }
        proposal.declare(columns);
    }

    private static List<String> positionalNames(FileSample sample, Proposal proposal) throws IOException {
        proposal.declare(List.of(ProposedColumn.text("col_0")));
        return Stream.concat(Stream.of("col_0"), sample.undeclaredFields(proposal).stream()).toList();
    }

    /** The reader is given one name to find the header by, with its repeats, and tells what it calls the others. */
    private void declareByName(FileSample sample, Proposal proposal) throws IOException {
        int first = (int) cells.stream().takeWhile(cell -> Spaces.trim(cell).isEmpty()).count();
        String known = cell(cells, first);
        SortedMap<Integer, String> probes = new TreeMap<>();
        int repeats = 0;
        for (int cell = first; cell < cells.size(); cell++) {
            String name = cell(cells, cell);
            if (name.equals(known)) {
                probes.put(cell, ++repeats == 1 ? name : name + "_" + repeats);
            } else if (LooseNames.fold(name).equals(LooseNames.fold(known)) && !probes.containsValue(name)) {
                probes.put(cell, name);
            }
        }
        proposal.declare(probes.values().stream().map(ProposedColumn::text).toList());
        List<String> names = new ArrayList<>(sample.undeclaredFields(proposal));
        probes.forEach((cell, name) -> {
            long vacant = IntStream.range(0, cell)
                    .filter(before -> cell(cells, before).isEmpty() && !names.contains("col_" + before))
                    .count();
            names.add((int) Math.min(cell - vacant, names.size()), name);
        });
        proposal.declare(names.stream().map(ProposedColumn::text).toList());
    }

    /**
     * How many columns of numbers or dates the first row gives a name to. None unless it can be their header: it has
     * only words, and the records start right below it or below a row of units.
     */
    private static int namedDataColumns(List<List<String>> rows, int width) {
        List<String> top = rows.getFirst();
        if (rows.size() < 2 || filled(top) <= width / 2 || top.stream().anyMatch(TableTop::isData)) {
            return 0;
        }
        List<List<String>> records = rows.subList(isUnits(rows.subList(1, rows.size())) ? 2 : 1, rows.size());
        List<Integer> columns = dataColumns(records);
        boolean recordFollows = columns.stream().anyMatch(column -> isData(cell(records.getFirst(), column)))
                && columns.stream().noneMatch(column -> isWord(cell(records.getFirst(), column)));
        boolean fitsRecords = top.size() >= filledWidth(records.getFirst()) || filled(top) > 2;
        return recordFollows && fitsRecords
                ? (int) columns.stream().filter(column -> isWord(cell(top, column))).count()
                : 0;
    }

    /** Whether the first row says what the numbers below it are measured in. */
    private static boolean isUnits(List<List<String>> rows) {
        List<String> top = rows.getFirst();
        return rows.size() > 1 && top.stream().noneMatch(TableTop::isData)
                && dataColumns(rows.subList(1, rows.size())).stream()
                        .anyMatch(column -> UNIT.matcher(cell(top, column)).matches());
    }

    /** Those in which most values are numbers or dates. */
    private static List<Integer> dataColumns(List<List<String>> rows) {
        List<List<String>> first = rows.subList(0, Math.min(rows.size(), HeaderSearch.LINES));
        int width = Math.min(rows.getFirst().size(), MOST_COLUMNS_JUDGED);
        return IntStream.range(0, width).filter(column -> {
            List<String> values = first.stream().map(row -> cell(row, column)).filter(text -> !text.isEmpty()).toList();
            return 2 * values.stream().filter(TableTop::isData).count() > values.size();
        }).boxed().toList();
    }

    private static boolean areTitles(List<List<String>> rows, List<Long> lines, int count, int width) {
        return IntStream.range(0, count).allMatch(row -> mayBeTitle(rows, lines, row, width)
                || filled(rows.get(row)) < width || lines.get(row + 1) > lines.get(row) + 1
                || (count < MOST_PLAIN_TITLES && rows.get(row).stream().anyMatch(TableTop::isData)));
    }

    /** A row of words is one; so is a row with a number, such as a year, if it has a word above a column of data. */
    private static boolean isHeader(List<List<String>> rows) {
        return rows.getFirst().stream().noneMatch(TableTop::isData) || hasNameAboveData(rows);
    }

    static boolean hasNameAboveData(List<List<String>> rows) {
        List<String> top = rows.getFirst();
        return IntStream.range(0, Math.min(top.size(), FileSample.MOST_COLUMNS))
                .anyMatch(cell -> !top.get(cell).isBlank() && !isData(top.get(cell)) && hasDataBelow(rows, cell));
    }

    private static boolean hasDataBelow(List<List<String>> rows, int cell) {
        List<String> below = rows.stream().skip(1)
                .filter(row -> cell < row.size() && !row.get(cell).isBlank())
                .map(row -> row.get(cell))
                .toList();
        return !below.isEmpty() && below.stream().allMatch(TableTop::isData);
    }

    private static boolean isPlainHeader(List<String> row, int width) {
        return row.size() >= width && row.stream().noneMatch(TableTop::isData);
    }

    private static boolean mayBeTitle(List<List<String>> rows, List<Long> lines, int index, int width) {
        List<String> row = rows.get(index);
        boolean aboveBlankLine = lines.get(index + 1) > lines.get(index) + 1;
        boolean startsAtMargin = !row.getFirst().isBlank();
        boolean sparse = filled(row) <= width / 2 && (startsAtMargin || width > 2);
        boolean hasLabel = cell(row, 0).endsWith(":") && !cell(row, 1).endsWith(":");
        boolean labelAndValue = filled(row) == 2 && (hasLabel || PERIOD.matcher(cell(row, 1)).matches());
        return sparse || labelAndValue || (aboveBlankLine && filled(row) < width);
    }

    /** Text that could name a column. */
    private static boolean isWord(String cell) {
        return !cell.isEmpty() && !isData(cell) && !NO_VALUE.matcher(cell).matches();
    }

    /** Trimmed, and empty past the row's end. */
    private static String cell(List<String> row, int column) {
        return column < row.size() ? Spaces.trim(row.get(column)) : "";
    }

    /** How many cells the row has, up to the last that is not blank. */
    static int filledWidth(List<String> row) {
        int width = row.size();
        while (width > 0 && cell(row, width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    private static boolean isData(String cell) {
        return TextTypes.isData(cell.strip());
    }

    private static long filled(List<String> row) {
        return row.stream().filter(cell -> !Spaces.trim(cell).isEmpty()).count();
    }
}
