package dev.clinker.plan.graph;

import dev.clinker.format.table.LooseNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The names in an output's {@code exclude}. Each covers all its spellings, and the dotted names below it. */
public final class Exclusions {
    private final NavigableSet<String> folded = new TreeSet<>();
    private final int longest;

    public Exclusions(Collection<String> names) {
        names.forEach(name -> folded.add(LooseNames.fold(name)));
        this.longest = folded.stream().mapToInt(String::length).max().orElse(-1);
    }

    public boolean covers(String field) {
        return !covering(field).isEmpty();
    }

    /** Whether one of the names is a dotted name below the field. */
    public boolean reachesInto(String field) {
        String start = LooseNames.fold(field) + ".";
        String next = folded.ceiling(start);
        return next != null && next.startsWith(start);
    }

    /** The {@linkplain LooseNames#fold folded} names that cover the field. */
    public List<String> covering(String field) {
        if (folded.isEmpty()) {
            return List.of();
        }
        String name = LooseNames.fold(field);
        List<String> covering = new ArrayList<>();
        for (int end = 0; end <= Math.min(name.length(), longest); end++) {
            if ((end == name.length() || name.charAt(end) == '.') && folded.contains(name.substring(0, end))) {
                covering.add(name.substring(0, end));
            }
        }
        return covering;
    }
}
