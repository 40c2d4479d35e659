package dev.clinker.cxl.eval;

import dev.clinker.cxl.check.Action;
import dev.clinker.cxl.check.CheckedScript;
import dev.clinker.cxl.eval.StatementCompiler.Effect;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compiled statements that build records. */
public final class Routine {
    /** These come before any emit, so that a record which they drop costs no array. */
    private final Effect[] leading;
    private final Effect[] building;
    private final int inherited;
    private final Value[] initial;
    private final boolean fansOut;
    private final boolean writesPipeline;
    private final int distinctCount;
    private final boolean distinctFollowsState;

    Routine(List<Action> actions, CheckedScript.Output output, StatementCompiler effects) {
        int firstBuilder = (int) actions.stream()
                .takeWhile(action -> !(action instanceof Action.Emit || action instanceof Action.Each))
                .count();
        this.leading = effects.generate(actions.subList(0, firstBuilder));
        this.building = effects.generate(actions.subList(firstBuilder, actions.size()));
        this.inherited = output.inherited();
        this.initial = output.initial().toArray(Value[]::new);
        this.fansOut = actions.stream().anyMatch(Action.Each.class::isInstance);
        this.writesPipeline = writesPipeline(actions);
        this.distinctCount = (int) actions.stream().filter(Action.Distinct.class::isInstance).count();
        this.distinctFollowsState = actions.stream()
                .anyMatch(action -> action instanceof Action.Distinct distinct && distinct.afterOwnVariable());
    }

    public boolean fansOut() {
        return fansOut;
    }

    public boolean writesPipeline() {
        return writesPipeline;
    }

    public int distinctCount() {
        return distinctCount;
    }

    public boolean distinctFollowsState() {
        return distinctFollowsState;
    }

    /**
     * The values of the one record that it builds, or null if that is dropped. A record that fails leaves the
     * {@code $pipeline} variables as they were.
     *
     * @param start what the inherited columns hold until they are emitted; returned as it is if nothing is
     */
    public Value @Nullable [] build(EvaluationFrame frame, Value[] start) {
        if (!writesPipeline) {
            return run(frame, start);
        }
        Value[] before = new Value[frame.cells.size()];
        for (int i = 0; i < before.length; i++) {
            before[i] = frame.cells.get(i).get();
        }
        try {
            return run(frame, start);
        } catch (RecordFailure failure) {
            for (int i = 0; i < before.length; i++) {
                frame.cells.get(i).set(before[i]);
            }
            throw failure;
        }
    }

    /** As {@link #build}, for statements that fan out. The list is good until the frame's next record. */
    public List<Value[]> buildAll(EvaluationFrame frame, Value[] start) {
        frame.made.clear();
        return build(frame, start) == null ? List.of() : frame.made;
    }

    private Value @Nullable [] run(EvaluationFrame frame, Value[] start) {
        if (!Effect.runAll(leading, frame)) {
            return null;
        }
        if (building.length == 0 && initial.length == 0 && start.length == inherited) {
            return start;
        }
        Value[] out = new Value[inherited + initial.length];
        System.arraycopy(start, 0, out, 0, inherited);
        System.arraycopy(initial, 0, out, inherited, initial.length);
        frame.out = out;
        return Effect.runAll(building, frame) ? out : null;
    }

    private static boolean writesPipeline(List<Action> actions) {
        return actions.stream().anyMatch(action -> action instanceof Action.WritePipeline
                || (action instanceof Action.Each each && writesPipeline(each.body())));
    }
}
