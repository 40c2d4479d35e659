package dev.clinker.format.edi;

import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.List;

/** Text that a message holds a line at a time, in repetitions or in several segments. */
public final class TextLines {

    private TextLines() {}

    /** Whether the column can hold such text. */
    public static boolean fit(DeclaredColumn column) {
        return column.type().kind() == Kind.STRING || column.type().kind() == Kind.ANY;
    }

    /** With line feeds between them. A null is an empty line, except at the end; null if that leaves nothing. */
    public static Value join(List<Value> lines) {
        int count = lines.size();
        while (count > 0 && lines.get(count - 1) instanceof NullValue) {
            count--;
        }
        if (count <= 1) {
            return count == 0 ? Value.NULL : lines.getFirst();
        }
        ByteBuilder joined = new ByteBuilder();
        for (Value line : lines.subList(0, count)) {
            joined.append(line instanceof StringValue text ? text : StringValue.EMPTY).append('\n');
        }
        joined.setLength(joined.length() - 1);
        return joined.toStringValue();
    }
}
