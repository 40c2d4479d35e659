package dev.clinker.format.csv;

import dev.clinker.format.BadFile;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.Survey;
import dev.clinker.format.csv.CsvFile.Preamble;
import dev.clinker.format.csv.CsvFile.Preamble.Look;
import dev.clinker.format.table.Binding;
import dev.clinker.format.table.HeaderSearch;
import dev.clinker.format.table.Positions;
import dev.clinker.format.text.TextInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the top of one file says about its rows. Immutable.
 *
 * @param header up to its last name; empty if the file has none
 * @param width how many cells each row must have
 * @param widthSetBy which rows have that many, for messages, as in "the header has"
 * @param firstLine the first that may be a record
 */
record CsvLayout(Dialect dialect, Binding binding, List<String> header, int width, String widthSetBy,
        CsvInput.ShortRows shortRows, long firstLine) {
    /** Keeps a stray quote in a title from drawing the whole file into memory. */
    private static final int LONGEST_HEADER = 1 << 20;
    private static final int ROWS_THAT_SET_THE_WIDTH = 20;

    /**
     * Works it out from the file's first lines.
     *
     * @param positions null if the file has a header
     */
    static CsvLayout of(CsvFile file, SourceColumns columns, @Nullable Positions positions) throws IOException {
        try (TextInput text = file.openTop()) {
            Preamble top = new Preamble(text, file.options());
            return positions == null ? fromHeader(file, top, columns) : fromFirstRows(file, top, positions);
        }
    }

    /** New ones, for one thread. */
    CsvBounds bounds() {
        return new CsvBounds(dialect, header, width);
    }

    private static CsvLayout fromHeader(CsvFile file, Preamble top, SourceColumns columns) throws IOException {
        TextInput text = top.text();
        List<Search> searches = top.candidates().stream()
                .map(dialect -> new Search(dialect, new HeaderSearch(columns), new HashMap<>()))
                .toList();
        boolean over = false;
        for (int tried = 0; tried < HeaderSearch.LINES && !over && !text.exhausted(); tried++) {
            if (!top.nextLineIsBlank()) {
                over = offerLine(top, searches);
            }
            text.skipLines(1);
        }
        Search best = Collections.min(searches, Comparator.comparing(Search::header, HeaderSearch.BEST_FIRST));
        HeaderSearch header = best.header();
        if (header.found()) {
            Parted row = Objects.requireNonNull(best.rows().get(header.line()));
            CsvLayout layout = new CsvLayout(row.dialect(), header.bind(text.resources().warnings()), header.cells(),
                    row.width(), "the header has", file.options().shortRows(),
                    row.nextLine() + file.options().rows().skipAfterHeader());
            return withWidthOfRows(file, layout);
        }
        if (!header.cameNear()) {
            top.blameUnclosedQuote();
        }
        String bounds = "; a header may have " + CsvScanner.MOST_CELLS + " cells and " + longestHeader(top) + " bytes";
        throw header.notFound(text.exhausted(), top.sawOversized() ? bounds : "");
    }

    private static CsvLayout fromFirstRows(CsvFile file, Preamble top, Positions positions) throws IOException {
        TextInput text = top.text();
        long firstLine = text.line();
        while (!text.exhausted() && top.nextLineIsBlank()) {
            text.skipLines(1);
        }
        Width width = text.exhausted() ? null : widthOfRows(file, top, positions.width());
        if (width == null) {
            return new CsvLayout(top.candidates().getFirst(), positions.bindNothing(), List.of(), positions.width(),
                    "the `schema` needs", file.options().shortRows(), text.line());
        }
        if (width.cells() == 1 && text.line() > firstLine) {
            CsvReader.warnOfBlankRow(text.resources().warnings(), firstLine);
        }
        return new CsvLayout(width.dialect(), positions.bind(width.cells(), text.line()), List.of(), width.cells(),
                "most of the first rows have", file.options().shortRows(), text.line());
    }

    /**
     * Where only the rows or only the header end in a delimiter, the rows' own width holds. That is so only if none of
     * the first rows has the header's width: among such rows, one with an empty cell more may have shifted.
     */
    private static CsvLayout withWidthOfRows(CsvFile file, CsvLayout layout) throws IOException {
        int named = layout.header().size();
        List<Integer> widths = new ArrayList<>();
        file.look(layout.firstLine(), layout::bounds, Survey.RECORDS, row -> {
            boolean fitsNames = row.width() >= named && row.filledWidth() <= named;
            widths.add(row.width() == layout.width() || fitsNames ? row.width() : 0);
            return row.width() != layout.width();
        });
        Width width = Width.commonest(layout.dialect(), widths).orElse(null);
        if (width == null || width.cells() == 0 || widths.contains(layout.width())) {
            return layout;
        }
        boolean pads = layout.shortRows() == CsvInput.ShortRows.PAD;
        return new CsvLayout(layout.dialect(), layout.binding(), layout.header(),
                pads ? Math.max(width.cells(), layout.width()) : width.cells(), "the first rows have",
                layout.shortRows(), layout.firstLine());
    }

    /** Offers the next line to each search, and says whether one of them is then over. */
    private static boolean offerLine(Preamble top, List<Search> searches) throws IOException {
        int longest = longestHeader(top);
        long line = top.text().line();
        for (Search search : searches) {
            Look spaced = top.look(search.dialect().skippingSpaces(), longest);
            Look row = spaced != null && spaced.cells().isSpacedThroughout()
                    ? spaced
                    : top.look(search.dialect(), longest);
            search.header().offer(row == null ? List.of() : row.cells().texts(), line);
            if (row != null) {
                search.rows().put(line,
                        new Parted(row.dialect(), row.cells().width(), line + row.cells().quotes().lines() + 1));
            }
            if (search.header().isOver()) {
                return true;
            }
        }
        return false;
    }

    private static int longestHeader(Preamble top) {
        return Math.min(LONGEST_HEADER, top.text().resources().recordSize());
    }

    /**
     * Under the dialect on which most of the first rows agree, among those that give them the cells needed; and of
     * several, the first that gives exactly those. Null if the file has only a footer.
     */
    private static @Nullable Width widthOfRows(CsvFile file, Preamble top, int needed) throws IOException {
        List<Width> enough = new ArrayList<>();
        List<Width> tooFew = new ArrayList<>();
        for (Dialect dialect : top.candidates()) {
            List<Integer> widths = new ArrayList<>();
            file.look(top.text().line(), () -> new CsvBounds(dialect), ROWS_THAT_SET_THE_WIDTH,
                    row -> widths.add(row.width()));
            widths.removeIf(width -> width > CsvScanner.MOST_CELLS);
            Width.commonest(dialect, widths.stream().filter(width -> width >= needed).toList()).ifPresent(enough::add);
            widths.stream().max(Comparator.naturalOrder()).ifPresent(most -> tooFew.add(new Width(dialect, most, 1)));
        }
        if (!enough.isEmpty()) {
            return Collections.min(enough, Comparator.comparingInt((Width width) -> -width.rows())
                    .thenComparing(width -> width.cells() != needed));
        }
        Width widest = tooFew.stream().min(Comparator.comparingInt(width -> -width.cells())).orElse(null);
        if (widest != null && file.options().shortRows() == CsvInput.ShortRows.PAD) {
            return new Width(widest.dialect(), needed, 1);
        }
        if (widest == null && file.options().rows().skipFooter() > 0) {
            return null;
        }
        throw tooNarrow(top, widest, needed);
    }

    private static BadFile tooNarrow(Preamble top, @Nullable Width widest, int needed) throws IOException {
        for (Dialect dialect : top.candidates()) {
            top.look(dialect, top.text().resources().recordSize());
        }
        top.blameUnclosedQuote();
        long line = top.text().line();
        String cells = widest == null ? "too many cells or bytes" : "at most " + CsvReader.cells(widest.cells());
        return new BadFile("the first rows, from line " + line + ", have " + cells + ", but the `schema` needs "
                + needed + "; set `delimiter`, or `skip_rows` if the records start later", line);
    }

    /** The search for the header under one dialect, with the rows that it was offered, by line. */
    private record Search(Dialect dialect, HeaderSearch header, Map<Long, Parted> rows) {}

    private record Parted(Dialect dialect, int width, long nextLine) {}

    /** The commonest width among some rows, and how many have it. */
    private record Width(Dialect dialect, int cells, int rows) {
        /** Of two as common, the earlier. */
        static Optional<Width> commonest(Dialect dialect, List<Integer> widths) {
            return widths.stream()
                    .distinct()
                    .map(width -> new Width(dialect, width, Collections.frequency(widths, width)))
                    .min(Comparator.comparingInt(width -> -width.rows));
        }
    }
}
