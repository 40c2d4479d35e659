package dev.clinker.engine.output;

import dev.clinker.batch.Batch;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.OrderedReceiver;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.group.SortKeys;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Value;
import java.io.IOException;
import java.util.List;

/** An output in a task of a cluster. It makes each row's final bytes, for the server's {@link OutputOperator}. */
public final class EncodingOperator implements Operator {
    private final OutputNode node;
    private final SeenCarriedNames carried;
    private final SortKeys order;
    private final RowEncoder encoder;
    private final Target target;
    private final ByteBuilder key = new ByteBuilder();
    private final ByteBuilder bytes = new ByteBuilder();

    /** Takes each row, in input order. */
    @FunctionalInterface
    public interface Target {
        /** @param key under the output's {@code sort_order}; empty if it has none */
        void add(ByteBuilder key, ByteBuilder bytes) throws IOException;
    }

    /** @param header the server's {@link OutputOperator#settledHeader()} */
    public EncodingOperator(OutputNode node, NodeScope scope, List<String> header, Target target) {
        this.node = node;
        this.carried = new SeenCarriedNames(node, scope);
        this.order = new SortKeys(node, node.order());
        this.encoder = new RowEncoder(node, scope, Projection.of(node, header),
                scope.warningsAbout(node.path().text()));
        this.target = target;
    }

    @Override
    public Receiver receiver(int input, Step step) {
        SortKeys.Encoder keys = order.at(step);
        Receiver encoding = new OrderedReceiver(step) {
            @Override
            public void accept(Batch batch) {
                encoder.turnTo(batch);
                step.forEachRow(batch, row -> {
                    key.setLength(0);
                    bytes.setLength(0);
                    keys.append(key, batch, row);
                    encoder.encode(row, bytes);
                    target.add(key, bytes);
                });
            }
        };
        return DroppingNulls.before(Respelling.before(carried.noting(step, encoding), node, step), node, step);
    }

    @Override
    public Value summary() {
        return carried.summary();
    }
}
