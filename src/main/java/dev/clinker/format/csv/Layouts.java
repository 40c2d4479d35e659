package dev.clinker.format.csv;

import dev.clinker.format.BadFile;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.csv.Preamble.Look;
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

/** Works out a file's {@link CsvLayout} from its first lines. */
final class Layouts {
    /** Keeps a stray quote in a title from drawing the whole file into memory. */
    private static final int LONGEST_HEADER = 1 << 20;

    private Layouts() {}

    /** The search for the header under one dialect, with the rows that it was offered, by line. */
    private record Search(Dialect dialect, HeaderSearch header, Map<Long, Parted> rows) {}

    private record Parted(Dialect dialect, int width, long nextLine) {}

    static CsvLayout fromHeader(Preamble top, SourceColumns columns) throws IOException {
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
            Binding binding = header.bind(text.resources().warnings());
            return new CsvLayout(row.dialect(), binding, row.width(), "the header", row.nextLine());
        }
        if (!header.cameNear()) {
            top.blameUnclosedQuote();
        }
        String bounds = "; a header may have " + CsvScanner.MOST_CELLS + " cells and " + longestHeader(top) + " bytes";
        throw header.notFound(text.exhausted(), top.sawOversized() ? bounds : "");
    }

    static CsvLayout fromFirstRow(Preamble top, Positions positions) throws IOException {
        TextInput text = top.text();
        long firstLine = text.line();
        while (!text.exhausted() && top.nextLineIsBlank()) {
            text.skipLines(1);
        }
        if (text.exhausted()) {
            return new CsvLayout(top.candidates().getFirst(), positions.bindNothing(), 0, "the first row", text.line());
        }
        Look first = firstRow(top, positions.width());
        int width = first.cells().width();
        if (width == 1 && text.line() > firstLine) {
            CsvReader.warnOfBlankRow(text.resources().warnings(), firstLine);
        }
        return new CsvLayout(first.dialect(), positions.bind(width, text.line()), width, "the first row", text.line());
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
                        new Parted(row.dialect(), row.cells().width(), line + row.cells().innerLines() + 1));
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

    /** Under the first candidate that gives exactly the cells needed, else the first that gives more. */
    private static Look firstRow(Preamble top, int needed) throws IOException {
        List<Look> looks = new ArrayList<>();
        for (Dialect dialect : top.candidates()) {
            Look row = top.look(dialect, top.text().resources().recordSize());
            if (row != null && row.cells().width() == needed) {
                return row;
            }
            if (row != null) {
                looks.add(row);
            }
        }
        return looks.stream()
                .filter(row -> row.cells().width() > needed)
                .findFirst()
                .orElseThrow(() -> tooNarrow(top, looks, needed));
    }

    private static BadFile tooNarrow(Preamble top, List<Look> looks, int needed) {
        top.blameUnclosedQuote();
        long line = top.text().line();
        String cells = looks.stream()
                .map(row -> row.cells().width())
                .max(Comparator.naturalOrder())
                .map(CsvRows::cells)
                .orElse("too many cells or bytes");
        return new BadFile("the first row, on line " + line + ", has " + cells + ", but the `schema` needs " + needed
                + "; set `delimiter`, or `skip_rows` if the records start later", line);
    }
}
