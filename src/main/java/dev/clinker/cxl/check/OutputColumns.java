package dev.clinker.cxl.check;

import dev.clinker.record.Column;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Works out the columns that a program leaves: their places, their types and where their values come from. */
final class OutputColumns {
    private final Context context;
    private final int inherited;
    private final List<Entry> entries = new ArrayList<>();
    private final List<Value> initial = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<String, Entry> emitted = new LinkedHashMap<>();
    private boolean anyRecord;

    /** One column, as far as the records met so far tell. */
    private final class Entry {
        /** What it holds in a record for which it was not emitted. */
        private final Column untouched;
        private final int from;
        private final BitSet lineage = new BitSet();
        private @Nullable Type type;
        private boolean computed;

        Entry(Column untouched, int from) {
            this.untouched = untouched;
            this.from = from;
        }

        void mayHold(@Nullable TracedTerm value) {
            Type held = value == null ? untouched.type() : value.term().type();
            type = type == null ? held : type.or(held);
            if (value != null) {
                lineage.or(value.uses().columns);
                computed |= !context.storage.copies.isCopy(value.term());
            } else if (from != Columns.NONE) {
                lineage.set(from);
            }
        }
    }

    /** @param from the input position of each of the {@code inherited} columns, which the output starts with */
    OutputColumns(Context context, List<Column> inherited, List<Integer> from) {
        this.context = context;
        this.inherited = inherited.size();
        for (int i = 0; i < inherited.size(); i++) {
            add(inherited.get(i), from.get(i));
        }
    }

    /** Appends the hidden column of a {@code $record} variable, and gives its position. */
    int declare(ScopedVariable variable) {
        initial.add(variable.initial());
        return add(variable.column(), Columns.NONE);
    }

    /** Appends a column that is copied from the input position {@code from}, and gives its position. */
    int keep(Column column, int from) {
        initial.add(Value.NULL);
        return add(column, from);
    }

    /** The input position that the column holds unless it is emitted, or {@link Columns#NONE}. */
    int inputOf(String column) {
        Integer position = positions.get(column);
        return position == null ? Columns.NONE : entries.get(position).from;
    }

    /** The position that an {@code emit} of this column sets. */
    int emit(String column) {
        Integer known = positions.get(column);
        if (known == null) {
            initial.add(Value.NULL);
        }
        int position = known != null ? known : add(Column.of(column, Type.NULL), Columns.NONE);
        Entry entry = entries.get(position);
        if (emitted.putIfAbsent(column, entry) == null && anyRecord) {
            entry.mayHold(null);
        }
        return position;
    }

    /** Notes that a record may leave here, with the emits that are visible now. */
    void recordLeaves() {
        anyRecord = true;
        emitted.forEach((column, entry) -> entry.mayHold(context.names.emitted(column)));
    }

    CheckedScript.Output build(boolean complete) {
        Columns input = context.columns;
        List<Column> columns = new ArrayList<>();
        Map<String, Supplier<List<String>>> lineage = new HashMap<>();
        Set<String> computed = new HashSet<>();
        for (Entry entry : entries) {
            Column column = entry.untouched;
            if (entry.computed) {
                computed.add(column.name());
            }
            if (entry.type != null) {
                columns.add(Column.of(column.name(), entry.type));
                lineage.put(column.name(), () -> input.names(entry.lineage));
                continue;
            }
            columns.add(column);
            if (!column.hidden()) {
                lineage.put(column.name(),
                        () -> entry.from == Columns.NONE ? List.of() : List.of(input.at(entry.from).name()));
            }
        }
        return new CheckedScript.Output(new Schema(columns), inherited, List.copyOf(initial),
                List.copyOf(emitted.keySet()),
                column -> lineage.getOrDefault(column, List::of).get(), computed, complete);
    }

    private int add(Column column, int from) {
        if (!column.hidden()) {
            positions.putIfAbsent(column.name(), entries.size());
        }
        entries.add(new Entry(column, from));
        return entries.size() - 1;
    }
}
