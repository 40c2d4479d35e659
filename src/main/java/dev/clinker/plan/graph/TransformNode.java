package dev.clinker.plan.graph;

import dev.clinker.cxl.Program;
import dev.clinker.cxl.check.Reads;
import dev.clinker.cxl.check.ScopedVariable;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.Schema;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program on each row, and then its validations on each row that comes of it.
 *
 * @param window the partitions that the program's {@code $window} calls see
 * @param frame null if the window has none
 * @param maxExpansion the most rows that one may become
 * @param declares the scoped variables that it alone may write
 */
public record TransformNode(
        String name,
        Span span,
        Port input,
        Program program,
        @Nullable Grouping window,
        @Nullable WindowFrame frame,
        long maxExpansion,
        List<Validation> validations,
        List<ScopedVariable> declares) implements PlanNode {

    public TransformNode {
        validations = List.copyOf(validations);
        declares = List.copyOf(declares);
    }

    /** Whether it gives no row until it has them all. */
    public boolean isBlocking() {
        return window != null || (program.distinctCount() > 0 && !program.distinctFollowsState());
    }

    @Override
    public String type() {
        return "transform";
    }

    @Override
    public List<Port> inputs() {
        return List.of(input);
    }

    @Override
    public Schema schema() {
        return program.output();
    }

    @Override
    public boolean makesRecords() {
        return program.fansOut();
    }

    @Override
    public Stream<Reads> reads() {
        Stream<Reads> ofValidations = validations.stream()
                .flatMap(validation -> validation.check() instanceof Validation.Holds holds
                        ? Stream.of(holds.condition().reads())
                        : Stream.empty());
        return Stream.concat(Stream.of(program.reads()), ofValidations);
    }
}
