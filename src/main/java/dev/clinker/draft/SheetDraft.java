package dev.clinker.draft;

import dev.clinker.format.BadFile;
import dev.clinker.format.convert.NameList;
import dev.clinker.format.xlsx.SheetOutline;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The first visible sheet of a workbook, and any others that go on with its table, written as CSV. */
final class SheetDraft {
    private static final String SHEET = "sheet";
    private static final Pattern ERROR_CODE = Pattern.compile("#(?:N/A|GETTING_DATA|[A-Z/0]{1,20}[!?])");
    private static final int MOST_SHEETS_TRIED = 40;

    private SheetDraft() {}

    static Proposal propose(FileSample sample) throws IOException {
        SheetOutline outline = SheetOutline.of(sample.context(), TableTop.ROWS);
        Proposal proposal = new Proposal("xlsx");
        // A sheet has no ragged rows, but its last cells may be empty, so the widest row is the measure.
        int width = outline.rows().values().stream().mapToInt(List::size).max().orElse(0);
        TableTop top = TableTop.of(outline.rows(), width);
        String laterSheet = outline.laterSheet();
        if (laterSheet != null) {
            proposal.option(SHEET, laterSheet,
                    "CHECK: the first with a table, of " + NameList.quoted(outline.sheets()));
            top.declare(sample, proposal, 0);
        } else {
            // Only the first is opened for its header, whatever the others hold.
            proposal.option(SHEET, "*");
            top.declare(sample, proposal, 0);
            chooseSheets(sample, proposal, outline.sheets());
        }
        TableFooter.skip(sample, proposal);
        if (top.isHeader() && sample.failures(proposal).stream().anyMatch(bad -> hasCellsPast(bad, proposal))) {
            top.declareByPlace(sample, proposal);
        }
        readErrorsAsNull(sample, proposal);
        TextColumns.type(sample, proposal, TextColumns.Commas.UNLIKELY_DECIMAL);
        return proposal;
    }

    private static boolean hasCellsPast(RecordFailure failure, Proposal proposal) {
        return failure.asRead().entries().size() > proposal.columns.size();
    }

    private static void chooseSheets(FileSample sample, Proposal proposal, List<String> sheets) throws IOException {
        proposal.removeOption(SHEET);
        if (isReadable(sample, proposal)) {
            if (sheets.size() > 1) {
                proposal.remarks.add("CHECK: only the first visible sheet is read. The option `sheet` takes one of "
                        + NameList.quoted(sheets));
            }
            return;
        }
        proposal.option(SHEET, "*", "CHECK: they have the same header, so all are read");
        if (isReadable(sample, proposal)) {
            return;
        }
        List<String> alike = new ArrayList<>();
        for (String sheet : sheets.subList(0, Math.min(sheets.size(), MOST_SHEETS_TRIED))) {
            proposal.removeOption(SHEET);
            proposal.option(SHEET, sheet);
            if (isReadable(sample, proposal)) {
                alike.add(sheet);
            }
        }
        proposal.removeOption(SHEET);
        if (!alike.isEmpty()) {
            proposal.option(SHEET, alike, "CHECK: those with the same header, of " + NameList.quoted(sheets));
        }
    }

    private static boolean isReadable(FileSample sample, Proposal proposal) throws IOException {
        try {
            sample.entries(proposal);
            return true;
        } catch (BadFile unreadable) {
            return false;
        }
    }

    private static void readErrorsAsNull(FileSample sample, Proposal proposal) throws IOException {
        List<String> codes = sample.failures(proposal).stream()
                .flatMap(failure -> failure.asRead().entries().values().stream())
                .map(ValueText::of)
                .filter(ERROR_CODE.asMatchPredicate())
                .distinct()
                .sorted()
                .toList();
        if (!codes.isEmpty()) {
            proposal.option("null_values", codes, "CHECK: cells with these errors are read as null");
        }
    }
}
