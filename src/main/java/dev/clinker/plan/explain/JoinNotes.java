package dev.clinker.plan.explain;

import dev.clinker.diagnostic.Suggestions;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.plan.graph.SortField;
import java.util.ArrayList;
import java.util.List;

/** Words how a combine finds its matches. */
final class JoinNotes {

    private JoinNotes() {}

    static List<String> of(CombineNode combine) {
        List<String> others = combine.steps().stream().map(step -> combine.qualifier(step.input())).toList();
        List<String> notes = new ArrayList<>();
        notes.add("the driver `%s` is read after %s; it streams if that fits in memory, and otherwise waits on disk"
                .formatted(combine.qualifier(combine.driver()), Suggestions.list(others)));
        for (JoinStep step : combine.steps()) {
            notes.add("step %s joins `%s` by %s"
                    .formatted(notes.size(), combine.qualifier(step.input()), strategy(step)));
        }
        CombineNode.Choice choice = combine.choice();
        if (!choice.pickBy().isEmpty()) {
            notes.add("`%s` is first ranked by %s".formatted(others.getFirst(), SortField.describe(choice.pickBy())));
        }
        if (combine.rules().match() == CombineNode.Match.ONE_TO_ONE) {
            notes.set(0, "both inputs wait, while an exchange pairs their records key by key; the driver's choose in "
                    + (choice.orderBy().isEmpty()
                            ? "input order"
                            : "the order " + SortField.describe(choice.orderBy())));
        }
        combine.unmatched()
                .forEach(port -> notes.add("the port `%s` has the unmatched records of `%s`, with all its columns"
                        .formatted(port.name(), combine.qualifier(port.input()))));
        return notes;
    }

    private static String strategy(JoinStep step) {
        if (step.lookups().isEmpty() && step.tests().isEmpty()) {
            return "adding its one row to each";
        }
        if (step.lookups().isEmpty()) {
            return "testing every pair of records; an `==`, `<` or `>` between the inputs would be faster";
        }
        List<String> means = new ArrayList<>();
        if (step.equalityCount() > 0) {
            means.add("a hash table on " + counted(step.equalityCount(), "key"));
        }
        if (!step.bounds().isEmpty()) {
            means.add("a range index on " + counted(step.bounds().size(), "bound"));
        }
        String lookups = String.join(" and ", means);
        return step.tests().isEmpty()
                ? lookups
                : lookups + ", then tests " + counted(step.tests().size(), "term") + " on each record found";
    }

    private static String counted(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
