package dev.clinker.draft;

import dev.clinker.format.BadFile;
import dev.clinker.record.Kind;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** HL7, X12, EDIFACT and SWIFT: business rows if there is a recipe for the messages, else a row for each segment. */
final class MessageDraft {
    private static final Pattern AFTER_TYPE = Pattern.compile("(?s)\\W.*");

    private MessageDraft() {}

    static Proposal propose(FileSample sample, FileHead head, MessageFormat format) throws IOException {
        Proposal segments = head.propose(format.type());
        Set<String> kinds = kindsIn(sample, segments, format);
        boolean oneKind = kinds.size() == 1 || format == MessageFormat.SWIFT;
        List<Recipe> recipes = Recipe.ALL.stream()
                .filter(recipe -> oneKind && recipe.format() == format && kinds.contains(recipe.kind()))
                .toList();
        if (recipes.size() == 1) {
            Proposal rows = businessRows(sample, head.propose(format.type()), recipes.getFirst());
            if (givesRows(sample, rows)) {
                return rows;
            }
        }
        segments.remarks.addAll(format.example());
        segments.writeJson("ndjson", false, false);
        return segments;
    }

    private static Set<String> kindsIn(FileSample sample, Proposal segments, MessageFormat format) throws IOException {
        segments.declare(List.of(ProposedColumn.text(format.kindColumn())));
        Set<String> kinds = sample.rows(segments).stream()
                .map(row -> AFTER_TYPE.matcher(ValueText.of(row.get(0))).replaceFirst(""))
                .filter(kind -> !kind.isEmpty())
                .collect(Collectors.toSet());
        segments.declare(List.of());
        return kinds;
    }

    /** Starts with every column as text, and gives each its type if the sample's values all convert. */
    private static Proposal businessRows(FileSample sample, Proposal proposal, Recipe recipe) throws IOException {
        proposal.option("record", recipe.record(), "a row for each one");
        proposal.remarks.add("These are the usual columns. Add a `path` for any other value that you need.");
        proposal.remarks.add("Dates are written year first, and a time with an offset is moved to UTC.");
        proposal.declare(recipe.columns().stream().map(column -> column.typed(InferredType.TEXT, false)).toList());
        for (int position = 0; position < recipe.columns().size(); position++) {
            ProposedColumn wanted = recipe.columns().get(position);
            proposal.columns.set(position, wanted);
            if (wanted.typing().kind() != Kind.STRING && !givesRows(sample, proposal)) {
                InferredType text = InferredType.text("not every value in the sample is a " + wanted.typing().kind());
                proposal.columns.set(position, wanted.typed(text, false));
            }
        }
        return proposal;
    }

    private static boolean givesRows(FileSample sample, Proposal proposal) throws IOException {
        try {
            List<FileSample.Entry> entries = sample.entries(proposal);
            return !entries.isEmpty() && entries.stream().allMatch(entry -> entry.row() != null);
        } catch (BadFile unsuited) {
            return false;
        }
    }

    /**
     * The business rows that people usually want of one type of message.
     *
     * @param kind the message type; for SWIFT, whose bare statements name none, a tag that marks the type
     */
    private record Recipe(MessageFormat format, String kind, String record, List<ProposedColumn> columns) {
        private static final String PATIENT = """
                patient_id PID-3-1, family_name PID-5-1-1, given_name PID-5-2, born:date PID-7, sex PID-8,
                """;

        static final List<Recipe> ALL = List.of(
                of(MessageFormat.HL7, "ORU", "OBX", "message_id MSH-10, " + PATIENT + """
                        order OBR-3-1, observed:date_time OBR-7, code OBX-3-1, test OBX-3-2, value OBX-5, units OBX-6-1,
                        range OBX-7, flag OBX-8, status OBX-11"""),
                of(MessageFormat.HL7, "ADT", "PID", "message_id MSH-10, event MSH-9-2, " + PATIENT + """
                        patient_class PV1-2, ward PV1-3-1, visit PV1-19-1, admitted:date_time PV1-44"""),
                of(MessageFormat.X12, "850", "PO1", """
                        order BEG03, ordered:date BEG05, ship_to N1[ST]02, line PO101, quantity:decimal PO102,
                        unit PO103, price:decimal PO104, item PO107, description PID05"""),
                of(MessageFormat.X12, "810", "IT1", """
                        invoice BIG02, invoiced:date BIG01, order BIG04, line IT101, quantity:decimal IT102, unit IT103,
                        price:decimal IT104, item IT107, description PID05"""),
                of(MessageFormat.X12, "835", "CLP", """
                        payment TRN02, payer N1[PR]02, payee N1[PE]02, claim CLP01, status CLP02, charged:decimal CLP03,
                        paid:decimal CLP04, patient_owes:decimal CLP05, family_name NM1[QC]03"""),
                of(MessageFormat.X12, "837", "CLM", """
                        provider NM1[85]03, subscriber_id NM1[IL]09, family_name NM1[IL]03, claim CLM01,
                        charged:decimal CLM02, diagnosis HI01-2"""),
                of(MessageFormat.EDIFACT, "ORDERS", "LIN", """
                        order BGM02-1, ordered DTM[137]01-2, buyer NAD[BY]02-1, line LIN01, item LIN03-1,
                        quantity:decimal QTY[21]01-2, price:decimal PRI01-2"""),
                of(MessageFormat.EDIFACT, "INVOIC", "LIN", """
                        invoice BGM02-1, buyer NAD[BY]02-1, line LIN01, item LIN03-1, quantity:decimal QTY[47]01-2,
                        price:decimal PRI01-2, amount:decimal MOA01-2"""),
                of(MessageFormat.SWIFT, "61", "61", """
                        statement 20, account 25, currency 60a.currency, value_date:date 61.value_date,
                        amount:decimal 61.signed_amount, reference 61.reference_for_the_account_owner, text 86"""),
                of(MessageFormat.SWIFT, "23B", "message", """
                        reference 20, value_date:date 32A.date, currency 32A.currency, amount:decimal 32A.amount,
                        payer 50a, payee 59a, text 70"""));

        /** @param columns each one a name, perhaps a type after a colon, and a path */
        private static Recipe of(MessageFormat format, String kind, String record, String columns) {
            return new Recipe(format, kind, record,
                    Stream.of(StringUtils.split(columns, ',')).map(Recipe::column).toList());
        }

        private static ProposedColumn column(String entry) {
            String[] words = StringUtils.split(entry, ": \n");
            Kind kind = words.length == 2 ? Kind.STRING : Kind.valueOf(words[1].toUpperCase(Locale.ROOT));
            return new ProposedColumn(words[0], InferredType.of(kind), false, Map.of("path", words[words.length - 1]));
        }
    }
}
