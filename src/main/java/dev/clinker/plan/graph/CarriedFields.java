package dev.clinker.plan.graph;

import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.table.LooseNames;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What an output does with carried fields.
 *
 * @param unnamed what becomes of those that neither {@code exclude} nor {@code mapping} names
 * @param withheld names that never follow: those that the mapping reads, or that an incoming column has
 * @param taken the written columns' names
 * @param expected the names in {@code exclude} and {@code mapping} that can only be carried fields
 */
public record CarriedFields(Unnamed unnamed, Exclusions exclusions, Set<String> withheld, Set<String> taken,
        List<Expected> expected) {

    /** What becomes of a carried field that the output does not name. */
    public enum Unnamed {
        /** It is written after the columns. */
        FOLLOWS,
        /** It is left out, or none can arrive. */
        LEFT_OUT,
        /** The job fails, since a {@code mapping} list does not say which of the two is meant. */
        REFUSED
    }

    public CarriedFields {
        // Not Set.copyOf, which takes quadratic time over names that were chosen to collide.
        withheld = Collections.unmodifiableSet(new HashSet<>(withheld));
        taken = Collections.unmodifiableSet(new HashSet<>(taken));
        expected = List.copyOf(expected);
    }

    /**
     * A name that deserves a job warning if rows arrived and none carried it.
     *
     * @param key {@code exclude}, {@code mapping} or {@code schema}
     * @param columns the incoming columns' names, for a did-you-mean
     */
    public record Expected(String name, String key, Span span, List<String> columns) {

        /** @param used the folded names in {@code exclude} that covered a field */
        public boolean isMet(Set<String> seen, Set<String> used) {
            return key.equals("exclude") ? used.contains(LooseNames.fold(name)) : seen.contains(name);
        }

        /** @param seen the carried names that did arrive */
        public String warning(Collection<String> seen) {
            List<String> known = Stream.concat(columns.stream(), seen.stream()).toList();
            return "`%s` names `%s`, which no record had".formatted(key, name)
                    + Suggestions.didYouMean(name, known).map(hint -> "; " + hint).orElse("");
        }
    }

    /** Whether any can arrive, and are written after the columns. */
    public boolean follow() {
        return unnamed == Unnamed.FOLLOWS;
    }

    /** Whether a carried field of this name is written after the columns. */
    public boolean writes(String name) {
        return follow() && !taken.contains(name) && isUnnamed(name);
    }

    /** Why a carried field of this name fails the job, if it does. */
    public Optional<String> refusal(String name) {
        if (unnamed == Unnamed.REFUSED && isUnnamed(name)) {
            return Optional.of(("the input has a field `%s`, which neither `mapping` nor `exclude` names; write "
                    + "`include_unmapped: false` to write only what is listed, or `true` to keep the rest")
                    .formatted(name));
        }
        if (follow() && taken.contains(name) && isUnnamed(name)) {
            return Optional.of(("the input has a field `%s`, but `mapping` gives that name to another field; write "
                    + "`on_unmapped: auto_widen` on its source, and then rename it or add it to `exclude`")
                    .formatted(name));
        }
        return Optional.empty();
    }

    private boolean isUnnamed(String name) {
        return !withheld.contains(name) && !exclusions.covers(name);
    }
}
