package dev.clinker.engine.output;

import dev.clinker.batch.Batch;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Sorting;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.group.Failures;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Rows that wait to be sorted before they are encoded. The writer meets them in sorted order, so each takes its place
 * in the input along, by which those that it refuses are put back in order and then rejected.
 */
final class SortedRows implements Backlog {

    private final SpillSpace space;
    private final Function<Step, BiConsumer<ByteBuilder, Row>> keys;
    private final ExternalSort sort;
    private final ExternalSort refused;
    private final int width;

    SortedRows(NodeScope scope, Function<Step, BiConsumer<ByteBuilder, Row>> keys) {
        this.space = scope.spill();
        this.keys = keys;
        this.sort = space.newSort();
        this.refused = space.newSort();
        this.width = scope.incoming(0).size();
    }

    @Override
    public Receiver receiver(Step step) {
        return new Forwarding(new Sorting(step, space, sort, keys.apply(step))) {
            @Override
            public void accept(Row row) throws IOException {
                super.accept(row.followedBy(new IntValue(step.nextOrdinal())));
            }
        };
    }

    @Override
    public void write(OutputWriter writer, Feeder feeder) throws IOException {
        SortWriter refusals = new SortWriter(space, refused);
        feeder.feed(sort.chunks(), step -> new Forwarding(writer.receiver(step)) {
            @Override
            public void accept(Row placed) throws IOException {
                Row row = placed.cutTo(width);
                try {
                    super.accept(row);
                } catch (RecordFailure failure) {
                    ByteBuilder place = new ByteBuilder();
                    KeyEncoder.append(place, placed.get(width), Kind.INT);
                    step.inOrder(() -> refusals.add(place, row.followedBy(Failures.pack(failure))),
                            Batch.sizeOf(row));
                }
            }
        });
        refusals.flush();
        feeder.feed(refused.chunks(), step -> failed -> Failures.throwIfAny(failed.get(width)));
    }
}
