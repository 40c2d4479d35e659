package dev.clinker.format.schema;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Refuses a name that a list has twice. */
final class DuplicateNames {
    private DuplicateNames() {}

    /**
     * The items without those that repeat a name.
     *
     * @param noun what the names are, such as "column"
     */
    static <T> List<T> refuse(List<T> items, Function<T, Spanned<String>> nameOf, String noun,
            Diagnostics diagnostics) {
        Map<String, Span> seen = new HashMap<>();
        List<T> distinct = new ArrayList<>();
        for (T item : items) {
            Spanned<String> name = nameOf.apply(item);
            Span first = seen.putIfAbsent(name.value(), name.span());
            if (first == null) {
                distinct.add(item);
            } else {
                diagnostics.error(Code.DUPLICATE_NAME, name.span(), noun + " `" + name.value() + "` is declared twice")
                        .related("first declared here", first);
            }
        }
        return List.copyOf(distinct);
    }
}
