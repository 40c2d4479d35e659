package dev.clinker.format;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.Category;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an output's {@code set} and {@code after} say, as a format needs it. A format gives the paths their meaning,
 * and gets the values of each block in the order of its items.
 *
 * @param levels outermost first. The first is the message, whose {@code set} is the block {@code header} and whose
 *        {@code after} is {@code summary}.
 * @param span of {@code set}, for a mistake that has no nearer place
 */
public record OutputBlocks(List<Item> envelope, List<Level> levels, Messages messages, Span span) {
    public static final int MESSAGE = 0;

    /** How many messages a file may hold. */
    public enum Messages {
        /** All rows make one message, or the path names a file for each. */
        ONE,
        /** A {@code split} starts a file for each. */
        ONE_BY_SPLIT,
        SEVERAL
    }

    /**
     * @param items those of {@code set}, and from {@code firstAfter} on those of {@code after}
     * @param mayBeAbsent whether all its {@code group_by} columns may be null, so that its inner blocks move up
     */
    public record Level(Spanned<String> name, List<Item> items, int firstAfter, boolean mayBeAbsent) {}

    /**
     * One path with its expression.
     *
     * @param constant the value, if the plan knows it
     * @param readsRows whether the value comes from the rows, so that an empty one can leave out what holds it
     * @param span of the expression
     */
    public record Item(Spanned<String> path, Type type, @Nullable Value constant, boolean readsRows, Span span) {

        public RecordFailure unwritable(String problem) {
            return new RecordFailure(Category.UNWRITABLE_RECORD, "cannot write `" + path.value() + "`: " + problem)
                    .inField(path.value())
                    .at(span);
        }
    }

    public static boolean isEmpty(Value value) {
        if (value instanceof StringValue text) {
            return text.isEmpty();
        }
        return value instanceof NullValue || (value instanceof ArrayValue array && array.items().isEmpty());
    }

    public Level message() {
        return levels.get(MESSAGE);
    }

    /** Refuses the block {@code envelope}, for a format that has none. */
    public void refuseEnvelope(String format, Diagnostics diagnostics) {
        if (!envelope.isEmpty()) {
            diagnostics.error(Code.CONFLICT, envelope.getFirst().path().span(),
                    "an output of type `" + format + "` has no `envelope`").help("put these paths in `header`");
        }
    }
}
