package dev.clinker.format.convert;

import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import org.jspecify.annotations.Nullable;

/** Reads one type from UTF-8 that is trimmed and not empty. Explaining is kept apart, off the hot path. */
interface ValueParser {
    /** The value, or null if the text does not spell one. */
    @Nullable
    Value parse(byte[] bytes, int start, int end);

    /** Why {@link #parse} gave null, and what would settle it, as words that follow the quoted text. */
    String explain(StringValue text);

    /** A value that was read some other way, as the column holds it; null if it cannot. */
    default @Nullable Value fit(Value value) {
        return value;
    }
}
