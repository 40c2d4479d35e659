package dev.clinker.format;

import dev.clinker.record.DateTimeValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;

/** The format's half of an output's {@code acknowledge}. It reads the source's files anew, and takes no rows. */
public interface AnswerPlan extends WritePlan {

    /** One serves all the files of an output, since control numbers go on from one to the next. */
    Answerer answerer(Settings settings);

    @Override
    default boolean needsFixedColumns() {
        return false;
    }

    @Override
    default FormatWriter open(WriteContext context) {
        throw new IllegalStateException("an output with `acknowledge` takes no rows");
    }

    /**
     * @param envelope the values of that block of {@code set}
     * @param header those of the block {@code header}, for the answer of this number in the output, from 1
     * @param mostMessages of a file, after which a preview needs no more answers
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or shown.
    record Settings(Value[] envelope, LongFunction<Value[]> header, DateTimeValue jobStart, Resources resources,
            long mostMessages) {}

    /** Belongs to one thread. What cannot be written throws a {@link RecordFailure}. */
    interface Answerer {

        /** The stream stays open. */
        void startFile(OutputStream out) throws IOException;

        /**
         * Answers the messages of one file that was received, and says how many answers it wrote.
         *
         * @param hasFailed whether a row of the message at this place failed; ask in ascending order
         */
        long answer(ReadContext received, LongPredicate hasFailed) throws IOException;

        Optional<ControlNumbersUsed> endFile() throws IOException;
    }
}
