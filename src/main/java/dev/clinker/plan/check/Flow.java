package dev.clinker.plan.check;

import dev.clinker.plan.graph.Lineage;
import dev.clinker.record.Column;
import dev.clinker.record.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that is known of the rows that leave a node. It is the only way that facts pass from one check to the next.
 *
 * @param lineage by position in the schema
 * @param emitted the columns that an output writes under {@code include_unmapped: false}, in record order
 * @param open whether a mistake upstream leaves it in doubt what else the rows have; nothing may then be reported as
 *        lacking
 */
record Flow(Schema schema, List<Lineage> lineage, List<String> emitted, boolean open, RowHistory provenance) {
    static final Flow UNKNOWN = new Flow(Schema.of(), List.of(), List.of(), true, RowHistory.NONE);

    /** Of a node all of whose columns count as emitted. */
    static Flow of(Schema schema, List<Lineage> lineage, boolean open, RowHistory provenance) {
        return new Flow(schema, lineage, schema.names(), open, provenance);
    }

    /** Below a program whose {@code emit}s name these columns. If they name none, all count as emitted. */
    Flow emitting(List<String> columns) {
        Set<String> named = new HashSet<>(columns);
        List<String> inOrder = schema.names().stream().filter(name -> named.isEmpty() || named.contains(name)).toList();
        return new Flow(schema, lineage, inOrder, open, provenance);
    }

    Flow with(RowHistory replacement) {
        return new Flow(schema, lineage, emitted, open, replacement);
    }

    /** With these hidden columns after the others. */
    Flow withHidden(List<Column> hidden) {
        return new Flow(schema.followedBy(hidden),
                Stream.concat(lineage.stream(), hidden.stream().map(column -> Lineage.NONE)).toList(),
                emitted, open, provenance);
    }

    /** Of a visible column; nothing if there is none. */
    Lineage lineageOf(String column) {
        int position = schema.indexOf(column);
        return position < 0 ? Lineage.NONE : lineage.get(position);
    }

    /** What a reader of this flow costs the {@link SizeBudget}. */
    long weight() {
        return schema.columns().stream().mapToLong(column -> SizeBudget.weight(column.name())).sum()
                + SizeBudget.weight(lineage) + provenance.weight();
    }
}
