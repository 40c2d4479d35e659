package dev.clinker.plan.check;

import dev.clinker.cxl.check.JoinInputs;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.graph.CombineNode.Follower;
import dev.clinker.plan.graph.CombineNode.Place;
import dev.clinker.plan.graph.CombineNode.Propagation;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.record.Column;
import dev.clinker.record.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Works out the hidden columns of a combine's rows: the driver's, except that {@code propagate_ck} says whose
 * correlation groups, and keys, go on.
 */
final class Followers {
    private final JoinInputs inputs;
    private final Map<String, Follower> byName = new LinkedHashMap<>();

    private Followers(JoinInputs inputs) {
        this.inputs = inputs;
    }

    static List<Follower> of(JoinInputs inputs, Propagation propagation, Site site) {
        Marking marking = site.context().marking();
        Followers followers = new Followers(inputs);
        switch (propagation) {
            case Propagation.Driver driver -> followers.follow(inputs.driver(), column -> true);
            case Propagation.All all -> followers.followAll(column -> true);
            case Propagation.Named(List<Spanned<String>> columns) -> {
                Set<String> chosen = marking.marksOfKeysHolding(columns, inputs, site);
                followers.followAll(column -> chosen.contains(column.name()));
            }
        }
        if (marking.rejects() && followers.byName.values().stream().anyMatch(Followers::namesGroups)) {
            followers.byName.putIfAbsent(HiddenColumns.IDENTITY, new Follower(Marking.IDENTITY, List.of()));
        }
        return List.copyOf(followers.byName.values());
    }

    private void followAll(Predicate<Column> chosen) {
        follow(inputs.driver(), column -> !isOfKey(column) || chosen.test(column));
        for (int input = 0; input < inputs.inputs().size(); input++) {
            if (input != inputs.driver()) {
                // A total that many records look up must not tie their fates together.
                follow(input, column -> isOfKey(column) && !HiddenColumns.isOwnGroup(column) && chosen.test(column));
            }
        }
    }

    private void follow(int input, Predicate<Column> wanted) {
        Schema schema = inputs.inputs().get(input).schema();
        for (int position = 0; position < schema.size(); position++) {
            Column column = schema.column(position);
            if (column.hidden() && wanted.test(column)) {
                byName.merge(column.name(), new Follower(column, List.of(new Place(input, position))), Followers::both);
            }
        }
    }

    private static Follower both(Follower first, Follower second) {
        return new Follower(Column.hidden(first.column().name(), first.column().type().or(second.column().type())),
                Stream.concat(first.places().stream(), second.places().stream()).toList());
    }

    private static boolean namesGroups(Follower follower) {
        return HiddenColumns.isCorrelation(follower.column());
    }

    private static boolean isOfKey(Column column) {
        return HiddenColumns.isCorrelation(column) || HiddenColumns.isKey(column);
    }
}
