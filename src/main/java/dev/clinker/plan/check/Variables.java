package dev.clinker.plan.check;

import dev.clinker.cxl.check.ScopedVariable;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.plan.config.DeclaredVariable;
import dev.clinker.plan.config.NodeConfig;
import dev.clinker.plan.config.NodeList;
import dev.clinker.plan.config.PipelineHeader.VariableConfig;
import dev.clinker.plan.config.TransformConfig;
import dev.clinker.plan.config.VariableValues;
import dev.clinker.plan.graph.Variable;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import dev.clinker.yaml.Literal;
import dev.clinker.yaml.MappingEntries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The variables that one namespace declares: those of {@code pipeline.vars}, and the scoped ones of its transforms. */
final class Variables {
    /** By the name of a scoped variable's column, the members of {@code $vars} that it may be computed from. */
    private final Map<String, Set<String>> varsBehind = new HashMap<>();
    private final List<Variable> ofPipeline = new ArrayList<>();
    private final Map<String, Type> types = new LinkedHashMap<>();
    private final Map<String, Span> scopedDeclarations = new HashMap<>();
    private final Map<String, List<ScopedVariable>> scopedByNode = new HashMap<>();
    private boolean inDoubt;

    /**
     * Reports the defaults of a wrong kind, and the scoped names that are taken.
     *
     * @param prefix see {@link NodeNamespace#prefix()}
     */
    Variables(MappingEntries<VariableConfig> vars, NodeList nodes, String prefix, Diagnostics diagnostics) {
        vars.keys().forEach(name -> types.put(name.value(), Type.ERROR));
        vars.values().forEach((name, variable) -> declare(name, variable, diagnostics));
        inDoubt = !vars.complete() && vars.keys().size() == vars.spanned().size();
        for (NodeConfig node : nodes.all()) {
            if (node.body().orElse(null) instanceof TransformConfig transform) {
                String owner = node.name().value();
                inDoubt |= !transform.declares().complete();
                transform.declares().values()
                        .forEach(variable -> declareScoped(variable, prefix + owner, diagnostics.in(owner)));
            }
        }
    }

    List<Variable> ofPipeline() {
        return ofPipeline;
    }

    /** Of the members of {@code $vars}. */
    Map<String, Type> types() {
        return types;
    }

    List<ScopedVariable> declaredBy(String node) {
        return scopedByNode.getOrDefault(node, List.of());
    }

    /** Those among {@code variables} that are declared here. */
    List<ScopedVariable> own(List<ScopedVariable> variables) {
        return variables.stream().filter(variable -> scopedByNode.containsKey(variable.owner())).toList();
    }

    /** Notes a broken declaration elsewhere, such as a parameter's. */
    void doubt() {
        inDoubt = true;
    }

    /** Whether a broken declaration may be the one of a variable that seems unknown. */
    boolean inDoubt() {
        return inDoubt;
    }

    private void declare(String name, VariableConfig variable, Diagnostics diagnostics) {
        Optional<Value> value = variable.defaultValue()
                .flatMap(written -> convert(written, variable.kind(), name, diagnostics));
        types.put(name, Type.of(variable.kind()));
        ofPipeline.add(new Variable(name, Type.of(variable.kind()), value.orElse(null), variable.isPublic()));
    }

    private void declareScoped(DeclaredVariable declared, String owner, Diagnostics diagnostics) {
        Spanned<String> name = declared.name();
        Value initial = declared.defaultValue()
                .filter(unused -> declared.kind() != Kind.ERROR)
                .flatMap(written -> convert(written, declared.kind(), name.value(), diagnostics))
                .orElse(Value.NULL);
        ScopedVariable variable = new ScopedVariable(declared.lifetime(), name.value(), declared.kind(), initial,
                owner);
        Span first = scopedDeclarations.putIfAbsent(variable.toString(), name.span());
        if (first != null) {
            diagnostics.error(Code.DUPLICATE_NAME, name.span(), "`%s` is declared twice".formatted(variable))
                    .help("one transform declares and writes it, and the nodes downstream may read it")
                    .related("first declared here", first);
        } else if (ScopedVariable.isBuiltIn(declared.lifetime(), name.value())) {
            diagnostics.error(Code.INVALID_NAME, name.span(), "`%s` is built in".formatted(variable))
                    .help("give the variable another name");
        }
        scopedByNode.computeIfAbsent(owner, unused -> new ArrayList<>()).add(variable);
    }

    private static Optional<Value> convert(Spanned<Literal> written, Kind kind, String name, Diagnostics diagnostics) {
        Value value = written.value().value();
        Optional<Value> converted = VariableValues.convert(written.value(), kind);
        if (converted.isEmpty()) {
            Diagnostics.Report report = diagnostics.error(Code.INVALID_VALUE, written.span(),
                    "the `default` of `%s` is %s, but must be %s"
                            .formatted(name, Values.describe(value), VariableValues.expected(kind)));
            if (value instanceof NullValue) {
                report.help("for a variable that has no default, leave the key out");
            }
        }
        return converted;
    }

    /** Remembers which of a transform's variables its program computes from {@code $vars}, for the nodes below it. */
    void noteDerived(List<ScopedVariable> written, Map<String, Set<String>> derived) {
        for (ScopedVariable variable : written) {
            String column = variable.column().name();
            varsBehind.put(column, derived.getOrDefault(column, Set.of()));
        }
    }

    Set<String> varsBehind(String column) {
        return varsBehind.getOrDefault(column, Set.of());
    }
}
