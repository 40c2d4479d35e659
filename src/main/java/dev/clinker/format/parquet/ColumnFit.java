package dev.clinker.format.parquet;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Vector;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Takes a field's vectors to a declared column, touching only the rows that the column would change or refuse. */
final class ColumnFit {
    private final Converter converter;
    private final boolean keepsFlat;
    private final int flatTag;
    private final boolean keepsNull;
    private final boolean keepsEmptyText;

    /** @param type null if the field is nested, or is not in the file */
    ColumnFit(Converter converter, @Nullable ScalarType type) {
        this.converter = converter;
        this.keepsFlat = type != null && keepsValues(converter.column(), type);
        this.flatTag = type != null && type.kind() == Kind.DECIMAL ? type.stated().scale() : 0;
        this.keepsNull = keeps(Value.NULL);
        this.keepsEmptyText = type == null || type.kind() != Kind.STRING || keeps(StringValue.EMPTY);
    }

    private static boolean keepsValues(DeclaredColumn column, ScalarType type) {
        if (column.multiple() || column.choices() != null || Boolean.TRUE.equals(column.trim())) {
            return false;
        }
        Integer scale = column.scale();
        Integer precision = column.precision();
        return (column.type().kind() == Kind.ANY || column.type().kind() == type.kind())
                && (scale == null || scale == type.stated().scale())
                && (precision == null || precision >= type.stated().precision());
    }

    private boolean keeps(Value value) {
        try {
            return converter.value(value).equals(value);
        } catch (RecordFailure refused) {
            return false;
        }
    }

    /** Whether the field's everyday values are the column's, as they are. */
    boolean keepsValues() {
        return keepsFlat && keepsEmptyText;
    }

    boolean keepsNull() {
        return keepsNull;
    }

    /** @param refused is told of each row that does not convert, which is left null */
    Vector apply(Vector field, int rows, IntConsumer refused) {
        if (isAllKept(field, rows)) {
            return field;
        }
        Vector column = keepsFlat
                ? field.select(Batch.allRows(), rows)
                : Vector.of(converter.column().toColumn().type().kind(), rows);
        for (int row = 0; row < rows; row++) {
            try {
                if (!keepsFlat || !isKept(field, row)) {
                    column.set(row, converter.value(field.get(row)));
                }
            } catch (RecordFailure failure) {
                column.setNull(row);
                refused.accept(row);
            }
        }
        return column;
    }

    private boolean isAllKept(Vector field, int rows) {
        byte[] tags = field.tags();
        // Tags that are all alike equal themselves one place on, which the JDK compares many at a time.
        boolean alike = keepsEmptyText && Arrays.equals(tags, 0, rows - 1, tags, 1, rows);
        for (int row = 0; row < (alike ? 1 : rows); row++) {
            if (!isKept(field, row)) {
                return false;
            }
        }
        return true;
    }

    private boolean isKept(Vector field, int row) {
        byte tag = field.tags()[row];
        if (tag == Vector.NULL) {
            return keepsNull;
        }
        return keepsFlat && tag == flatTag && (keepsEmptyText || field.textLength(row) > 0);
    }
}
