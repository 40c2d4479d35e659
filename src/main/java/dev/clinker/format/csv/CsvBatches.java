package dev.clinker.format.csv;

import dev.clinker.batch.Batch;
import dev.clinker.batch.BatchCursor;
import dev.clinker.batch.CarriedColumns;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Origins;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.format.BadFile;
import dev.clinker.format.ReadContext;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.table.Binding;
import dev.clinker.format.text.TextChunk;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The records of one indexed chunk, converted a column at a time. A record that is irregular, or has a cell that fails,
 * is read again as a row, which gives its values or its failure.
 */
final class CsvBatches implements BatchCursor {
    private final TextChunk chunk;
    private final CsvIndex index;
    private final Binding binding;
    private final ReadContext context;
    private final CsvScanner cells;
    private final CsvReader.Rows rows;
    /** Those before any bytes that do not decode. */
    private final int soundRecords;
    private final long[] slices;
    private final int[] left;
    private int first;
    /** Held back until the records before it have been given. */
    private @Nullable BadFile fault;

    CsvBatches(TextChunk chunk, CsvIndex index, CsvLayout layout, ReadContext context) {
        this.chunk = chunk;
        this.index = index;
        this.binding = layout.binding();
        this.context = context;
        this.cells = new CsvScanner(layout.dialect(), chunk.bytes());
        this.rows = new CsvReader.Rows(layout, cells);
        this.soundRecords = soundRecords(chunk, index);
        int width = binding.columnCount() + binding.carriedNames().size();
        this.slices = new long[Math.min(Batch.rowsFor(width), soundRecords)];
        this.left = new int[slices.length + 1];
    }

    @Override
    public @Nullable Batch next() {
        if (fault != null) {
            throw fault;
        }
        int size = Math.min(slices.length, soundRecords - first);
        if (size == 0) {
            if (soundRecords < index.records()) {
                throw chunk.undecodable();
            }
            return null;
        }
        Deferred deferred = new Deferred(size);
        Origins.InFile origins = new Origins.InFile(context.file(), new long[size], new long[size]);
        for (int row = 0; row < size; row++) {
            origins.records()[row] = chunk.firstRow() + first + row;
            origins.lines()[row] = chunk.firstLine() + index.linesBefore(first + row);
            if (!index.isRegular(first + row) || hasUnnamedText(first + row)) {
                deferred.add(row);
            }
        }
        Vector[] columns = new Vector[binding.columnCount()];
        Arrays.setAll(columns, column -> column(column, size, deferred));
        Vector[] carried = new Vector[binding.carriedNames().size()];
        Arrays.setAll(carried, field -> carried(field, size, deferred));
        List<Batch.BadRecord> bad = new ArrayList<>();
        Selection again = deferred.rows();
        int end = size;
        for (int i = 0; i < again.count() && fault == null; i++) {
            int row = again.rows()[i];
            try {
                readAgain(row, origins.get(row), columns, carried);
            } catch (RecordFailure failure) {
                bad.add(new Batch.BadRecord(row, failure));
            } catch (BadFile last) {
                fault = last;
                end = row;
            }
        }
        first += size;
        return Batch.of(end, columns, new CarriedColumns.Uniform(binding.carriedNames(), carried), origins)
                .withBadRecords(bad);
    }

    private Vector column(int column, int size, Deferred deferred) {
        Converter converter = binding.converter(column);
        int cell = binding.cellOf(column);
        boolean isLive = context.isLive().test(column);
        if (cell == Binding.NO_CELL) {
            return absent(converter, size, deferred);
        }
        if (!isLive && converter.takesAnyText()) {
            return Vector.NULLS;
        }
        Vector values = converter.newVector(chunk.bytes(), size);
        index.slices(cell, first, size, slices);
        int count = converter.everydayTexts(chunk.bytes(), slices, size, values, left);
        for (int i = 0; i < count; i++) {
            try {
                if (!deferred.contains(left[i])) {
                    values.set(left[i], convert(left[i], cell, converter));
                }
            } catch (RecordFailure | BadFile metAgain) {
                deferred.add(left[i]);
            }
        }
        return isLive ? values : Vector.NULLS;
    }

    private Value convert(int row, int cell, Converter converter) {
        long slice = slices[row];
        if (Vector.start(slice) < Vector.end(slice) || index.start(first + row, cell) == index.end(first + row, cell)) {
            return converter.text(chunk.bytes(), Vector.start(slice), Vector.end(slice));
        }
        return scanned(row, cell).convert(0, converter);
    }

    private static Vector absent(Converter converter, int size, Deferred deferred) {
        try {
            return Vector.constant(converter.absent(), size);
        } catch (RecordFailure metAgain) {
            deferred.addAll(Selection.all(size));
            return Vector.NULLS;
        }
    }

    private Vector carried(int field, int size, Deferred deferred) {
        int cell = binding.cellOfCarried(field);
        Vector texts = Vector.over(chunk.bytes(), size);
        index.slices(cell, first, size, texts.longs());
        boolean trims = binding.undeclared().trims();
        for (int row = 0; row < size; row++) {
            if ((trims || isLeftOut(texts, row, cell)) && !deferred.contains(row)) {
                texts.set(row, binding.undeclared().text(scanned(row, cell).asRead(0)));
            }
        }
        return texts;
    }

    private boolean isLeftOut(Vector texts, int row, int cell) {
        return texts.longs()[row] == 0 && index.isRegular(first + row)
                && index.start(first + row, cell) < index.end(first + row, cell);
    }

    /** The scanner, at a row of just this cell. */
    private CsvScanner scanned(int row, int cell) {
        cells.scan(index.start(first + row, cell), index.end(first + row, cell));
        return cells;
    }

    private boolean hasUnnamedText(int record) {
        for (int cell = binding.namedCells(); cell < rows.width(); cell++) {
            if (index.start(record, cell) < index.end(record, cell)) {
                return true;
            }
        }
        return false;
    }

    @SuppressWarnings("ReferenceEquality")
    private void readAgain(int row, Origin origin, Vector[] columns, Vector[] carried) {
        cells.scan(index.start(first + row), chunk.end());
        Row read = rows.record(origin);
        for (int column = 0; column < columns.length; column++) {
            if (columns[column] != Vector.NULLS) {
                columns[column].set(row, read.get(column));
            }
        }
        for (int field = 0; field < carried.length; field++) {
            carried[field].set(row, read.carried().values()[field]);
        }
    }

    private static int soundRecords(TextChunk chunk, CsvIndex index) {
        int validEnd = chunk.validEnd();
        int count = index.records();
        if (validEnd < chunk.end()) {
            do {
                count--;
            } while (count > 0 && index.start(count) > validEnd);
        }
        return Math.max(count, 0);
    }
}
