package dev.clinker.draft;

import dev.clinker.format.table.TableRows;
import dev.clinker.format.text.Spaces;
import dev.clinker.record.Category;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the totals and page lines below a table. */
final class TableFooter {
    private static final int MOST_LINES = 8;

    private final List<List<String>> sample;
    private final List<FileSample.Entry> last;

    private TableFooter(List<List<String>> sample, List<FileSample.Entry> last) {
        this.sample = sample;
        this.last = last;
    }

    /** @param proposal whose columns are all text so far */
    static void skip(FileSample sample, Proposal proposal) throws IOException {
        List<FileSample.Entry> last = sample.lastEntries(proposal, MOST_LINES + 1);
        if (last.size() < 2) {
            return;
        }
        int lines = new TableFooter(sample.entries(proposal).stream().map(TableFooter::cells).toList(), last).lines();
        if (lines > 0) {
            String first = cells(last.get(last.size() - lines)).stream().filter(cell -> !cell.isEmpty()).findFirst()
                    .orElse("");
            proposal.option("skip_footer", lines,
                    "CHECK: taken for totals or notes from " + ValueText.quote(first) + " on, and not read");
        }
    }

    /** The footer starts at a total or a line that can be no record, and below that any lone cell is a note. */
    private int lines() {
        int lines = 0;
        for (int at = last.size() - 1; at > 0; at--) {
            List<String> cells = cells(last.get(at));
            if (isTotal(cells, last.size() - at) || isNote(at)) {
                lines = last.size() - at;
            } else if (filled(cells).size() > 1 || cells.size() == 1) {
                break;
            }
        }
        return lines;
    }

    private boolean isTotal(List<String> cells, int fromEnd) {
        List<String> filled = filled(cells);
        if (cells.size() > 1 && !filled.isEmpty() && TableRows.labelsFooter(filled.getFirst())) {
            return true;
        }
        List<List<String>> above = sample.subList(0, Math.max(0, sample.size() - fromEnd));
        boolean lacksKey = cells.getFirst().isEmpty() && above.stream().noneMatch(row -> row.getFirst().isEmpty());
        return isLabelled(cells) || (lacksKey && above.size() > 1
                && IntStream.range(1, cells.size()).anyMatch(column -> isSum(cells.get(column), above, column)));
    }

    /** As a closing balance is, in any language: words where records have a date or number, and a cell left out. */
    private boolean isLabelled(List<String> cells) {
        if (!isWords(cells.getFirst())) {
            return false;
        }
        List<List<String>> records = sample.stream().takeWhile(row -> TextTypes.isData(row.getFirst())).toList();
        return records.size() > 1 && sample.size() - records.size() <= MOST_LINES
                && sample.stream().skip(records.size()).noneMatch(row -> TextTypes.isData(row.getFirst()))
                && IntStream.range(1, cells.size()).anyMatch(column -> cells.get(column).isEmpty()
                        && records.stream().allMatch(row -> column < row.size() && !row.get(column).isEmpty()));
    }

    private static boolean isWords(String cell) {
        return cell.codePoints().anyMatch(Character::isLetter) && cell.codePoints().noneMatch(Character::isDigit);
    }

    /** Words alone in the first cell, where a record would have data, more cells, or no blank line above. */
    private boolean isNote(int at) {
        FileSample.Entry entry = last.get(at);
        List<String> cells = cells(entry);
        String first = cells.getFirst();
        if (cells.size() == 1 || first.isEmpty() || filled(cells).size() > 1 || TextTypes.isData(first)) {
            return false;
        }
        boolean isRagged = entry.failure() != null && entry.failure().category() == Category.MALFORMED_RECORD;
        boolean belowGap = entry.line() > last.get(at - 1).line() + 1
                && cells(last.get(at - 1)).stream().noneMatch(cell -> cell.contains("\n"));
        boolean amongData = TextTypes.isData(sample.getFirst().getFirst()) && first.contains(" ");
        boolean isNoValue = first.contains(" ") || first.chars().noneMatch(Character::isLetterOrDigit);
        return (isRagged && isNoValue) || belowGap || amongData;
    }

    private static boolean isSum(String total, List<List<String>> rows, int column) {
        for (NumberNotation notation : NumberNotation.values()) {
            BigDecimal rest = notation.read(total);
            for (int row = 0; row < rows.size() && rest != null; row++) {
                String cell = column < rows.get(row).size() ? rows.get(row).get(column) : "";
                BigDecimal part = cell.isEmpty() ? BigDecimal.ZERO : notation.read(cell);
                rest = part == null ? null : rest.subtract(part);
            }
            if (rest != null && rest.signum() == 0 && !total.matches("[0.,]*")) {
                return true;
            }
        }
        return false;
    }

    private static List<String> cells(FileSample.Entry entry) {
        return entry.values().stream().map(value -> Spaces.trim(ValueText.of(value))).toList();
    }

    private static List<String> filled(List<String> cells) {
        return cells.stream().filter(cell -> !cell.isEmpty()).toList();
    }
}
