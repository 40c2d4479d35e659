package dev.clinker.format.edi.scope;

import dev.clinker.format.edi.segment.Segment;
import dev.clinker.record.BoolValue;
import dev.clinker.record.Category;
import dev.clinker.record.MapValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/**
 * What a gathered row holds for a column: null, text, an array of texts, or one of two marks. The marks are values
 * too, so that a row can wait on disk.
 */
public final class GatheredValues {
    /** No block so far has a segment for the column. */
    static final Value OPEN = BoolValue.FALSE;

    private static final int ROW_BYTES = 96;
    private static final String PROBLEM = "problem";
    private static final String CATEGORY = "category";
    private static final String TEXT = "text";

    private GatheredValues() {}

    /**
     * The value, or null if no block had one.
     *
     * @throws RecordFailure if its segment could not be taken apart
     */
    public static Value value(Value gathered) {
        if (gathered instanceof MapValue failed) {
            Category category = Category.valueOf(failed.get(CATEGORY).toString());
            throw new RecordFailure(category, failed.get(PROBLEM).toString()).withValue(failed.get(TEXT));
        }
        return isOpen(gathered) ? Value.NULL : gathered;
    }

    /** Like {@link #value}, but with the segment's text for a failure. */
    public static Value asRead(Value gathered) {
        return gathered instanceof MapValue failed ? failed.get(TEXT) : value(gathered);
    }

    /** About how much memory a row takes. */
    public static long bytes(Row row) {
        long bytes = ROW_BYTES;
        for (Value value : row.values()) {
            bytes += Values.retainedSize(value);
        }
        return bytes;
    }

    static boolean isOpen(Value gathered) {
        return gathered instanceof BoolValue;
    }

    static Value failed(RecordFailure failure, Segment segment) {
        SequencedMap<String, Value> mark = new LinkedHashMap<>();
        mark.put(PROBLEM, StringValue.of(failure.message()));
        mark.put(CATEGORY, StringValue.of(failure.category().name()));
        mark.put(TEXT, segment.text().detached());
        return new MapValue(mark);
    }
}
