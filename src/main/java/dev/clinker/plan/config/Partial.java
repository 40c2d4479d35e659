package dev.clinker.plan.config;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.yaml.DeclaredKey;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.MappingEntries;
import java.util.List;

/** Reads the keys whose absence must be told from their being broken, without ending the mapping's reader. */
final class Partial {
    private Partial() {}

    /** No items if the key is absent, and an incomplete list if it is broken. */
    static <T> Items<T> items(Fields fields, DeclaredKey<Items<T>> key) {
        return fields.find(key).map(Spanned::value).orElseGet(() -> new Items<>(List.of(), !fields.isBroken(key)));
    }

    /** Likewise for a mapping. */
    static <T> MappingEntries<T> entries(Fields fields, DeclaredKey<MappingEntries<T>> key) {
        return fields.find(key)
                .map(Spanned::value)
                .orElseGet(() -> new MappingEntries<>(List.of(), List.of(), !fields.isBroken(key)));
    }
}
