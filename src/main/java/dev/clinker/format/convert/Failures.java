package dev.clinker.format.convert;

import dev.clinker.record.Category;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;

/** Gives the bad records of all formats one form: the line, then the column, then the value and its fault. */
public final class Failures {
    private Failures() {}

    /** What a reader throws for a bad record: the failure with its line, and the record as it was read. */
    public static RecordFailure inRecord(RecordFailure failure, Origin origin, MapValue asRead) {
        String sheet = origin.document().sheet() instanceof StringValue name
                ? "sheet " + ValueText.quote(name) + ", "
                : "";
        RecordFailure placed = origin.line() == 0 ? failure : prefixed(sheet + "line " + origin.line() + ": ", failure);
        return placed.readAt(origin, asRead);
    }

    /** What a writer throws for a value that its format cannot hold. */
    public static RecordFailure unwritable(String column, Value value, String problem) {
        return new RecordFailure(Category.UNWRITABLE_RECORD, "column `" + column + "`: " + problem)
                .inField(column)
                .withValue(value);
    }

    /** The same failure, whose message ends with {@code advice}. */
    public static RecordFailure advising(RecordFailure failure, String advice) {
        return reworded(failure, failure.message() + advice);
    }

    static RecordFailure prefixed(String prefix, RecordFailure failure) {
        return reworded(failure, prefix + failure.message());
    }

    private static RecordFailure reworded(RecordFailure failure, String message) {
        RecordFailure longer = new RecordFailure(failure.category(), message);
        if (failure.field() != null) {
            longer.inField(failure.field());
        }
        if (failure.value() != null) {
            longer.withValue(failure.value());
        }
        return failure.span() == null ? longer : longer.at(failure.span());
    }
}
