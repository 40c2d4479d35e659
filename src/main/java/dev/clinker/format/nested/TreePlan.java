package dev.clinker.format.nested;

import dev.clinker.format.convert.Converter;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.convert.Undeclared;
import dev.clinker.format.schema.SplitToRows;
import dev.clinker.record.JsonValues;
import dev.clinker.record.Kind;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.ArrayUtils;

/** What a source wants of each dotted field. Immutable. */
public final class TreePlan {
    /** Bounds what is kept of a name that is nearly all dots. */
    private static final int MAX_CONTAINERS_PER_FIELD = JsonValues.MAX_DEPTH;

    private final SourceColumns columns;
    private final List<SplitToRows> splits;
    private final TreeDialect dialect;
    private final Map<String, int[]> columnsByField = new HashMap<>();
    private final Map<String, Integer> splitsByField = new HashMap<>();
    private final Set<String> containers = new HashSet<>();

    public TreePlan(SourceColumns columns, List<SplitToRows> splits, TreeDialect dialect) {
        this.columns = columns;
        this.splits = List.copyOf(splits);
        this.dialect = dialect;
        for (int i = 0; i < converters().size(); i++) {
            columnsByField.merge(converters().get(i).column().field(), new int[]{i}, ArrayUtils::addAll);
        }
        for (int i = 0; i < splits.size(); i++) {
            splitsByField.put(splits.get(i).field().value(), i);
        }
        columnsByField.keySet().forEach(this::addContainersOf);
        splitsByField.keySet().forEach(this::addContainersOf);
    }

    public SourceColumns columns() {
        return columns;
    }

    /** By position in the schema. */
    public List<Converter> converters() {
        return columns.converters();
    }

    public List<SplitToRows> splits() {
        return splits;
    }

    /** The positions of the columns that read the field. Nobody changes the array. */
    public int[] columnsOf(String field) {
        return columnsByField.getOrDefault(field, ArrayUtils.EMPTY_INT_ARRAY);
    }

    /** Whether a field that is declared or split lies under this name. */
    public boolean isContainer(String name) {
        return containers.contains(name);
    }

    /** An undeclared value as it is carried. */
    public Value carried(Value asRead) {
        if (!(asRead instanceof StringValue text)) {
            return asRead;
        }
        StringValue kept = undeclared().text(text);
        return kept.isEmpty() && dialect == TreeDialect.ELEMENTS ? Value.NULL : kept;
    }

    boolean declares(String field) {
        return columnsByField.containsKey(field);
    }

    /** Whether only {@code string} columns read the field, and none reads a field under it. */
    boolean readsOnlyAsText(String field) {
        int[] readers = columnsOf(field);
        for (int column : readers) {
            if (converters().get(column).column().type().kind() != Kind.STRING) {
                return false;
            }
        }
        return readers.length > 0 && !isContainer(field);
    }

    /** Whether one of the entries that follow the first {@code done} splits this field to rows. */
    boolean isSplitAfter(int done, String field) {
        return done < splits.size() && splitsByField.getOrDefault(field, -1) >= done;
    }

    Undeclared undeclared() {
        return columns.undeclared();
    }

    TreeDialect dialect() {
        return dialect;
    }

    private void addContainersOf(String field) {
        int dot = field.indexOf('.');
        for (int count = 0; dot >= 0 && count < MAX_CONTAINERS_PER_FIELD; count++) {
            containers.add(field.substring(0, dot));
            dot = field.indexOf('.', dot + 1);
        }
    }
}
