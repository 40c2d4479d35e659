package dev.clinker.format.table;

import dev.clinker.format.BadFile;
import dev.clinker.format.Warnings;
import dev.clinker.format.convert.NameList;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.text.Spaces;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the header among the first {@link #LINES} lines of one table: the line that names most columns, and of
 * two that name as many, the earlier. The reader offers each line that is not blank until the search {@link #isOver},
 * and then goes back to the header's {@link #line}.
 */
public final class HeaderSearch {
    public static final int LINES = 20;

    /** Orders the searches of one file, which part its lines in different ways, from the likeliest. */
    public static final Comparator<HeaderSearch> BEST_FIRST = Comparator
            .comparing(search -> search.best, Comparator.nullsLast(Header.BEST_FIRST));

    private final SourceColumns columns;
    private final List<Offered> offered = new ArrayList<>();
    private @Nullable Header best;

    public HeaderSearch(SourceColumns columns) {
        this.columns = columns;
    }

    /** @param filled which of its cells are not blank */
    private record Offered(long line, BitSet filled) {}

    /** @param cells none, if the line cannot be parted */
    public void offer(List<String> cells, long line) {
        BitSet filled = new BitSet();
        for (int cell = 0; cell < cells.size(); cell++) {
            filled.set(cell, !Spaces.trim(cells.get(cell)).isEmpty());
        }
        offered.add(new Offered(line, filled));
        Header header = new Header(columns, cells, line);
        if (header.width() > 0 && (best == null || Header.BEST_FIRST.compare(header, best) < 0)) {
            best = header;
        }
    }

    /** Whether a line has named every column, so that no later one can be the header. */
    public boolean isOver() {
        return best != null && best.namesAll();
    }

    /** Whether the best line so far names every column that is not {@code optional}. */
    public boolean found() {
        return best != null && best.lacking().isEmpty();
    }

    /** Whether any line so far has named a declared column. */
    public boolean cameNear() {
        return best != null && best.matches() > 0;
    }

    /** Where the header is, once it is {@link #found}. */
    public long line() {
        return Objects.requireNonNull(best).line();
    }

    /** The header's cells up to the last that is not blank, once it is {@link #found}. */
    public List<String> cells() {
        Header header = Objects.requireNonNull(best);
        return header.cells().subList(0, header.width());
    }

    /**
     * Binds the header, once it is {@link #found}.
     *
     * @throws BadFile if it cannot be used, or what stands above it may be records
     */
    public Binding bind(Warnings warnings) {
        return bind(warnings, cell -> false);
    }

    /** The same, where the cells that are vacant in the header and in every row are known. They are no fields. */
    public Binding bind(Warnings warnings, IntPredicate isVacant) {
        Header header = Objects.requireNonNull(best);
        List<Offered> above = offered.stream().filter(row -> row.line() < header.line()).toList();
        List<Offered> full = above.stream().filter(row -> header.isFilledBy(row.filled())).toList();
        if (full.size() > 1) {
            throw new BadFile("the header is on line " + header.line() + ", but lines " + full.get(0).line() + " and "
                    + full.get(1).line() + " above it are as full as records; if all above it is a title, set "
                    + "`skip_rows: " + (header.line() - 1) + "`", full.getFirst().line());
        }
        if (!above.isEmpty()) {
            warnings.once("title rows", () -> "the header is on line " + header.line() + ", and the text above it, "
                    + "from line " + above.getFirst().line() + ", was skipped; set `skip_rows` to say that this is "
                    + "meant");
        }
        return header.bind(isVacant);
    }

    /**
     * @param wholeFile whether the file has no lines beyond those that were offered
     * @param formatAdvice ends the message
     */
    public BadFile notFound(boolean wholeFile, String formatAdvice) {
        if (best == null) {
            String problem = wholeFile && offered.isEmpty()
                    ? "the file is empty: it has no header, or none after `skip_rows`"
                    : "none of the first " + LINES + " lines can be a header; set `skip_rows` if it comes later";
            return new BadFile(problem + formatAdvice);
        }
        String found = "no row is a header with every declared column: line " + best.line() + " lacks "
                + NameList.quoted(best.lacking()) + ", and holds " + NameList.quoted(best.cells());
        String advice = "; give a column the file's name for it as its `source_name`, or `optional: true` if the file "
                + "may lack it";
        return new BadFile(found + advice + (cameNear() ? "" : furtherAdvice(best)) + formatAdvice, best.line());
    }

    private static String furtherAdvice(Header header) {
        if (header.cells().stream().anyMatch(cell -> cell.indexOf('\0') >= 0)) {
            return "; the zero bytes suggest UTF-16 without a byte order mark, which needs `encoding`";
        }
        return "; see also `has_header` and `skip_rows`";
    }
}
