package dev.clinker.cxl.check;

import dev.clinker.cxl.syntax.Expr;
import dev.clinker.diagnostic.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that a text has given so far, in blocks that nest. */
final class SymbolTable {
    private final Map<String, TracedTerm> locals = new LinkedHashMap<>();
    private final Map<String, TracedTerm> emits = new LinkedHashMap<>();
    private final Map<String, TracedTerm> recordWrites = new HashMap<>();
    private final Map<Integer, Change> changes = new HashMap<>();
    private final List<Runnable> undo = new ArrayList<>();

    /**
     * An {@code emit} that gave a new value to the name of an input column.
     *
     * @param replaces whether the output would otherwise hold that column, which in a combine it need not
     */
    record Change(Span emit, boolean replaces) {}

    /** A {@code let}, a binding or a parameter. */
    @Nullable
    TracedTerm local(String name) {
        return locals.get(name);
    }

    @Nullable
    TracedTerm emitted(String column) {
        return emits.get(column);
    }

    /** The latest write of a {@code $record} variable. */
    @Nullable
    TracedTerm written(String variable) {
        return recordWrites.get(variable);
    }

    /** Of the input column at this position. */
    @Nullable
    Change change(int position) {
        return changes.get(position);
    }

    void setChange(int position, Change change) {
        set(changes, position, change);
    }

    void setLocal(String name, TracedTerm value) {
        set(locals, name, value);
    }

    void setEmitted(String column, TracedTerm value) {
        set(emits, column, value);
    }

    void setWritten(String variable, TracedTerm value) {
        set(recordWrites, variable, value);
    }

    /** Runs {@code work}, and then forgets the names that it gave. */
    <T> T inBlock(Supplier<T> work) {
        int mark = undo.size();
        T result = work.get();
        while (undo.size() > mark) {
            undo.removeLast().run();
        }
        return result;
    }

    Stream<String> visible() {
        return Stream.concat(locals.keySet().stream(), emits.keySet().stream())
                .filter(name -> !name.equals(Expr.Name.IT));
    }

    private <K, V> void set(Map<K, V> names, K name, V value) {
        V hidden = names.put(name, value);
        undo.add(hidden == null ? () -> names.remove(name) : () -> names.put(name, hidden));
    }
}
