package dev.clinker.engine.group;

import dev.clinker.batch.Batch;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.KeyColumn;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.SortField;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Kind;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.Values;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.KeyField;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the keys of one sort order, and fails the job if a column brings values that have no order between them. */
public final class SortKeys {

    private final PlanNode node;
    private final KeyEncoder encoder;

    /** The columns whose kinds show only as the rows come. */
    private final KeyColumn[] doubtful;

    /** For each of those, the first kind that it had. Belongs to the job's thread. */
    private final @Nullable Kind[] firstKinds;

    public SortKeys(PlanNode node, List<SortField> order) {
        this.node = node;
        this.encoder = new KeyEncoder(order.stream().map(SortKeys::keyField).toList());
        this.doubtful = order.stream()
                .map(SortField::column)
                .filter(column -> column.kind() == Kind.ANY)
                .toArray(KeyColumn[]::new);
        this.firstKinds = new Kind[doubtful.length];
    }

    /** What appends the key of each row that comes to this step. */
    public Encoder at(Step step) {
        return new Encoder(step);
    }

    /** Belongs to one step. */
    public final class Encoder {
        private final Step step;
        private final List<Set<Kind>> reported = Stream.of(doubtful).<Set<Kind>>map(column -> EnumSet.of(Kind.NULL))
                .toList();

        private Encoder(Step step) {
            this.step = step;
        }

        public void append(ByteBuilder key, Row row) {
            for (int i = 0; i < doubtful.length; i++) {
                Kind kind = row.get(doubtful[i].position()).kind();
                if (reported.get(i).add(kind)) {
                    int index = i;
                    Origin origin = row.origin();
                    step.inOrder(() -> check(index, kind, origin), 0);
                }
            }
            encoder.append(key, row.values());
        }

        public void append(ByteBuilder key, Batch batch, int row) {
            if (doubtful.length > 0 || batch.isMadeOfRows()) {
                append(key, batch.row(row));
            } else {
                encoder.append(key, batch, row);
            }
        }
    }

    private void check(int index, Kind kind, Origin origin) {
        Kind first = Objects.requireNonNullElse(firstKinds[index], kind);
        firstKinds[index] = first;
        String problem;
        if (!Values.canOrder(kind, kind)) {
            problem = "%s values, which have no order".formatted(kind);
        } else if (kind != first && !(kind.isNumber() && first.isNumber())) {
            problem = "both %s and %s values, which have no order between them".formatted(first, kind);
        } else {
            return;
        }
        throw JobFailure.ruleBroken(node, "cannot sort by `%s`: it has %s; declare or convert it to one plain type"
                .formatted(doubtful[index].name(), problem)).at(origin);
    }

    private static KeyField keyField(SortField field) {
        KeyColumn column = field.column();
        return new KeyField(column.position(), column.kind(), field.descending(),
                field.nulls() == SortField.Nulls.FIRST);
    }
}
