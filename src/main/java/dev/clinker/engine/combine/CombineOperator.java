package dev.clinker.engine.combine;

import dev.clinker.cxl.eval.Environment;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.spill.MemoryBudget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps the other inputs, and then joins the driver's records to them. */
public final class CombineOperator implements Operator {
    /** The rest of the memory is left to the nodes that the driver streams through. */
    private static final int SHARE_OF_MEMORY = 2;

    private final CombineNode node;
    private final NodeScope scope;
    private final MemoryBudget.Reservation memory;
    private final Output output;
    /** In joining order. */
    private final List<OtherInput> others = new ArrayList<>();
    private final Map<Integer, OtherInput> othersByInput = new HashMap<>();
    private int incomplete;
    private List<Index> indexes = List.of();
    private @Nullable SpilledJoin spilled;

    public CombineOperator(CombineNode node, NodeScope scope) {
        this.node = node;
        this.scope = scope;
        this.memory = scope.spill().memory().open("the inputs of `" + node.name() + "`");
        this.output = new Output(node, scope);
        for (JoinStep step : node.steps()) {
            OtherInput other = new OtherInput(node, others.size(), scope, output.agreement());
            others.add(other);
            othersByInput.put(step.input(), other);
        }
        this.incomplete = others.size();
    }

    @Override
    public Receiver receiver(int input, Step step) {
        if (input != node.driver()) {
            return Objects.requireNonNull(othersByInput.get(input)).receiver(step);
        }
        if (spilled != null) {
            return spilled.receiver(step);
        }
        Environment environment = scope.environment(step);
        List<Matcher> matchers = Matcher.forEach(others, environment);
        NestedMatches matches = new NestedMatches(node, matchers,
                number -> matchers.get(number).over(indexes.get(number)));
        Assembler assembler = new Assembler(output, step, environment);
        return Prefetching.around(row -> assembler.write(matches.of(row)), node.steps().getFirst(), indexes.getFirst(),
                node.joined().offset(input));
    }

    @Override
    public void inputComplete(int input, Feeder feeder) {
        if (input == node.driver()) {
            indexes = List.of();
            memory.close();
        } else if (--incomplete == 0) {
            prepareForDriver();
        }
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        if (spilled != null) {
            spilled.finish(feeder, output);
        }
    }

    private void prepareForDriver() {
        long most = Math.min(scope.spill().memory().limit() / SHARE_OF_MEMORY, Index.MAX_BYTES);
        long needed = others.stream().mapToLong(OtherInput::indexBytes).sum();
        if (needed <= most && memory.tryReserve(needed)) {
            indexes = others.stream().map(OtherInput::toIndex).toList();
        } else {
            spilled = new SpillChoice(node, scope, others, memory).within(most);
        }
    }
}
