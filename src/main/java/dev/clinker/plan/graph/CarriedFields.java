package dev.clinker.plan.graph;

import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.table.LooseNames;
import dev.clinker.format.table.NearMisses;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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

    /** What a source adds to a name that stands again in its header. */
    private static final Pattern REPEAT_SUFFIX = Pattern.compile("_[2-9]$");

    /** Of an output that writes no fields of rows. */
    public static final CarriedFields NONE = new CarriedFields(Unnamed.LEFT_OUT, new Exclusions(List.of()), Set.of(),
            Set.of(), List.of());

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
     * A name that some record should carry. If rows arrived and none did, the job warns; it fails if they had a field
     * that the name is a {@linkplain #slip slip} for.
     *
     * @param key {@code exclude}, {@code mapping} or {@code schema}
     * @param columns the incoming columns' names, for a did-you-mean
     */
    public record Expected(String name, String key, Span span, List<String> columns) {

        /** @param used the folded names in {@code exclude} that covered a field */
        public boolean isMet(Set<String> seen, Set<String> used) {
            return excludes() ? used.contains(LooseNames.fold(name)) : seen.contains(name);
        }

        boolean excludes() {
            return key.equals("exclude");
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
        if (!writes(name)) {
            return Optional.empty();
        }
        return excludedTwin(name).map(twin -> ("the input has a field `%s`, which may be the `%s` that `exclude` "
                + "names; add it to `exclude`, or declare it in its source's `schema` to keep it")
                .formatted(name, twin));
    }

    /**
     * Why a name that no record had fails the job, if it does: a field that it nearly names would leak past
     * {@code exclude}, or be missing from its column.
     *
     * @param seen the carried names that did arrive
     */
    public Optional<String> slip(Expected unmet, Collection<String> seen) {
        Set<String> read = namesRead();
        return seen.stream()
                .filter(field -> unmet.excludes() ? writes(field) : isUnnamed(field))
                .filter(field -> !read.contains(field) && NearMisses.isNear(unmet.name(), field))
                .findFirst()
                .map(field -> ("`%s` names `%s`, which no record had, but the input has `%s`; correct the name, or "
                        + "declare `%3$s` in its source's `schema` if it is another field")
                        .formatted(unmet.key(), unmet.name(), field));
    }

    /** The names by which the output reads carried fields into its columns. */
    public Set<String> namesRead() {
        return expected.stream()
                .filter(wanted -> !wanted.excludes())
                .map(Expected::name)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /**
     * A record's carried names, spelt as the output reads them. As in a header, letter case and the spaces around a
     * name do not count if no field has the very name. A name stands twice in the result if two fields fit it.
     */
    public List<String> respell(List<String> names) {
        Set<String> read = namesRead();
        Set<String> present = new HashSet<>(names);
        Map<String, String> lacking = new HashMap<>();
        read.stream().filter(name -> !present.contains(name))
                .forEach(name -> lacking.putIfAbsent(LooseNames.fold(name), name));
        if (lacking.isEmpty()) {
            return names;
        }
        List<String> respelt = new ArrayList<>();
        for (String name : names) {
            boolean isFree = isUnnamed(name) && !read.contains(name);
            respelt.add(isFree ? lacking.getOrDefault(LooseNames.fold(name), name) : name);
        }
        return respelt.equals(names) ? names : respelt;
    }

    /** Whether {@code exclude} names something inside this field, which is written as a whole. */
    public boolean excludesWithin(String name) {
        return writes(name) && exclusions.reachesInto(name);
    }

    /** The excluded carried name that this one is with other separators, or as the repeat of a header cell. */
    private Optional<String> excludedTwin(String name) {
        return expected.stream()
                .filter(Expected::excludes)
                .map(Expected::name)
                .filter(excluded -> NearMisses.hasSameLetters(excluded, name)
                        || NearMisses.hasSameLetters(excluded, REPEAT_SUFFIX.matcher(name).replaceFirst("")))
                .findFirst();
    }

    private boolean isUnnamed(String name) {
        return !withheld.contains(name) && !exclusions.covers(name);
    }
}
