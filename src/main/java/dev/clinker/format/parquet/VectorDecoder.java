package dev.clinker.format.parquet;

import dev.clinker.batch.Vector;
import dev.clinker.format.text.Utf8;
import dev.clinker.record.Value;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Turns the pages of a column that has one value to a record into vectors. One thread at a time may use it. */
final class VectorDecoder {
    private final Element.Scalar column;
    private final ScalarType type;
    private final FieldValues.Fault fault;
    private final Queue<DataPage> pages;
    private @Nullable DataPage page;
    private int leftInPage;
    private FieldValues.@Nullable Fault @Nullable [] faults;

    /** @param pages holds those of the next rows by the time that they are asked for */
    VectorDecoder(String name, Element.Scalar column, ScalarType type, Queue<DataPage> pages) {
        this.column = column;
        this.type = type;
        this.fault = new FieldValues.Fault(name, type.problem());
        this.pages = pages;
    }

    FieldValues next(int rows) {
        DataPage first = page();
        Vector vector = type.isText() && rows <= leftInPage
                ? Vector.over(first.bytes(), rows)
                : Vector.of(type.kind(), rows);
        faults = null;
        long mostTextBytes = 0;
        int from = 0;
        while (from < rows) {
            DataPage current = page();
            int to = from + Math.min(rows - from, leftInPage);
            readStored(current, vector, from, to);
            interpret(current, vector, from, to);
            mostTextBytes = Math.max(mostTextBytes, type.isText() ? current.bytes().length : 0);
            leftInPage -= to - from;
            page = leftInPage == 0 ? null : current;
            from = to;
        }
        return new FieldValues(vector, faults, mostTextBytes);
    }

    private DataPage page() {
        if (page == null) {
            page = pages.remove();
            page.open(charged -> {});
            leftInPage = page.entries();
        }
        return page;
    }

    /** Gives each row a tag of 0 and its stored value, or makes it null. */
    private void readStored(DataPage source, Vector vector, int from, int to) {
        byte[] tags = vector.tags();
        long[] longs = vector.longs();
        int present = column.present();
        if (source.definitions().skipRepeated(present, to - from)) {
            Arrays.fill(tags, from, to, (byte) 0);
            source.read(longs, from, to);
            return;
        }
        source.definitions().read(longs, from, to);
        int end = from;
        for (int row = from; row < to; row++) {
            tags[row] = longs[row] == present ? 0 : Vector.NULL;
            end += 1 + tags[row];
        }
        source.read(longs, from, end);
        for (int row = to - 1; row >= end; row--) {
            longs[row] = tags[row] == 0 ? longs[--end] : 0;
        }
    }

    private void interpret(DataPage source, Vector vector, int from, int to) {
        ScalarType.Direct direct = type.direct();
        if (direct != null) {
            interpretNumbers(direct, source.bytes(), vector, from, to);
        } else if (type.isText()) {
            interpretTexts(source, vector, from, to);
        } else {
            for (int row = from; row < to; row++) {
                if (!vector.isNull(row)) {
                    interpretOne(source.bytes(), vector, row);
                }
            }
        }
    }

    private void interpretNumbers(ScalarType.Direct direct, byte[] bytes, Vector vector, int from, int to) {
        byte[] tags = vector.tags();
        long[] longs = vector.longs();
        byte tag = direct.tag();
        if (direct.coversAll()) {
            for (int row = from; row < to; row++) {
                // A null has every bit set already.
                tags[row] |= tag;
            }
            return;
        }
        for (int row = from; row < to; row++) {
            if (direct.covers(longs[row])) {
                longs[row] *= direct.factor();
            } else if (tags[row] == 0) {
                interpretOne(bytes, vector, row);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void interpretTexts(DataPage source, Vector vector, int from, int to) {
        byte[] bytes = source.bytes();
        Dictionary dictionary = source.dictionary();
        boolean checked = dictionary != null && dictionary.isText();
        if (checked && bytes == vector.text()) {
            return;
        }
        long[] slices = vector.longs();
        for (int row = from; row < to; row++) {
            if (vector.isNull(row)) {
                continue;
            }
            int start = Vector.start(slices[row]);
            int end = Vector.end(slices[row]);
            if (checked || Utf8.validUpTo(bytes, start, end) == end) {
                vector.setText(row, bytes, start, end);
            } else {
                interpretOne(bytes, vector, row);
            }
        }
    }

    private void interpretOne(byte[] bytes, Vector vector, int row) {
        Value value = type.reader().read(vector.longs()[row], bytes);
        if (value != null) {
            vector.set(row, value);
            return;
        }
        vector.setNull(row);
        if (faults == null) {
            faults = new FieldValues.Fault[vector.tags().length];
        }
        faults[row] = fault;
    }
}
