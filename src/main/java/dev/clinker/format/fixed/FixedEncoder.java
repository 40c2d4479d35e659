package dev.clinker.format.fixed;

import dev.clinker.format.ParallelWritePlan.Encoder;
import dev.clinker.format.Warnings;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Carried;
import dev.clinker.record.NullValue;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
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
    private final FieldText text;
    private final byte[] lineEnd;
    private final byte space;
    private final int[] columnOfField;
    private int[] carriedOfField;
    private List<String> carriedNames = Carried.NONE.names();

    FixedEncoder(FixedWritePlan plan, Schema columns, Warnings warnings) {
        this.plan = plan;
        this.warnings = warnings;
        this.fields = plan.layout().fields().toArray(Field[]::new);
        this.defaults = plan.defaults().toArray(Value[]::new);
        this.text = new FieldText(plan.counting(), plan.options().text(), warnings);
        this.lineEnd = text.encode(plan.options().geometry().lineSeparator().text);
        this.space = text.encodeAscii((byte) ' ');
        this.columnOfField = Arrays.stream(fields).mapToInt(field -> columns.indexOf(field.name())).toArray();
        this.carriedOfField = placesIn(carriedNames);
    }

    @Override
    public void encode(Row row, ByteBuilder out) {
        if (!row.carried().names().equals(carriedNames)) {
            carriedNames = row.carried().names();
            carriedOfField = placesIn(carriedNames);
            plan.warnOfLeftOut("carried fields", carriedNames, warnings);
        }
        int position = 0;
        for (int i = 0; i < fields.length; i++) {
            fill(out, space, fields[i].start() - position);
            Value value = valueOf(i, row);
            write(fields[i], value instanceof NullValue ? defaults[i] : value, out);
            position = fields[i].end();
        }
        out.append(lineEnd);
    }

    private Value valueOf(int field, Row row) {
        if (columnOfField[field] != ABSENT) {
            return row.get(columnOfField[field]);
        }
        return carriedOfField[field] == ABSENT ? Value.NULL : row.carried().values()[carriedOfField[field]];
    }

    private void write(Field field, Value value, ByteBuilder out) {
        if (value instanceof NullValue) {
            fill(out, space, field.width());
            return;
        }
        int padding = field.width() - text.spell(field, value);
        ByteBuilder bytes = text.bytes();
        int beforePadding = field.onRight() ? signLength(field, value, bytes) : bytes.length();
        out.append(bytes.array(), 0, beforePadding);
        fill(out, text.encodeAscii(field.pad()), padding);
        out.append(bytes.array(), beforePadding, bytes.length());
    }

    /** Zeros go between a minus sign and the digits. */
    private int signLength(Field field, Value value, ByteBuilder bytes) {
        boolean zeroPadded = field.pad() == '0' && (field.isNumber() || value.kind().isNumber());
        return zeroPadded && bytes.length() > 0 && bytes.array()[0] == text.encodeAscii((byte) '-') ? 1 : 0;
    }

    private int[] placesIn(List<String> names) {
        Map<String, Integer> places = new HashMap<>();
        names.forEach(name -> places.put(name, places.size()));
        return Arrays.stream(fields).mapToInt(field -> places.getOrDefault(field.name(), ABSENT)).toArray();
    }

    private static void fill(ByteBuilder out, byte filler, int count) {
        int from = out.length();
        Arrays.fill(out.reserve(count), from, from + count, filler);
        out.setLength(from + count);
    }
}
