package dev.clinker.draft;

import dev.clinker.record.Type;
import java.util.LinkedHashMap;
import java.util.Map;

/** @param keys its further keys, such as {@code source_name} or {@code width} */
record ProposedColumn(String name, InferredType typing, boolean nullable, Map<String, Object> keys) {
    /** One that takes any text as it is. */
    static ProposedColumn text(String name) {
        return new ProposedColumn(name, InferredType.TEXT, true, Map.of());
    }

    ProposedColumn typed(InferredType replacement, boolean takesNull) {
        return new ProposedColumn(name, replacement, takesNull, keys);
    }

    ProposedColumn with(String key, Object value) {
        Map<String, Object> more = new LinkedHashMap<>(keys);
        more.put(key, value);
        return new ProposedColumn(name, typing, nullable, more);
    }

    /** The same column, reading the field of this name. */
    ProposedColumn reading(String field) {
        return field.equals(name) ? this : with("source_name", field);
    }

    ProposedColumn multiple() {
        return with("multiple", true);
    }

    boolean isMultiple() {
        return keys.containsKey("multiple");
    }

    /** The keys that an output needs to spell its dates. */
    Map<String, Object> forOutput() {
        Map<String, Object> entry = new LinkedHashMap<>(Map.of("name", name));
        entry.put("type", new Type(typing.kind(), nullable));
        if (!typing.format().isEmpty()) {
            entry.put("format", typing.format());
        }
        return entry;
    }

    Map<String, Object> forSource() {
        Map<String, Object> entry = forOutput();
        entry.putAll(keys);
        return entry;
    }
}
