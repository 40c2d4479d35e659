package dev.clinker.plan.check;

import dev.clinker.cxl.check.Scope;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.plan.config.ParameterConfig;
import dev.clinker.plan.config.VariableValues;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.record.Values;
import dev.clinker.yaml.Items;
import dev.clinker.yaml.Literal;
import dev.clinker.yaml.MappingEntries;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives a composition's parameters their values in one call. */
final class Parameters {
    private static final Scope.Constant BROKEN = new Scope.Constant(Type.ERROR, Value.NULL);
    private static final int MAX_CHOICES_NAMED = 20;

    private final CompositionCall call;
    private final Map<String, Spanned<Value>> arguments = new HashMap<>();

    private Parameters(CompositionCall call) {
        this.call = call;
        call.config().arguments().spanned()
                .forEach(entry -> arguments.put(entry.key().value(), entry.value().map(Literal::value)));
    }

    /** The members of {@code $config}. One that is wrong is reported, and then has the type {@code ERROR}. */
    static Map<String, Scope.Constant> of(CompositionCall call) {
        return new Parameters(call).bind();
    }

    private Map<String, Scope.Constant> bind() {
        MappingEntries<ParameterConfig> declared = call.file().parameters();
        Map<String, Scope.Constant> constants = new LinkedHashMap<>();
        declared.keys().forEach(name -> constants.put(name.value(), BROKEN));
        List<Spanned<String>> unknown = call.config().arguments().keys().stream()
                .filter(name -> !constants.containsKey(name.value()))
                .toList();
        unknown.stream()
                .takeWhile(unused -> declared.complete() && call.outside().errorCount() <= GraphCheck.MAX_ERRORS)
                .forEach(name -> call.outside()
                        .error(Code.UNKNOWN_VARIABLE, name.span(),
                                "`%s` has no parameter `%s`".formatted(call.fileName(), name.value()))
                        .help("its parameters are the keys of `_compose.config_schema`")
                        .suggest(name.value(), constants.keySet()));
        boolean certain = unknown.isEmpty() && call.config().arguments().complete();
        declared.spanned().forEach(
                entry -> constants.put(entry.key().value(), bind(entry.key(), entry.value().value(), certain)));
        return constants;
    }

    /** @param certain false if a value that seems to be missing may only be misspelt */
    private Scope.Constant bind(Spanned<String> name, ParameterConfig parameter, boolean certain) {
        Optional<Scope.Constant> fallback = parameter.defaultValue()
                .map(written -> checked(written, name, parameter, call.inside()));
        Spanned<Value> given = arguments.get(name.value());
        if (given != null) {
            return checked(given, name, parameter, call.outside());
        }
        if (fallback.isEmpty() && parameter.required() && certain) {
            call.outside().error(Code.CONFLICT, call.node().name().span(),
                    "`config` lacks the parameter `%s`, which is `required`".formatted(name.value()))
                    .related("declared here", name.span());
        }
        return fallback.orElse(new Scope.Constant(Type.of(parameter.kind()), Value.NULL));
    }

    private static Scope.Constant checked(Spanned<Value> written, Spanned<String> name, ParameterConfig parameter,
            Diagnostics diagnostics) {
        Optional<Value> value = VariableValues.convert(written.value(), parameter.kind());
        Optional<String> unmet = value.isEmpty()
                ? Optional.of(VariableValues.expected(parameter.kind()))
                : unmetLimit(value.get(), parameter);
        if (unmet.isEmpty()) {
            return new Scope.Constant(Type.of(parameter.kind()), value.get());
        }
        diagnostics.error(Code.INVALID_VALUE, written.span(), "the parameter `%s` is %s, but must be %s"
                .formatted(name.value(), Values.describe(written.value()), unmet.get()))
                .related("declared here", name.span());
        return BROKEN;
    }

    /** Ends the sentence "it must be …". */
    private static Optional<String> unmetLimit(Value value, ParameterConfig parameter) {
        List<Value> choices = parameter.choices().map(Items::values).orElse(List.of(value));
        if (choices.stream().noneMatch(choice -> Values.equal(choice, value))) {
            List<String> named = choices.stream().limit(MAX_CHOICES_NAMED).map(ValueText::of).toList();
            return Optional.of("in its `enum`: " + Suggestions.list(named)
                    + (named.size() < choices.size() ? ", …" : ""));
        }
        return parameter.range().map(Spanned::value)
                .filter(range -> Values.compare(value, range.getFirst()) < 0
                        || Values.compare(value, range.getLast()) > 0)
                .map(range -> "in its `range`, from %s to %s"
                        .formatted(ValueText.of(range.getFirst()), ValueText.of(range.getLast())));
    }
}
