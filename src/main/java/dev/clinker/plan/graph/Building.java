package dev.clinker.plan.graph;

import dev.clinker.cxl.BlockExpression;
import dev.clinker.cxl.check.BlockVariable;
import dev.clinker.cxl.check.Reads;
import dev.clinker.format.BuildPlan;
import dev.clinker.format.OutputBlocks;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The kind of an output that has {@code set}: it groups its rows into the blocks of messages.
 *
 * @param fileKeys the columns that the path names
 * @param levels outermost first, from the message on
 * @param rowsOpenLast whether each row is a block of the last level; if not, that level is a message of several rows
 */
public record Building(BuildPlan format, List<KeyColumn> fileKeys, List<Assignment> envelope, List<Level> levels,
        boolean rowsOpenLast) implements OutputKind {

    /** A path with its expression. */
    public record Assignment(OutputBlocks.Item item, BlockExpression expression) {}

    /** @param keys its {@code group_by} */
    public record Level(String name, List<KeyColumn> keys, List<Assignment> assignments) {}

    /** Those of the envelope, and then of each level. The output's columns are these. */
    public Stream<Assignment> assignments() {
        return Stream.concat(envelope.stream(), levels.stream().flatMap(level -> level.assignments().stream()));
    }

    public boolean uses(BlockVariable variable) {
        return assignments().anyMatch(assignment -> assignment.expression().variables().contains(variable));
    }

    @Override
    public IntStream columnsRead(int input) {
        return levels.stream().flatMap(level -> level.keys().stream()).mapToInt(KeyColumn::position);
    }

    @Override
    public Stream<Reads> reads() {
        return assignments().map(assignment -> assignment.expression().reads());
    }
}
