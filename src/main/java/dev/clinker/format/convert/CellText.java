package dev.clinker.format.convert;

import dev.clinker.format.schema.JoinValues.InCell;
import dev.clinker.format.schema.JoinValues.OnConflict;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.JsonText;
import dev.clinker.record.MapValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.List;

/** Spells one column's values as the text of a cell, joining the elements of an array. */
public record CellText(String column, InCell join) {
    /** @throws RecordFailure if no cell can hold the value */
    public void append(ByteBuilder out, Value value) {
        switch (value) {
            case DateTimeValue time -> ValueText.appendDateTime(out, time, 'T');
            case ArrayValue array when join.onConflict() == OnConflict.ENCODE_JSON -> JsonText.COMPACT.append(out,
                    array);
            case ArrayValue(List<Value> items) -> appendJoined(out, items);
            case MapValue map -> throw Failures.unwritable(column, map, ValueText.quote(map)
                    + " is a map, which a cell cannot hold; emit its fields as columns, or its `to_json()`");
            case Value scalar -> ValueText.append(out, scalar);
        }
    }

    /** The value as a cell holds it, by default. */
    public static StringValue of(String column, Value value) {
        ByteBuilder text = new ByteBuilder();
        new CellText(column, InCell.DEFAULT).append(text, value);
        return text.toStringValue();
    }

    private void appendJoined(ByteBuilder out, List<Value> items) {
        String separator = "";
        for (Value item : items) {
            if (item instanceof ArrayValue || item instanceof MapValue) {
                throw Failures.unwritable(column, item, "the element " + ValueText.quote(item) + " is "
                        + TypeNames.of(item.kind()) + "; set `on_conflict: encode_json` in `join_values`");
            }
            ByteBuilder text = new ByteBuilder();
            append(text, item);
            out.append(separator).append(protect(text.toString(), item));
            separator = join.delimiter();
        }
    }

    private String protect(String text, Value item) {
        String delimiter = join.delimiter();
        String escape = join.escape();
        if (join.onConflict() == OnConflict.ESCAPE) {
            return text.replace(escape, escape + escape).replace(delimiter, escape + delimiter);
        }
        if (text.contains(delimiter)) {
            throw Failures.unwritable(column, item, "the element " + ValueText.quote(text) + " holds `" + delimiter
                    + "`, which parts the elements; set `delimiter` or `on_conflict` in `join_values`");
        }
        return text;
    }
}
