package dev.clinker.format.convert;

import dev.clinker.format.BadFile;
import dev.clinker.format.Carrying;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.OnUnmapped;
import dev.clinker.format.text.Spaces;
import dev.clinker.record.StringValue;
import dev.clinker.record.ValueText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What becomes of the fields that no column reads. */
public final class Undeclared {
    private final OnUnmapped mode;
    private final boolean trim;
    private final Map<String, String> fieldsOfColumns = new HashMap<>();

    public Undeclared(OnUnmapped mode, List<DeclaredColumn> columns, boolean trim) {
        this.mode = mode;
        this.trim = trim;
        columns.forEach(column -> fieldsOfColumns.put(column.name(), column.field()));
    }

    public OnUnmapped mode() {
        return mode;
    }

    /** @param when when the format learns of undeclared fields */
    public Carrying carrying(Carrying when) {
        return mode == OnUnmapped.AUTO_WIDEN ? when : Carrying.NEVER;
    }

    /**
     * Whether an undeclared field is carried rather than dropped. Ask once for each name, not for each record.
     *
     * @param line where it first appears, or 0
     * @throws BadFile if the source allows no such field
     */
    public boolean carries(String field, long line) {
        String subject = "the field " + ValueText.quote(field) + (line == 0 ? "" : " on line " + line);
        String readInstead = fieldsOfColumns.get(field);
        if (readInstead != null) {
            throw new BadFile(subject + " has the name of a column whose `source_name` is `" + readInstead
                    + "`; rename the column, or declare the field under another name", line).failingJob();
        }
        return switch (mode) {
            case AUTO_WIDEN -> true;
            case DROP -> false;
            case REJECT -> throw new BadFile(subject + " is not in the `schema`, and `on_unmapped` is `reject`", line)
                    .failingJob();
        };
    }

    public boolean trims() {
        return trim;
    }

    /** Text as it is carried. */
    public StringValue text(StringValue asRead) {
        return trim ? Spaces.trim(asRead) : asRead;
    }
}
