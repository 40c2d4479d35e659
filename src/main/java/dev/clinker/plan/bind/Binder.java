package dev.clinker.plan.bind;

import dev.clinker.format.Input;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks that a request brings what its plan needs, and nothing that it would ignore. */
public final class Binder {
    private Binder() {}

    /**
     * @param uploads in upload order, without the {@code pipeline} and {@code vars} parts
     * @param vars the text of the {@code vars} part, if it was sent
     */
    public static Binding bind(CompiledPlan plan, List<Upload> uploads, @Nullable String vars) {
        List<Binding.Problem> problems = new ArrayList<>();
        List<BoundPlan.Warning> warnings = new ArrayList<>();
        Map<String, List<Input>> files = new FileBinder(plan, uploads, problems, problems, warnings).bind();
        Map<String, Value> variables = new VariableBinder(plan.settings().variables(), problems, problems).bind(vars);
        if (problems.isEmpty()) {
            plan.outputs().forEach(output -> output.path().faultWith(variables)
                    .ifPresent(fault -> problems.add(new Binding.Problem("vars",
                            "with its variables filled in, the path `%s` %s".formatted(output.path().text(), fault)))));
        }
        return problems.isEmpty() ? new BoundPlan(plan, files, variables, warnings) : new Binding.Refused(problems);
    }

    /** As {@link #bind}, for a plan that will not run: only what was sent can be wrong, and nothing is missed. */
    public static List<Binding.Problem> checkSent(CompiledPlan plan, List<Upload> uploads, @Nullable String vars) {
        List<Binding.Problem> problems = new ArrayList<>();
        new FileBinder(plan, uploads, problems, new ArrayList<>(), new ArrayList<>()).bind();
        new VariableBinder(plan.settings().variables(), problems, new ArrayList<>()).bind(vars);
        return problems;
    }
}
