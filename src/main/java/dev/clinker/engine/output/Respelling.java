package dev.clinker.engine.output;

import dev.clinker.batch.Batch;
import dev.clinker.batch.CarriedColumns;
import dev.clinker.engine.flow.CarriedLayouts;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.CarriedFields;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.record.Carried;
import dev.clinker.record.Row;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Gives carried fields the names by which an output {@linkplain CarriedFields#respell reads} them. */
final class Respelling extends Forwarding.OfBatches {
    private final CarriedLayouts<List<String>> spellings;

    private Respelling(Receiver next, OutputNode node, Step step) {
        super(step, next);
        this.spellings = new CarriedLayouts<>(names -> respell(names, node, step));
    }

    static Receiver before(Receiver next, OutputNode node, Step step) {
        return node.fields().carried().namesRead().isEmpty() ? next : new Respelling(next, node, step);
    }

    @Override
    public void accept(Row row) throws IOException {
        super.accept(new Row(row.values(), respelt(row.carried()), row.origin()));
    }

    @Override
    public void accept(Batch batch) throws IOException {
        CarriedColumns fields = switch (batch.carried()) {
            case CarriedColumns.Uniform all -> new CarriedColumns.Uniform(spellings.of(all.names()), all.vectors());
            case CarriedColumns.Boxed(Carried[] each) ->
                new CarriedColumns.Boxed(Stream.of(each).map(this::respelt).toArray(Carried[]::new));
        };
        super.accept(batch.with(batch.columns(), fields));
    }

    private Carried respelt(Carried fields) {
        return fields.isEmpty() ? fields : new Carried(spellings.of(fields), fields.values());
    }

    private static List<String> respell(List<String> names, OutputNode node, Step step) {
        List<String> respelt = node.fields().carried().respell(names);
        for (int i = 0; i < names.size(); i++) {
            String read = respelt.get(i);
            if (!read.equals(names.get(i)) && respelt.lastIndexOf(read) > i) {
                String other = names.get(respelt.lastIndexOf(read));
                String message = ("the input has both `%s` and `%s`, so `%s` does not say which is meant; spell it as "
                        + "one of them").formatted(names.get(i), other, read);
                step.inOrder(() -> {
                    throw JobFailure.ruleBroken(node, message);
                }, 0);
                return names;
            }
        }
        return respelt;
    }
}
