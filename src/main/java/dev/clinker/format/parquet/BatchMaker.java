package dev.clinker.format.parquet;

import dev.clinker.batch.Batch;
import dev.clinker.batch.CarriedColumns;
import dev.clinker.batch.Origins;
import dev.clinker.batch.Vector;
import dev.clinker.format.ReadContext;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.convert.Failures;
import dev.clinker.format.nested.RecordMeter;
import dev.clinker.format.nested.TreePlan;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes batches of a source's columns from the fields of one file. Any thread may use it. */
final class BatchMaker {
    private static final int ABSENT = -1;
    private static final long[] NO_LINES = new long[Batch.MAX_ROWS];

    private final List<Converter> converters;
    private final ReadContext context;
    private final int[] fieldOfColumn;
    /** Null for a column whose field is not read. */
    private final @Nullable ColumnFit[] fits;
    private final int[] carriedFields;
    private final List<String> carriedNames;

    /**
     * @param names of the fields
     * @param flatTypes of those among them that are decoded into flat values
     * @param unread the fields that are left null, and need no checks
     */
    BatchMaker(List<String> names, Map<String, ScalarType> flatTypes, Set<String> unread, TreePlan plan,
            ReadContext context) {
        this.converters = plan.converters();
        this.context = context;
        this.fieldOfColumn = new int[converters.size()];
        Arrays.fill(fieldOfColumn, ABSENT);
        for (int field = 0; field < names.size(); field++) {
            for (int column : plan.columnsOf(names.get(field))) {
                fieldOfColumn[column] = field;
            }
        }
        this.fits = new ColumnFit[converters.size()];
        for (int column = 0; column < fits.length; column++) {
            String field = converters.get(column).column().field();
            if (!unread.contains(field)) {
                fits[column] = new ColumnFit(converters.get(column), flatTypes.get(field));
            }
        }
        this.carriedFields = IntStream.range(0, names.size())
                .filter(field -> plan.columnsOf(names.get(field)).length == 0)
                .toArray();
        this.carriedNames = IntStream.of(carriedFields).mapToObj(names::get).toList();
    }

    List<String> carriedNames() {
        return carriedNames;
    }

    /** @param recordsBefore in the file */
    Batch make(FieldValues[] fields, int rows, long recordsBefore) {
        checkRecordSize(fields, rows);
        BitSet bad = new BitSet();
        for (FieldValues field : fields) {
            for (int row = 0; field.hasFaults() && row < rows; row++) {
                bad.set(row, bad.get(row) || field.faultAt(row) != null);
            }
        }
        Vector[] columns = new Vector[fits.length];
        for (int column = 0; column < columns.length; column++) {
            ColumnFit fit = fits[column];
            columns[column] = fit == null ? Vector.NULLS : fit.apply(vectorOf(column, fields), rows, bad::set);
        }
        Vector[] carried = new Vector[carriedFields.length];
        Arrays.setAll(carried, i -> fields[carriedFields[i]].vector());
        long[] records = new long[rows];
        for (int row = 0; row < rows; row++) {
            records[row] = recordsBefore + row + 1;
        }
        Origins origins = new Origins.InFile(context.file(), records, NO_LINES);
        Batch batch = Batch.of(rows, columns, new CarriedColumns.Uniform(carriedNames, carried), origins);
        return bad.isEmpty()
                ? batch
                : batch.withBadRecords(bad.stream()
                        .mapToObj(row -> new Batch.BadRecord(row, badRecord(fields, row, origins.get(row))))
                        .toList());
    }

    private Vector vectorOf(int column, FieldValues[] fields) {
        return fieldOfColumn[column] == ABSENT ? Vector.NULLS : fields[fieldOfColumn[column]].vector();
    }

    private Value convert(int column, FieldValues[] fields, int row) {
        return converters.get(column).value(vectorOf(column, fields).get(row));
    }

    private void checkRecordSize(FieldValues[] fields, int rows) {
        int recordSize = context.resources().recordSize();
        long most = 0;
        for (FieldValues field : fields) {
            most += field.mostTextBytes();
        }
        if (most <= recordSize) {
            return;
        }
        RecordMeter meter = new RecordMeter(recordSize);
        meter.restart(0);
        for (int row = 0; row < rows; row++) {
            long length = 0;
            for (FieldValues field : fields) {
                length += field.mostTextBytes() == 0 ? 0 : field.vector().textLength(row);
            }
            meter.checkLength(length);
        }
    }

    private RecordFailure badRecord(FieldValues[] fields, int row, Origin origin) {
        SequencedMap<String, Value> asRead = new LinkedHashMap<>();
        for (int column = 0; column < fits.length; column++) {
            asRead.put(converters.get(column).column().name(), vectorOf(column, fields).get(row));
        }
        for (int i = 0; i < carriedFields.length; i++) {
            asRead.put(carriedNames.get(i), fields[carriedFields[i]].vector().get(row));
        }
        return Failures.inRecord(firstFailure(fields, row), origin, new MapValue(asRead))
                .converting(fits.length, column -> convert(column, fields, row));
    }

    private RecordFailure firstFailure(FieldValues[] fields, int row) {
        for (FieldValues field : fields) {
            FieldValues.Fault fault = field.faultAt(row);
            if (fault != null) {
                return fault.failure();
            }
        }
        try {
            for (int column = 0; column < fits.length; column++) {
                if (fits[column] != null) {
                    convert(column, fields, row);
                }
            }
        } catch (RecordFailure failure) {
            return failure;
        }
        throw new IllegalStateException("a bad record has no fault");
    }
}
