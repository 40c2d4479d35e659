package dev.clinker.format;

import dev.clinker.record.Category;
import dev.clinker.record.Column;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The format's half of an output's {@code edit}: it finds the segments and items that the rules name, and the engine
 * works out their new values. Its writers take rows whose first value is an edited {@link #MESSAGE}.
 */
public interface EditPlan extends WritePlan {

    /** The column in which a row keeps the message that it was read from. */
    Column MESSAGE = Column.hidden("$kept", Type.ANY);

    /** For one thread. */
    Editor editor();

    /**
     * Works on one message at a time. Its {@link RecordFailure}s name a path as their field. Those of the category
     * {@link Category#UNWRITABLE_RECORD} quote no value; any other may.
     */
    interface Editor {

        /** Turns to the next message, however the last one ended. */
        void open(Value message);

        /** As it was read; empty if it has none. */
        String controlId();

        /** Runs a rule on the result of those before it, and says whether it matched any segment. */
        boolean apply(int rule, Evaluation evaluation);

        /** The message as it now is. */
        Value finish();

        /** The id of a segment that counts lines of which some were dropped, and which no rule sets; or null. */
        @Nullable
        String staleCount();

        /** How many characters of its new values the option {@code replace_delimiters} has replaced. */
        long replaced();

        /** A message's own segments, for people to read. */
        StringValue text(Value message);
    }

    /** One rule's expressions, over the row of the message at hand. */
    interface Evaluation {

        /** Whether the rule's {@code when} holds. */
        boolean applies();

        /**
         * Turns to a segment that matches; false to leave it alone.
         *
         * @param key the items that its {@code lookup} names, if the rule has one
         */
        boolean turnTo(List<Value> key);

        /**
         * @param path its place in the rule's {@code set}
         * @param item what {@code it} is
         */
        Value valueOf(int path, Value item);
    }
}
