package dev.clinker.plan.bind;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.FileText;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.Input;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.config.VariableValues;
import dev.clinker.plan.graph.Variable;
import dev.clinker.record.Kind;
import dev.clinker.record.Value;
import dev.clinker.yaml.Shapes;
import dev.clinker.yaml.Yaml;
import dev.clinker.yaml.YamlNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that a request brings what its plan needs, and nothing that it would ignore. */
public final class PlanBinder {
    private PlanBinder() {}

    /**
     * @param uploads in upload order, without the {@code pipeline} and {@code vars} parts
     * @param vars the text of the {@code vars} part, if it was sent
     */
    public static BindResult bind(CompiledPlan plan, List<Upload> uploads, @Nullable String vars) {
        List<BindResult.Problem> problems = new ArrayList<>();
        List<BoundPlan.Warning> warnings = new ArrayList<>();
        Map<String, List<Input>> files = new FileBinder(plan, uploads, problems, problems, warnings).bind();
        Map<String, Value> variables = new VariableBinder(plan.settings().variables(), problems, problems).bind(vars);
        if (problems.isEmpty()) {
            plan.outputs().forEach(output -> output.path().faultWith(variables)
                    .ifPresent(fault -> problems.add(new BindResult.Problem("vars",
                            "with its variables filled in, the path `%s` %s".formatted(output.path().text(), fault)))));
        }
        return problems.isEmpty() ? new BoundPlan(plan, files, variables, warnings) : new BindResult.Refused(problems);
    }

    /** As {@link #bind}, for a plan that will not run: only what was sent can be wrong, and nothing is missed. */
    public static List<BindResult.Problem> checkSent(CompiledPlan plan, List<Upload> uploads, @Nullable String vars) {
        List<BindResult.Problem> problems = new ArrayList<>();
        new FileBinder(plan, uploads, problems, new ArrayList<>(), new ArrayList<>()).bind();
        new VariableBinder(plan.settings().variables(), problems, new ArrayList<>()).bind(vars);
        return problems;
    }

    /** Gives each variable its value. The values may be secrets, so no message here quotes the text that was sent. */
    private static final class VariableBinder {
        private static final String PART = "vars";
        private static final int MAX_UNDECLARED_NAMED = 20;

        private final Map<String, Variable> declared = new LinkedHashMap<>();
        private final List<BindResult.Problem> problems;
        private final List<BindResult.Problem> unsent;

        /** @param unsent takes the problems of what was not sent */
        VariableBinder(List<Variable> variables, List<BindResult.Problem> problems, List<BindResult.Problem> unsent) {
            variables.forEach(variable -> declared.put(variable.name(), variable));
            this.problems = problems;
            this.unsent = unsent;
        }

        Map<String, Value> bind(@Nullable String text) {
            Map<String, Value> values = new LinkedHashMap<>();
            Optional<Map<String, YamlNode>> sent = text == null || text.isBlank() ? Optional.of(Map.of()) : parse(text);
            if (sent.isPresent()) {
                for (Variable variable : declared.values()) {
                    valueOf(variable, sent.get().get(variable.name()))
                            .ifPresent(value -> values.put(variable.name(), value));
                }
                reportUndeclared(sent.get().keySet());
            }
            return values;
        }

        private Optional<Map<String, YamlNode>> parse(String text) {
            Diagnostics unshown = new Diagnostics();
            Optional<YamlNode> document = Yaml.parse(new FileText(PART, text), unshown);
            if (unshown.errorCount() > 0) {
                Diagnostic first = unshown.sorted().getFirst();
                problem("the `vars` part cannot be read as YAML or JSON: %s at line %s, column %s"
                        .formatted(first.code().id(), first.span().line(), first.span().column()));
                return Optional.empty();
            }
            if (!(document.orElse(null) instanceof YamlNode.Mapping mapping)) {
                problem("the `vars` part must be a map from name to value, such as `{\"region\": \"north\"}`");
                return Optional.empty();
            }
            Map<String, YamlNode> sent = new LinkedHashMap<>();
            mapping.entries().forEach(entry -> sent.put(entry.key().value(), entry.value()));
            return Optional.of(sent);
        }

        private Optional<Value> valueOf(Variable variable, @Nullable YamlNode sent) {
            Kind kind = variable.type().kind();
            Optional<Value> value = sent == null
                    ? Optional.ofNullable(variable.defaultValue())
                    : Shapes.LITERAL.verbatim().read(sent, new Diagnostics())
                            .flatMap(written -> VariableValues.convert(written, kind));
            if (value.isEmpty()) {
                String fault = sent == null
                        ? "has no default, so the `vars` part must give it"
                        : "in the `vars` part must be";
                String message = "variable `%s` %s %s".formatted(variable.name(), fault, VariableValues.expected(kind));
                (sent == null ? unsent : problems).add(new BindResult.Problem(PART, message));
            }
            return value;
        }

        private void reportUndeclared(Set<String> names) {
            names.stream().filter(name -> !declared.containsKey(name)).limit(MAX_UNDECLARED_NAMED).forEach(name -> {
                // In `{pin:1234}`, with no space, the value is a part of the key.
                String shown = name.split("[:=]", 2)[0];
                String advice = shown.equals(name)
                        ? Suggestions.didYouMean(name, declared.keySet()).orElse("declare it there, or leave it out")
                        : "write a colon and a space between a name and its value";
                problem("the `vars` part sets `%s`, which is not in `pipeline.vars`; %s"
                        .formatted(shown.equals(name) ? name : shown + "…", advice));
            });
        }

        private void problem(String message) {
            problems.add(new BindResult.Problem(PART, message));
        }
    }
}
