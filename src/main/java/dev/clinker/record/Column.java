package dev.clinker.record;

import org.jspecify.annotations.Nullable;

/**
 * One position of a row.
 *
 * @param hidden whether only the plan can reach it, as with an event time or a {@code $record} variable. A hidden
 *        column's name starts with {@code $} and never clashes with a user's.
 * @param known what a source's {@code schema} says of its values beyond their type or, in the columns that a writer is
 *        given, what the job has found out. Elsewhere it means nothing.
 */
public record Column(String name, Type type, boolean hidden, @Nullable FieldType known) {

    public Column(String name, Type type, boolean hidden) {
        this(name, type, hidden, null);
    }

    public static Column of(String name, Type type) {
        return new Column(name, type, false);
    }

    public static Column hidden(String name, Type type) {
        return new Column(name, type, true);
    }

    public Column knownAs(@Nullable FieldType replacement) {
        return new Column(name, type, hidden, replacement);
    }
}
