package dev.clinker.engine.output;

import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.source.Uploads;
import dev.clinker.plan.graph.IncomingField;
import dev.clinker.plan.graph.Lineage;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.Carried;
import dev.clinker.record.Column;
import dev.clinker.record.FieldType;
import dev.clinker.record.Kind;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Type;
import dev.clinker.spill.MemoryBudget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link FieldType}s of an output's columns, if its format stores types. A column that only passes values on
 * has the type of its sources' fields. Where neither the plan nor they give one, it has the type that holds all its
 * values, so the rows must wait until they have all been seen.
 */
final class WrittenTypes {
    private static final int BYTES_OF_A_FIELD = 200;

    private final OutputNode node;
    private final NodeScope scope;
    private final Uploads uploads;
    private final MemoryBudget.Reservation memory;
    private final Map<IncomingField, FieldType> seen = new HashMap<>();

    WrittenTypes(OutputNode node, NodeScope scope, Uploads uploads) {
        this.node = node;
        this.scope = scope;
        this.uploads = uploads;
        this.memory = scope.spill().memory().open("the types of the fields that reach `" + node.name() + "`");
    }

    /** Whether the type of one of these columns depends on its values. */
    boolean needsValues(Projection projection) throws IOException {
        return node.writePlan().storesTypes() && typed(projection, field -> null).columns().columns().stream()
                .anyMatch(column -> column.type().isOpen() && column.known() == null);
    }

    /** With the types of the values that have been {@linkplain #noting noted}, where there are no others. */
    Projection typed(Projection projection) throws IOException {
        return typed(projection, field -> roomy(seen.getOrDefault(field, FieldType.NONE)));
    }

    /** For a trial before the values are known, in which a column whose type depends on them takes any. */
    Projection typedForTrial(Projection projection) throws IOException {
        return typed(projection, field -> FieldType.of(Kind.ARRAY));
    }

    /** The same receiver, with the types of its rows' carried fields and open columns noted on the way in. */
    Receiver noting(Receiver receiver) {
        Schema incoming = scope.incoming(0);
        List<IncomingField.At> open = IntStream.range(0, incoming.size())
                .filter(position -> incoming.column(position).type().isOpen())
                .mapToObj(IncomingField.At::new)
                .toList();
        Map<IncomingField, FieldType> own = new HashMap<>();
        return new Forwarding(receiver) {
            @Override
            public void accept(Row row) throws IOException {
                for (IncomingField.At column : open) {
                    own.merge(column, FieldType.of(row.get(column.position())), FieldType::or);
                }
                Carried carried = row.carried();
                for (int i = 0; i < carried.values().length; i++) {
                    IncomingField field = new IncomingField.Named(carried.names().get(i));
                    own.merge(field, FieldType.of(carried.values()[i]), FieldType::or);
                }
                super.accept(row);
            }

            @Override
            public void commit() throws IOException {
                own.forEach(WrittenTypes.this::note);
                own.clear();
                super.commit();
            }
        };
    }

    private void note(IncomingField field, FieldType type) {
        if (!seen.containsKey(field)) {
            if (!node.widensHeader() && !node.fields().fields().contains(field)) {
                return;
            }
            memory.reserve(BYTES_OF_A_FIELD);
        }
        seen.merge(field, type, FieldType::or);
    }

    /** So that a decimal's precision does not change with each file's greatest value. */
    private static FieldType roomy(FieldType type) {
        int wholeDigits = Math.max(type.wholeDigits(), FieldType.USUAL_PRECISION - type.scale());
        return new FieldType(type.kind(), type.isList(), wholeDigits, type.scale(), type.utc());
    }

    private Projection typed(Projection projection, Function<IncomingField, @Nullable FieldType> byValues)
            throws IOException {
        if (!node.writePlan().storesTypes()) {
            return projection;
        }
        List<Lineage> planned = scope.job().plan().lineage(node);
        List<Column> columns = new ArrayList<>();
        for (Column column : projection.columns().columns()) {
            int position = columns.size();
            IncomingField field = projection.fields().get(position);
            FieldType known = field instanceof IncomingField.Named(String name)
                    ? ofCarried(name)
                    : ofCopy(column.type(), planned.get(position));
            columns.add(column.knownAs(known == null && column.type().isOpen() ? byValues.apply(field) : known));
        }
        return new Projection(new Schema(columns), projection.fields(), projection.follows());
    }

    private @Nullable FieldType ofCarried(String name) throws IOException {
        List<@Nullable FieldType> types = new ArrayList<>();
        for (String source : node.carriers().sources()) {
            types.addAll(uploads.typesInFiles((SourceNode) scope.job().plan().node(source), name));
        }
        // A file that lacks the name may have the field in another spelling.
        boolean maybeRespelt = types.contains(FieldType.NONE) && node.fields().carried().namesRead().contains(name);
        return maybeRespelt ? null : common(types);
    }

    /** A lineage also has the columns that only choose among the values, which may be of any kind. */
    private @Nullable FieldType ofCopy(Type type, Lineage lineage) throws IOException {
        if (!lineage.copied()) {
            return null;
        }
        List<@Nullable FieldType> types = new ArrayList<>();
        for (SourceNode source : scope.job().plan().sources()) {
            for (String name : lineage.columnsOf(source.name())) {
                int position = source.schema().indexOf(name);
                if (position < 0) {
                    // The name is that of another source, which has a dot in it.
                    continue;
                }
                Column column = source.schema().column(position);
                if (type.isOpen() || column.type().itemOrKind() == type.itemOrKind()) {
                    types.addAll(ofSourceColumn(source, column));
                }
            }
        }
        return common(types);
    }

    private List<@Nullable FieldType> ofSourceColumn(SourceNode source, Column column) throws IOException {
        if (column.type().isOpen()) {
            return uploads.typesInFiles(source, column.name());
        }
        FieldType any = FieldType.of(column.type().itemOrKind());
        List<@Nullable FieldType> stated = column.known() == null
                ? uploads.typesInFiles(source, column.name())
                : List.of(column.known());
        List<@Nullable FieldType> types = new ArrayList<>();
        for (FieldType type : stated) {
            FieldType each = type != null && (type.kind() == any.kind() || type.equals(FieldType.NONE)) ? type : any;
            types.add(column.type().item() == null ? each : each.inList());
        }
        return types;
    }

    /** Null unless all are known, and of one kind. */
    private static @Nullable FieldType common(List<@Nullable FieldType> types) {
        FieldType all = FieldType.NONE;
        for (FieldType type : types) {
            if (type == null || (type.kind() != all.kind() && type.kind() != Kind.NULL && all.kind() != Kind.NULL)) {
                return null;
            }
            all = all.or(type);
        }
        return all;
    }
}
