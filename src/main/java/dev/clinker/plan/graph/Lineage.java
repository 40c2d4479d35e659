package dev.clinker.plan.graph;

import java.util.List;

/**
 * The source columns that a value is computed from.
 *
 * @param columns each as {@code SOURCE.COLUMN}, once
 * @param copied whether it is always null or the value of one of them
 */
public record Lineage(List<String> columns, boolean copied) {
    public static final Lineage NONE = new Lineage(List.of(), false);

    public Lineage {
        columns = List.copyOf(columns);
    }

    public static Lineage of(String source, String column) {
        return new Lineage(List.of(source + "." + column), true);
    }

    public static Lineage union(List<Lineage> parts) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        return new Lineage(parts.stream().flatMap(part -> part.columns.stream()).distinct().toList(),
                parts.stream().allMatch(Lineage::copied));
    }

    /** The names of those that belong to one source. */
    public List<String> columnsOf(String source) {
        String prefix = source + ".";
        return columns.stream()
                .filter(column -> column.startsWith(prefix))
                .map(column -> column.substring(prefix.length()))
                .toList();
    }

    /** Of a value that is made from the same columns, and is a copy only if this one is and {@code isCopy}. */
    public Lineage through(boolean isCopy) {
        return isCopy || !copied ? this : new Lineage(columns, false);
    }
}
