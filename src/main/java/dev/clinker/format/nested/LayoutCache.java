package dev.clinker.format.nested;

import dev.clinker.record.Carried;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/** A writer's layout for each set of fields that rows bring, worked out once. Belongs to one thread. */
public final class LayoutCache<T> {
    private static final int MAX_KEPT_NAMES = 10_000;

    private final List<String> columns;
    private final Function<NameTree, T> layOut;
    private final T columnsOnly;
    private final IdentityHashMap<List<String>, T> byCarried = new IdentityHashMap<>();
    private int keptNames;

    /** @param layOut is given the columns followed by a row's carried fields */
    public LayoutCache(List<String> columns, Function<NameTree, T> layOut) {
        this.columns = columns;
        this.layOut = layOut;
        this.columnsOnly = layOut.apply(NameTree.of(columns, NameFaults.FAIL_RECORD));
    }

    /** The value at a {@linkplain NameTree#position() position} of the row's layout. */
    public static Value valueAt(Row row, int position) {
        Value[] values = row.values();
        return position < values.length ? values[position] : row.carried().values()[position - values.length];
    }

    public T of(Row row) {
        return of(row.carried().names());
    }

    /** @param carried as in {@link Carried} */
    public T of(List<String> carried) {
        if (carried.isEmpty()) {
            return columnsOnly;
        }
        T known = byCarried.get(carried);
        return known == null ? add(carried) : known;
    }

    private T add(List<String> carried) {
        List<String> names = new ArrayList<>(columns);
        names.addAll(carried);
        T layout = layOut.apply(NameTree.of(names, NameFaults.FAIL_RECORD));
        keptNames += names.size();
        if (keptNames > MAX_KEPT_NAMES) {
            byCarried.clear();
            keptNames = names.size();
        }
        byCarried.put(carried, layout);
        return layout;
    }
}
