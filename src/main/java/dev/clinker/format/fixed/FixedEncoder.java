package dev.clinker.format.fixed;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Vector;
import dev.clinker.format.BatchAtHand;
import dev.clinker.format.ParallelWritePlan.Encoder;
import dev.clinker.format.Warnings;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Carried;
import dev.clinker.record.CodePoints;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts each value of a row at its place in the layout. Belongs to one thread. */
final class FixedEncoder implements Encoder {
    private static final int ABSENT = -1;

    private final FixedWritePlan plan;
    private final Warnings warnings;
    private final Field[] fields;
    private final Value[] defaults;
    private final PositionUnit counting;
    private final FieldText text;
    private final byte[] lineEnd;
    private final int[] columnOfField;
    private final int width;
    private final BatchAtHand atHand = new BatchAtHand();
    private final ByteBuilder spelled = new ByteBuilder();
    private int[] carriedOfField;
    private List<String> carriedNames = Carried.NONE.names();

    FixedEncoder(FixedWritePlan plan, Schema columns, Warnings warnings) {
        this.plan = plan;
        this.warnings = warnings;
        this.fields = plan.layout().fields().toArray(Field[]::new);
        this.defaults = plan.defaults().toArray(Value[]::new);
        this.counting = plan.counting();
        this.text = new FieldText(counting, plan.options().text(), warnings);
        this.lineEnd = text.encode(plan.options().geometry().lineSeparator().text);
        this.columnOfField = Arrays.stream(fields).mapToInt(field -> columns.indexOf(field.name())).toArray();
        this.width = columns.size();
        this.carriedOfField = placesIn(carriedNames);
    }

    @Override
    public void encode(Row row, ByteBuilder out) {
        turnTo(row.carried().names());
        int position = 0;
        for (int i = 0; i < fields.length; i++) {
            text.fill(out, (byte) ' ', fields[i].start() - position);
            writeOrDefault(i, valueOf(i, row), out);
            position = fields[i].end();
        }
        out.append(lineEnd);
    }

    @Override
    public void encode(Batch batch, int row, ByteBuilder out) {
        if (counting == PositionUnit.ENCODED_BYTES || !atHand.turnTo(batch)) {
            encode(batch.row(row), out);
            return;
        }
        turnTo(atHand.carriedNames());
        int position = 0;
        for (int i = 0; i < fields.length; i++) {
            text.fill(out, (byte) ' ', fields[i].start() - position);
            Vector vector = vectorOf(i);
            if (!writeFlat(fields[i], vector, row, out)) {
                writeOrDefault(i, vector.get(row), out);
            }
            position = fields[i].end();
        }
        out.append(lineEnd);
    }

    private void turnTo(List<String> names) {
        if (!names.equals(carriedNames)) {
            carriedNames = names;
            carriedOfField = placesIn(carriedNames);
            plan.warnOfLeftOut("carried fields", carriedNames, warnings);
        }
    }

    private Vector vectorOf(int field) {
        if (columnOfField[field] != ABSENT) {
            return atHand.vector(columnOfField[field]);
        }
        return carriedOfField[field] == ABSENT ? Vector.NULLS : atHand.vector(width + carriedOfField[field]);
    }

    /** Tuned: writes everyday text or a number that fits. False, with nothing written, if it needs more care. */
    private boolean writeFlat(Field field, Vector vector, int row, ByteBuilder out) {
        int tag = vector.tags()[row];
        long flat = vector.longs()[row];
        if (tag < 0 || field.isCoded()) {
            return false;
        }
        if (vector.kind() == Kind.STRING) {
            byte[] bytes = vector.text();
            int start = Vector.start(flat);
            int end = Vector.end(flat);
            if (ByteSearch.nonAsciiOrControl(bytes, start, end) == end) {
                return writePadded(field, bytes, start, end, end - start, out);
            }
            int positions = counting == PositionUnit.CODE_POINTS ? CodePoints.count(bytes, start, end) : end - start;
            return ByteSearch.lineEnd(bytes, start, end) == end
                    && writePadded(field, bytes, start, end, positions, out);
        }
        if (vector.kind() != Kind.INT && vector.kind() != Kind.DECIMAL) {
            return false;
        }
        spelled.setLength(0);
        ValueText.appendDecimal(spelled, flat, tag);
        return writePadded(field, spelled.array(), 0, spelled.length(), spelled.length(), out);
    }

    private boolean writePadded(Field field, byte[] bytes, int start, int end, int positions, ByteBuilder out) {
        int padding = field.width() - positions;
        if (padding < 0 || (field.pad() == '0' && start < end && bytes[start] == '-')) {
            return false;
        }
        if (field.onRight()) {
            text.fill(out, field.pad(), padding);
            out.append(bytes, start, end);
        } else {
            text.fill(out.append(bytes, start, end), field.pad(), padding);
        }
        return true;
    }

    private void writeOrDefault(int field, Value value, ByteBuilder out) {
        text.write(fields[field], value instanceof NullValue ? defaults[field] : value, out);
    }

    private Value valueOf(int field, Row row) {
        if (columnOfField[field] != ABSENT) {
            return row.get(columnOfField[field]);
        }
        return carriedOfField[field] == ABSENT ? Value.NULL : row.carried().values()[carriedOfField[field]];
    }

    private int[] placesIn(List<String> names) {
        Map<String, Integer> places = new HashMap<>();
        names.forEach(name -> places.put(name, places.size()));
        return Arrays.stream(fields).mapToInt(field -> places.getOrDefault(field.name(), ABSENT)).toArray();
    }
}
