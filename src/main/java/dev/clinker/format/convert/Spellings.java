package dev.clinker.format.convert;

import dev.clinker.record.Kind;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one source spells its values: the user's options, and the habits of its format.
 *
 * @param nullValues texts that mean null in a nullable column
 * @param trim whether {@code string}, {@code any} and undeclared text is trimmed
 */
public record Spellings(Separators separators, List<String> nullValues, boolean trim, Empty empty,
        @Nullable Extra extra) {
    /** Those of JSON under default options. */
    public static final Spellings STANDARD = new Spellings(Separators.Found.NOTHING, List.of(), false, Empty.IS_TEXT,
            null);

    public Spellings {
        nullValues = List.copyOf(nullValues);
    }

    public Spellings withEmpty(Empty meaning) {
        return new Spellings(separators, nullValues, trim, meaning, extra);
    }

    public Spellings withExtra(Extra further) {
        return new Spellings(separators, nullValues, trim, empty, further);
    }

    /** What empty text gives in a nullable {@code string} or an {@code any} column. */
    public enum Empty {
        /** The empty string, as in JSON. */
        IS_TEXT,
        /** Null in a {@code string} column of single values, unless it stands in quotes, as in CSV. */
        IS_NULL_UNLESS_QUOTED,
        /** Null, in a format that has no other way to say it. */
        IS_NULL
    }

    /** Spellings that a format reads besides the standard ones, in columns that have no {@code format}. */
    @FunctionalInterface
    public interface Extra {
        /**
         * Asked about trimmed text that no standard spelling of {@code kind} fits. Gives a value of that kind, or null.
         */
        @Nullable
        Value read(Kind kind, StringValue text);
    }
}
