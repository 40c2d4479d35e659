package dev.clinker.engine.reject;

import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Reject;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.Carried;
import dev.clinker.record.Category;
import dev.clinker.record.IntValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;

/**
 * A reject, as the log and the reject files need it.
 *
 * @param route the port that the record last left a route by, or null
 * @param fields the record's columns, and then its carried fields
 * @param columnCount how many of the fields are columns
 */
record RejectEntry(
        NodeScope node,
        Category category,
        String message,
        Value field,
        Value value,
        Value route,
        Carried fields,
        int columnCount,
        Origin origin) {

    private static final List<Category> CATEGORIES = List.of(Category.values());

    static RejectEntry of(Reject reject, NodeScope node) {
        RecordFailure failure = reject.failure();
        Row row = reject.row();
        SequencedMap<String, Value> fields = new LinkedHashMap<>();
        // What a reader made of a bad record may lack declared columns, and has the carried fields among them.
        Schema columns = reject.node() instanceof SourceNode source ? source.readPlan().schema() : reject.schema();
        columns.visible().forEach(column -> fields.put(column.name(), Value.NULL));
        int columnCount = fields.size();
        for (int i = 0; i < reject.schema().size(); i++) {
            if (!reject.schema().column(i).hidden()) {
                fields.put(reject.schema().column(i).name(), row.get(i));
            }
        }
        for (int i = 0; i < row.carried().values().length; i++) {
            fields.putIfAbsent(row.carried().names().get(i), row.carried().values()[i]);
        }
        return new RejectEntry(
                node,
                failure.category(),
                failure.message(),
                failure.field() == null ? Value.NULL : StringValue.of(failure.field()),
                Objects.requireNonNullElse(failure.value(), Value.NULL),
                reject.mark(HiddenColumns.ROUTE),
                new Carried(List.copyOf(fields.keySet()), fields.values().toArray(Value[]::new)),
                columnCount,
                new Origin(row.origin().file(), row.origin().row(), row.origin().line()));
    }

    /** @param nodes all those of the job */
    static RejectEntry fromRow(Row row, List<NodeScope> nodes) {
        return new RejectEntry(nodes.get(intAt(row, 0)), CATEGORIES.get(intAt(row, 1)), row.get(2).toString(),
                row.get(3),
                row.get(4), row.get(5), row.carried(), intAt(row, 6), row.origin());
    }

    /** For a spool or a sort. The fields go as carried ones, whose names such rows share. */
    Row toRow() {
        Value[] values = {new IntValue(node.number()), new IntValue(CATEGORIES.indexOf(category)),
                StringValue.of(message), field, value, route, new IntValue(columnCount)};
        return new Row(values, fields, origin);
    }

    List<String> columnNames() {
        return fields.names().subList(0, columnCount);
    }

    /** Empty if it comes from no single record. */
    String source() {
        return origin.file().source();
    }

    private static int intAt(Row row, int position) {
        return (int) ((IntValue) row.get(position)).value();
    }
}
