package dev.clinker.format.nested;

import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.ValueText;

/** The two ways in which trees hold several values, and nothing. */
public enum TreeDialect {
    /** JSON and Parquet: several values are an array, and a column may take a whole object. */
    OBJECTS,
    /** XML: several values are repeated elements, an element is always taken apart, and empty text means null. */
    ELEMENTS;

    /** For a field that stands more than once, where one value is wanted. */
    RecordFailure repeated(String field, int times) {
        String problem = switch (this) {
            case OBJECTS -> " is given more than once, by nested keys or keys with dots in them";
            case ELEMENTS ->
                " occurs " + times + " times; read it with a column that has `multiple: true`, or list it in "
                        + "`split_to_rows`";
        };
        return new RecordFailure(Category.MALFORMED_RECORD, "the field " + ValueText.quote(field) + problem)
                .inField(field);
    }
}
