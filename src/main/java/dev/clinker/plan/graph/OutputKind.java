package dev.clinker.plan.graph;

import dev.clinker.cxl.check.Reads;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What an output makes of its rows. Each kind has a check and an operator of its own. */
public sealed interface OutputKind permits OutputKind.Rows, Acknowledging, Building, Editing {

    /** What it reads beside the output's {@code input}. */
    default List<Port> furtherInputs() {
        return List.of();
    }

    /** The positions that it reads in the output's input of this number, beyond the columns that its CXL names. */
    default IntStream columnsRead(int input) {
        return IntStream.empty();
    }

    /** The nodes that a part of its work is lowered to, in order. The output reads the last in place of its input. */
    default List<PlanNode> feeders() {
        return List.of();
    }

    /** Of all its CXL. */
    default Stream<Reads> reads() {
        return Stream.empty();
    }

    /** Each row is a record of the file. */
    record Rows() implements OutputKind {}
}
