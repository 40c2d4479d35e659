package dev.clinker.draft;

import dev.clinker.format.BadFile;
import java.io.IOException;
import java.util.Map;

/** Delimited text, written back with the same delimiter. */
final class CsvDraft {
    private CsvDraft() {}

    static Proposal propose(FileSample sample, FileHead head, CsvSniffer.Finding found) throws IOException {
        Proposal proposal = head.propose("csv");
        String delimiter = String.valueOf(found.delimiter());
        boolean byComma = delimiter.equals(",");
        proposal.option("delimiter", delimiter);
        if (!byComma) {
            proposal.output.put("options", Map.of("delimiter", delimiter));
        }
        TableTop.of(found.rows(), found.tableWidth()).declare(sample, proposal, found.announced() ? 1 : 0);
        settleQuotes(sample, proposal, head);
        TableFooter.skip(sample, proposal);
        adoptIfItMends(2, sample, proposal, new Proposal.Setting("short_rows", "pad",
                "CHECK: some rows have too few cells, which are taken to be empty"));
        TextColumns.type(sample, proposal, switch (delimiter) {
            case ";" -> TextColumns.Commas.LIKELY_DECIMAL;
            case "," -> TextColumns.Commas.UNLIKELY_DECIMAL;
            default -> TextColumns.Commas.UNKNOWN;
        });
        if (proposal.columns.size() == 1) {
            proposal.remarks.add("CHECK: no delimiter was found. If the fields stand at set places, use");
            proposal.remarks.add("`type: fixed_width`, and give each column a `width`.");
        }
        return proposal;
    }

    private static void settleQuotes(FileSample sample, Proposal proposal, FileHead head) throws IOException {
        if (head.text().contains("\\\"")) {
            adoptIfItMends(1, sample, proposal, new Proposal.Setting("escape_char", "\\", "escapes the quotes"));
        }
        if (head.text().contains("\"")) {
            adoptIfItMends(badRecords(sample, proposal), sample, proposal,
                    new Proposal.Setting("quote_char", "",
                            "CHECK: the quotes do not pair up, so they are read as text"));
        }
    }

    /** Keeps the option only if it leaves at least {@code least} fewer records bad. */
    private static void adoptIfItMends(long least, FileSample sample, Proposal proposal, Proposal.Setting option)
            throws IOException {
        long before = badRecords(sample, proposal);
        if (before == 0) {
            return;
        }
        proposal.options.add(option);
        if (before - badRecords(sample, proposal) < least) {
            proposal.options.remove(option);
        }
    }

    /** A bad file counts as more than any sample has. */
    private static long badRecords(FileSample sample, Proposal proposal) throws IOException {
        try {
            return sample.failures(proposal).size();
        } catch (BadFile unreadable) {
            return Integer.MAX_VALUE;
        }
    }
}
