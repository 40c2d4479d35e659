package dev.clinker.format.schema;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The form that {@code split_values}, {@code split_to_rows} and {@code join_values} share. */
final class FieldLists {
    private FieldLists() {}

    /** A list whose items are a field's name, or a mapping with {@code field}. No field may be listed twice. */
    static <T> Shape<Items<T>> of(String key, Shape<T> mapping, Function<Spanned<String>, T> withDefaults,
            Function<T, Spanned<String>> fieldOf) {
        Shape<T> entry = Shapes.either(mapping, Shapes.TEXT.spanned().map(withDefaults));
        return Shapes.listOf(entry).refine((list, diagnostics) -> {
            List<Spanned<T>> distinct = DuplicateNames.refuse(list.value().spanned(),
                    item -> fieldOf.apply(item.value()),
                    "in `" + key + "`, the field", diagnostics);
            return Optional.of(new Items<>(distinct, list.value().complete()));
        });
    }

    /** The list under {@code key}, which is incomplete if the key is broken. */
    static <T> Items<T> at(Key<Items<T>> key, Fields fields) {
        return fields.isBroken(key) ? new Items<>(List.of(), false) : fields.get(key);
    }
}
