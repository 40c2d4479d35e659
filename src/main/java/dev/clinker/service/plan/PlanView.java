package dev.clinker.service.plan;

import dev.clinker.plan.explain.Explanation;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

/** A plan as the API shows it. */
@Schema(name = "Plan")
public record PlanView(
        String name,
        Explanation.Mode mode,
        @Schema(description = "What a failed record does to a job: `fail_fast` or `continue`.") String strategy,
        @Schema(description = "In execution order.") List<Explanation.Node> nodes,
        List<Explanation.Source> sources,
        List<Explanation.Output> outputs,
        List<DiagnosticView> warnings) {

    public static PlanView of(Explanation plan) {
        return new PlanView(plan.name(), plan.mode(), plan.strategy(), plan.nodes(), plan.sources(), plan.outputs(),
                DiagnosticView.of(plan.warnings()));
    }
}
