package dev.clinker.plan.graph;

import dev.clinker.record.Column;
import dev.clinker.record.NullValue;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import java.util.stream.IntStream;

/** The hidden columns that error handling gives to rows. A stream has each only if its pipeline has a use for it. */
public final class HiddenColumns {
    /** The port that the row last left a route by, for reject files. */
    public static final String ROUTE = "$route";

    /**
     * A number that the copies of a record on different branches share, so that it is rejected once. Only rows that
     * can fall with a group have it.
     */
    public static final String IDENTITY = "$identity";

    /** The row's file as a group, under {@code dlq_granularity: document}. */
    public static final String FILE = "$file";

    /** The row's message as a group, under {@code dlq_granularity: message}. */
    public static final String MESSAGE = "$message";

    private static final String GROUPS = "$groups.";
    private static final String OWN_GROUP = GROUPS + "$row.";
    private static final String KEY = "$ck.";

    private HiddenColumns() {}

    /** The row's correlation groups among those of one source: null, the id of one, or an array of ids. */
    public static Column groupsOf(String source) {
        return Column.hidden(GROUPS + source, Type.ANY);
    }

    /** The group that a row of this aggregate is by itself, once the groups of its records have ended. */
    public static Column ownGroupOf(String aggregate) {
        return Column.hidden(OWN_GROUP + aggregate, Type.ANY);
    }

    public static boolean isOwnGroup(Column column) {
        return column.hidden() && column.name().startsWith(OWN_GROUP);
    }

    /** A column of a correlation key as it was read, for {@code include_correlation_keys}. */
    public static Column keyAsRead(String column, Type type) {
        return Column.hidden(KEY + column, type);
    }

    /** Takes the place of the keys below an aggregate that ends their groups. */
    public static Column rowNumberOf(String aggregate) {
        return Column.hidden(KEY + "aggregate." + aggregate, Type.INT);
    }

    public static boolean isCorrelation(Column column) {
        return column.hidden() && column.name().startsWith(GROUPS);
    }

    /** Whether {@code include_correlation_keys} writes it. */
    public static boolean isKey(Column column) {
        return column.hidden() && column.name().startsWith(KEY);
    }

    /** Where rows have their groups, of any kind. */
    public static int[] groups(Schema schema) {
        return IntStream.range(0, schema.size())
                .filter(at -> isCorrelation(schema.column(at)) || isWhole(schema.column(at)))
                .toArray();
    }

    /** Whether another record's failure can reject these rows, so that an output must hold them back. */
    public static boolean canFall(Schema schema) {
        return schema.indexOfHidden(IDENTITY) >= 0 && groups(schema).length > 0;
    }

    /** Whether a row of this schema is in a group under that mark. After a merge, only some rows are. */
    public static boolean has(String mark, Schema schema, Row row) {
        int at = schema.indexOfHidden(mark);
        return at >= 0 && !(row.get(at) instanceof NullValue);
    }

    private static boolean isWhole(Column column) {
        return column.hidden() && (column.name().equals(FILE) || column.name().equals(MESSAGE));
    }
}
