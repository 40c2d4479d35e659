package dev.clinker.engine.preview;

import dev.clinker.batch.Batch;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Carried;
import dev.clinker.record.Column;
import dev.clinker.record.JsonText;
import dev.clinker.record.MapValue;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/** The first rows of one table. Belongs to the job's thread, but any thread may ask whether it wants more. */
final class Sample {
    /** What a column's entry takes in an answer, besides its name. */
    private static final int BYTES_OF_A_COLUMN = 64;
    /** No row takes this many times more memory than its JSON does. */
    private static final int MEMORY_FOR_A_BYTE = 64;

    private final String name;
    private final int maxRows;
    private final SequencedMap<String, Preview.Field> columns = new LinkedHashMap<>();
    private final List<String> rows = new ArrayList<>();
    private long room;
    private volatile boolean truncated;

    Sample(String name, Schema schema, Preview.Size size) {
        this.name = name;
        this.maxRows = size.rows();
        this.room = size.bytes();
        for (Column column : schema.columns()) {
            if (!column.hidden()) {
                columns.put(column.name(), new Preview.Field(column.name(), column.type().toString(), false));
            }
        }
    }

    /** About what a table with these columns takes before it has a row. */
    static long bytesOfColumns(Schema schema) {
        return schema.columns().stream().map(Column::name).mapToLong(Sample::bytesOfColumn).sum();
    }

    boolean wantsMore() {
        return !truncated;
    }

    /** A value is never cut short: the first row that does not fit whole ends the table. */
    void add(Schema schema, Row row) {
        truncated = truncated || rows.size() == maxRows || Batch.sizeOf(row) / MEMORY_FOR_A_BYTE > room
                || !keep(fieldsOf(schema, row));
    }

    Preview.Table table() {
        return new Preview.Table(name, List.copyOf(columns.values()), List.copyOf(rows), truncated);
    }

    private boolean keep(SequencedMap<String, Value> fields) {
        ByteBuilder json = new ByteBuilder();
        JsonText.COMPACT.append(json, new MapValue(fields));
        List<String> unseen = fields.keySet().stream().filter(field -> !columns.containsKey(field)).toList();
        room -= json.length() + unseen.stream().mapToLong(Sample::bytesOfColumn).sum();
        if (room < 0) {
            return false;
        }
        unseen.forEach(field -> columns.put(field, new Preview.Field(field, Type.ANY.toString(), true)));
        rows.add(json.toString());
        return true;
    }

    private static SequencedMap<String, Value> fieldsOf(Schema schema, Row row) {
        SequencedMap<String, Value> fields = new LinkedHashMap<>();
        for (int i = 0; i < schema.size(); i++) {
            if (!schema.column(i).hidden()) {
                fields.put(schema.column(i).name(), row.get(i));
            }
        }
        Carried carried = row.carried();
        for (int i = 0; i < carried.values().length; i++) {
            fields.putIfAbsent(carried.names().get(i), carried.values()[i]);
        }
        return fields;
    }

    private static long bytesOfColumn(String name) {
        return (long) BYTES_OF_A_COLUMN + name.length();
    }
}
