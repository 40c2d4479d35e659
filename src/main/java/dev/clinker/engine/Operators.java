package dev.clinker.engine;

import dev.clinker.engine.aggregate.AggregateOperator;
import dev.clinker.engine.build.AcknowledgeOperator;
import dev.clinker.engine.build.BuildOperator;
import dev.clinker.engine.build.TrialBuild;
import dev.clinker.engine.check.CheckOperator;
import dev.clinker.engine.check.CheckResults;
import dev.clinker.engine.combine.CombineOperator;
import dev.clinker.engine.correlation.FailedGroupFilter;
import dev.clinker.engine.correlation.FailedGroups;
import dev.clinker.engine.correlation.Linking;
import dev.clinker.engine.cull.CullOperator;
import dev.clinker.engine.edit.EditOperator;
import dev.clinker.engine.edit.LookupOperator;
import dev.clinker.engine.envelope.EnvelopeOperator;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.output.Downloads;
import dev.clinker.engine.output.Limit;
import dev.clinker.engine.output.OutputOperator;
import dev.clinker.engine.output.TrialWrite;
import dev.clinker.engine.reshape.ReshapeOperator;
import dev.clinker.engine.route.MergeOperator;
import dev.clinker.engine.route.RouteOperator;
import dev.clinker.engine.source.SourceOperator;
import dev.clinker.engine.source.Uploads;
import dev.clinker.engine.transform.TransformOperator;
import dev.clinker.plan.graph.Acknowledging;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.Building;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.CullNode;
import dev.clinker.plan.graph.Editing;
import dev.clinker.plan.graph.EnvelopeNode;
import dev.clinker.plan.graph.LookupNode;
import dev.clinker.plan.graph.MergeNode;
import dev.clinker.plan.graph.OutputKind;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.ReshapeNode;
import dev.clinker.plan.graph.RouteNode;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.graph.TransformNode;
import java.io.IOException;

/** Makes the operator for each node of one job. */
record Operators(Uploads uploads, Downloads downloads, FailedGroups failedGroups, CheckResults verdicts) {

    Operator forNode(NodeScope scope) throws IOException {
        Operator operator = FailedGroupFilter.before(ofKind(scope), scope, failedGroups);
        if (scope.node() instanceof OutputNode output && output.kind() instanceof Editing editing) {
            return new EditOperator(operator, editing, scope);
        }
        if (scope.node() instanceof OutputNode output && output.kind() instanceof Building building
                && scope.isGated(0)) {
            return new TrialBuild(operator, output, building, scope);
        }
        return scope.node() instanceof OutputNode output && output.kind() instanceof OutputKind.Rows
                && scope.isGated(0)
                        ? new TrialWrite(operator, output, scope, uploads)
                        : operator;
    }

    private Operator ofKind(NodeScope scope) throws IOException {
        return switch (scope.node()) {
            case SourceNode source -> new SourceOperator(source, scope, uploads, failedGroups);
            case TransformNode transform -> new TransformOperator(transform, scope);
            case RouteNode route -> new RouteOperator(route, scope);
            case AggregateNode aggregate ->
                Linking.around(new AggregateOperator(aggregate, scope), aggregate, scope, failedGroups);
            case CombineNode combine -> new CombineOperator(combine, scope);
            case MergeNode merge -> new MergeOperator(merge);
            case ReshapeNode reshape -> new ReshapeOperator(reshape, scope);
            case CullNode cull -> new CullOperator(cull, scope);
            case EnvelopeNode envelope -> new EnvelopeOperator(envelope, scope);
            case CheckNode check -> new CheckOperator(check, scope, verdicts);
            case LookupNode lookup -> new LookupOperator(lookup, scope);
            case OutputNode output -> Limit.before(ofOutput(output, scope), output, scope);
        };
    }

    private Operator ofOutput(OutputNode output, NodeScope scope) throws IOException {
        return switch (output.kind()) {
            case OutputKind.Rows rows -> new OutputOperator(output, scope, uploads, downloads);
            case Editing editing -> new OutputOperator(output, scope, uploads, downloads);
            case Acknowledging answers ->
                new AcknowledgeOperator(output, answers, scope, uploads, downloads, failedGroups);
            case Building building -> new BuildOperator(output, building, scope, uploads, downloads);
        };
    }
}
