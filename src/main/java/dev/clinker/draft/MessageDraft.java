package dev.clinker.draft;

import dev.clinker.format.BadFile;
import dev.clinker.record.Kind;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** HL7, X12, EDIFACT and SWIFT: business rows if there is a recipe for the messages, else a row for each segment. */
final class MessageDraft {
    private static final Pattern AFTER_TYPE = Pattern.compile("(?s)\\W.*");

    private MessageDraft() {}

    static Proposal propose(Sample sample, Head head, MessageFormat format) throws IOException {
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

    private static Set<String> kindsIn(Sample sample, Proposal segments, MessageFormat format) throws IOException {
        segments.declare(List.of(ProposedColumn.text(format.kindColumn())));
        Set<String> kinds = sample.rows(segments).stream()
                .map(row -> AFTER_TYPE.matcher(ValueText.of(row.get(0))).replaceFirst(""))
                .filter(kind -> !kind.isEmpty())
                .collect(Collectors.toSet());
        segments.declare(List.of());
        return kinds;
    }

    /** Starts with every column as text, and gives each its type if the sample's values all convert. */
    private static Proposal businessRows(Sample sample, Proposal proposal, Recipe recipe) throws IOException {
        proposal.option("record", recipe.record(), "a row for each one");
        proposal.remarks.add("These are the usual columns. Add a `path` for any other value that you need.");
        proposal.remarks.add("Dates are written year first, and a time with an offset is moved to UTC.");
        proposal.declare(recipe.columns().stream().map(column -> column.typed(Typing.TEXT, false)).toList());
        for (int position = 0; position < recipe.columns().size(); position++) {
            ProposedColumn wanted = recipe.columns().get(position);
            proposal.columns.set(position, wanted);
            if (wanted.typing().kind() != Kind.STRING && !givesRows(sample, proposal)) {
                Typing text = Typing.text("not every value in the sample is a " + wanted.typing().kind());
                proposal.columns.set(position, wanted.typed(text, false));
            }
        }
        return proposal;
    }

    private static boolean givesRows(Sample sample, Proposal proposal) throws IOException {
        try {
            List<Sample.Entry> entries = sample.entries(proposal);
            return !entries.isEmpty() && entries.stream().allMatch(entry -> entry.row() != null);
        } catch (BadFile unsuited) {
            return false;
        }
    }
}
