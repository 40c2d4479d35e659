package dev.clinker.engine.route;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.Expression;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.RouteNode;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.util.Arrays;

/** Sends each row to the ports whose conditions it meets, or else to the last. */
public final class RouteOperator implements Operator {
    private final RouteNode node;
    private final NodeScope scope;
    private final int portAt;
    private final Value[] portNames;

    public RouteOperator(RouteNode node, NodeScope scope) {
        this.node = node;
        this.scope = scope;
        this.portAt = node.schema().indexOfHidden(HiddenColumns.ROUTE);
        this.portNames = node.ports().stream().map(StringValue::of).toArray(Value[]::new);
    }

    @Override
    public Receiver receiver(int input, Step step) {
        return new Router(step);
    }

    private final class Router implements BatchReceiver {
        private final Step step;
        private final Expression.Runner[] conditions;
        private final int[] ports;

        Router(Step step) {
            Environment environment = scope.environment(step);
            this.step = step;
            this.conditions = node.conditions().stream()
                    .map(condition -> condition.runner(environment))
                    .toArray(Expression.Runner[]::new);
            this.ports = new int[conditions.length + 1];
        }

        @Override
        public void accept(Batch batch) throws IOException {
            Deferred deferred = new Deferred(batch.size());
            Selection all = Selection.all(batch.size());
            Selection[] byPort = new Selection[ports.length];
            Selection unmatched = all;
            for (int port = 0; port < conditions.length; port++) {
                byPort[port] = conditions[port].filter(batch, node.inclusive() ? all : unmatched, deferred);
                unmatched = unmatched.without(byPort[port]);
            }
            byPort[conditions.length] = unmatched;
            step.finish(batch, deferred.finishedOf(all), deferred, rows -> send(batch, byPort, rows),
                    row -> accept(batch.row(row)));
        }

        /** All its ports are found first, since a row that fails must reach none. */
        @Override
        public void accept(Row row) {
            int count = 0;
            for (int port = 0; port < conditions.length && (count == 0 || node.inclusive()); port++) {
                if (conditions[port].test(row)) {
                    ports[count++] = port;
                }
            }
            if (count == 0) {
                ports[count++] = conditions.length;
            }
            for (int i = 0; i < count; i++) {
                step.emit(ports[i], portAt < 0 ? row : marked(row, ports[i]));
            }
        }

        /** @param stretch rows with no deferred one between them */
        private void send(Batch batch, Selection[] byPort, Selection stretch) {
            for (int port = 0; port < byPort.length; port++) {
                Selection rows = byPort[port].between(stretch.first(), stretch.last());
                if (!rows.isEmpty()) {
                    step.emit(port, portAt < 0 ? batch.select(rows) : marked(batch.select(rows), port));
                }
            }
        }

        private Row marked(Row row, int port) {
            Value[] values = Arrays.copyOf(row.values(), node.schema().size());
            values[portAt] = portNames[port];
            return row.withValues(values);
        }

        private Batch marked(Batch batch, int port) {
            Vector[] columns = Arrays.copyOf(batch.columns(), node.schema().size());
            columns[portAt] = Vector.constant(portNames[port], batch.size());
            return batch.withColumns(columns);
        }
    }
}
