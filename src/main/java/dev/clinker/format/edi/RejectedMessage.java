package dev.clinker.format.edi;

import dev.clinker.format.convert.Failures;
import dev.clinker.format.edi.RecordExtractor.RawRecord;
import dev.clinker.record.Document;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.SourceFile;
import dev.clinker.record.Value;
import dev.clinker.record.Values;

/** A whole message is one bad record. It may quote the user's data: never log it. */
public final class RejectedMessage extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final RecordFailure failure;
    private final transient MapValue asRead;
    private final transient Document document;
    private final long line;

    /** @param asRead what the reject holds in place of a record's fields */
    public RejectedMessage(RecordFailure failure, MapValue asRead, Document document, long line) {
        super(null, null, false, false);
        this.failure = failure;
        this.asRead = asRead;
        this.document = document;
        this.line = line;
    }

    RejectedMessage converting(Schema columns, ColumnReader[] readers) {
        failure.converting(readers.length, position -> {
            Value field = asRead.entries().get(columns.column(position).name());
            return field == null ? Value.NULL : readers[position].read(field);
        });
        return this;
    }

    RawRecord toRecord(SourceFile file, long number) {
        Origin origin = new Origin(file, number, line, document);
        return new RawRecord() {
            @Override
            public Row toRow() {
                throw Failures.inRecord(failure, origin, asRead);
            }

            @Override
            public long bytes() {
                return Values.retainedSize(asRead);
            }
        };
    }
}
