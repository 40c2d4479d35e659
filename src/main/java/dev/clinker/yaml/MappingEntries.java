package dev.clinker.yaml;

import dev.clinker.diagnostic.Spanned;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/**
 * The well-formed entries of a mapping whose keys the user chooses, in written order.
 *
 * @param keys every key, also those whose value is broken
 * @param complete false if anything was left out
 */
public record MappingEntries<T>(List<Entry<T>> spanned, List<Spanned<String>> keys, boolean complete) {

    public MappingEntries {
        spanned = List.copyOf(spanned);
        keys = List.copyOf(keys);
    }

    /** A default for a mapping that is not written. */
    public static <T> MappingEntries<T> none() {
        return new MappingEntries<>(List.of(), List.of(), true);
    }

    public SequencedMap<String, T> values() {
        SequencedMap<String, T> values = new LinkedHashMap<>();
        spanned.forEach(entry -> values.put(entry.key().value(), entry.value().value()));
        return values;
    }

    public record Entry<T>(Spanned<String> key, Spanned<T> value) {}
}
