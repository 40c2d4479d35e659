package dev.clinker.engine.check;

import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.job.CheckResult;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.Value;
import dev.clinker.spill.Partitions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Shows each input's rows to the evaluators of the rules, and then has them all give their results. */
public final class CheckOperator implements Operator {
    private final CheckNode node;
    private final NodeScope scope;
    private final CheckResults verdicts;
    private final List<RuleEvaluator> evaluators;

    public CheckOperator(CheckNode node, NodeScope scope, CheckResults verdicts) {
        long rules = scope.job().plan().checks().stream().mapToLong(check -> check.rules().size()).sum();
        int partitions = Math.min(scope.partitions(), Partitions.countFor(scope.spill(), rules));
        this.node = node;
        this.scope = scope;
        this.verdicts = verdicts;
        this.evaluators = node.rules().stream().<RuleEvaluator>map(rule -> switch (rule.test()) {
            case CheckNode.Unique unique -> new KeyRuleEvaluator(node, unique.key(), null, scope.spill(), partitions);
            case CheckNode.Known known ->
                new KeyRuleEvaluator(node, known.values(), known.in(), scope.spill(), partitions);
            case CheckNode.Holds holds -> new TotalsRuleEvaluator(node, holds.clauses(), scope);
        }).toList();
    }

    @Override
    public Receiver receiver(int input, Step step) {
        return BatchReceiver.allOf(
                evaluators.stream().flatMap(evaluator -> evaluator.receivers(input, step)).toList(), step);
    }

    /** In a task of a cluster: those that total an input's rows where they are. */
    public Stream<BatchReceiver> totals(int input, Step step) {
        return evaluators.stream().filter(TotalsRuleEvaluator.class::isInstance)
                .flatMap(evaluator -> evaluator.receivers(input, step));
    }

    /** In a task of a cluster: for the rows that were shuffled by one key. */
    public Receiver keys(CheckNode.KeyUse use, Step step) {
        return ((KeyRuleEvaluator) evaluators.get(use.rule())).receiver(use, step);
    }

    @Override
    public Value summary() throws IOException {
        List<Value> summaries = new ArrayList<>();
        for (RuleEvaluator evaluator : evaluators) {
            summaries.add(evaluator.summary());
        }
        return new ArrayValue(summaries);
    }

    @Override
    public void absorb(Value summary) {
        Iterator<Value> summaries = ((ArrayValue) summary).items().iterator();
        evaluators.forEach(evaluator -> evaluator.absorb(summaries.next()));
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        List<CheckResult> results = new ArrayList<>();
        for (int i = 0; i < evaluators.size(); i++) {
            CheckNode.Rule rule = node.rules().get(i);
            String severity = rule.failsJob() ? CheckResult.ERROR : CheckResult.WARN;
            RuleEvaluator.Breach breach = evaluators.get(i).breach().orElse(null);
            if (breach == null) {
                results.add(new CheckResult(node.name(), rule.name(), severity, true, 0, List.of(), null));
                continue;
            }
            results.add(new CheckResult(node.name(), rule.name(), severity, false, breach.failures(), breach.examples(),
                    breach.message()));
            if (!rule.failsJob()) {
                scope.warn("the rule `%s` is broken: %s".formatted(rule.name(), breach.message()));
            }
        }
        verdicts.add(scope, results);
    }
}
