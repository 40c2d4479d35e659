package dev.clinker.format.table;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.Shapes;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which lines of a file, or rows of a sheet, belong to its table.
 *
 * @param afterHeaderKey where {@code skip_after_header} is written, if it is above 0
 */
public record TableRows(boolean hasHeader, int skipRows, int skipAfterHeader, int skipFooter,
        @Nullable Span afterHeaderKey) {

    /** A reader holds back so many rows. */
    private static final int LONGEST_FOOTER = 1_000;

    private static final Pattern FOOTER_LABEL = Pattern.compile("(?iu)(?:(?:grand|sub)[ -]?)?"
            + "(?:totals?|totale|totaal|totalt|totaux|sum|summe|summa|suma|somme|gesamt(?:summe|betrag|ergebnis)?|"
            + "insgesamt|razem|итого|合計|合计|总计)(?: général| general| amount| rows| records)?"
            + "(?:\\s*+[:(].*|\\s++\\d.*)?|(?:page|seite) \\d.*|end of (?:report|file)|"
            + "\\(?\\d++ (?:rows?|records?)\\b.*");

    /** For a format's options to include. */
    public static final Keys KEYS = new Keys("the rows of a table");
    private static final Key<Boolean> HAS_HEADER = KEYS.withDefault("has_header", Shapes.BOOL, true,
            "Whether a row names the columns. If not, cells are read in the schema's order.");
    private static final Key<Integer> SKIP_ROWS = KEYS.withDefault("skip_rows", Shapes.intFrom(0), 0,
            "How many lines to drop from the top of each file.");
    private static final Key<Integer> SKIP_AFTER_HEADER = KEYS.withDefault("skip_after_header", Shapes.intFrom(0), 0,
            "How many lines to drop right below the header, such as a row of units.");
    private static final Key<Integer> SKIP_FOOTER = KEYS.withDefault("skip_footer",
            Shapes.intBetween(0, LONGEST_FOOTER), 0,
            "How many last lines to drop, such as totals. Blank lines do not count.");

    /** Reads the {@link #KEYS}. */
    public static TableRows read(Fields fields) {
        int afterHeader = fields.get(SKIP_AFTER_HEADER);
        TableRows rows = new TableRows(fields.get(HAS_HEADER), fields.get(SKIP_ROWS), afterHeader,
                fields.get(SKIP_FOOTER), afterHeader > 0 ? fields.keySpan(SKIP_AFTER_HEADER) : null);
        if (!rows.hasHeader) {
            rows.refuseSkipAfterHeader("under `has_header: false`", fields.diagnostics());
        }
        return rows;
    }

    /** Whether a row that starts with this text looks like a total or a page line. No job skips a row for that. */
    public static boolean labelsFooter(String cell) {
        return FOOTER_LABEL.matcher(cell).matches();
    }

    /** @param where ends the message */
    public void refuseSkipAfterHeader(String where, Diagnostics diagnostics) {
        if (afterHeaderKey != null) {
            diagnostics.error(Code.CONFLICT, afterHeaderKey, "`skip_after_header` is not supported " + where)
                    .help("drop the lines above the records with `skip_rows`");
        }
    }
}
