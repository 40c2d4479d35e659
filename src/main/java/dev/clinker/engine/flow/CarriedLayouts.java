package dev.clinker.engine.flow;

import dev.clinker.record.Carried;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works something out once for each list of carried names, instead of for each row. Belongs to one receiver.
 *
 * @param <T> what follows from the names
 */
public final class CarriedLayouts<T> {
    private static final int MAX_KEPT = 64;

    private final Function<List<String>, T> layouts;
    private final IdentityHashMap<List<String>, T> known = new IdentityHashMap<>();
    private @Nullable List<String> lastNames;
    private @Nullable T last;

    public CarriedLayouts(Function<List<String>, T> layouts) {
        this.layouts = layouts;
    }

    public T of(Carried carried) {
        return of(carried.names());
    }

    @SuppressWarnings("ReferenceEquality") // Rows with the same names share one list, and a miss costs only time.
    public T of(List<String> names) {
        if (names != lastNames || last == null) {
            if (known.size() == MAX_KEPT) {
                known.clear();
            }
            last = known.computeIfAbsent(names, layouts);
            lastNames = names;
        }
        return last;
    }
}
