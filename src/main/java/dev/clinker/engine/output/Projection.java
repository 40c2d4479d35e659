package dev.clinker.engine.output;

import dev.clinker.plan.graph.IncomingField;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.record.Column;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a writer gets of each incoming row.
 *
 * @param fields where each of the {@code columns} takes its value
 * @param follows which carried fields stay with the row, to be written after the columns
 */
record Projection(Schema columns, List<IncomingField> fields, Predicate<String> follows) {

    static Projection planned(OutputNode node) {
        return new Projection(node.schema(), node.fields().fields(), node.fields().carried()::writes);
    }

    /** With these carried fields as further columns, and no others, if such fields widen the output's header. */
    static Projection of(OutputNode node, Collection<String> carried) {
        if (!node.widensHeader()) {
            return planned(node);
        }
        Stream<Column> further = carried.stream().map(name -> Column.of(name, Type.ANY));
        Stream<IncomingField> furtherFields = carried.stream().map(IncomingField.Named::new);
        return new Projection(
                new Schema(Stream.concat(node.schema().columns().stream(), further).toList()),
                Stream.concat(node.fields().fields().stream(), furtherFields).toList(),
                name -> false);
    }
}
