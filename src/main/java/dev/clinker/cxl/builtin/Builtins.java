package dev.clinker.cxl.builtin;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The catalogue of CXL's methods. */
public final class Builtins {
    static final List<Family> FAMILIES = List.of(
            StringMethods.FAMILY,
            SearchMethods.FAMILY,
            RegexMethods.FAMILY,
            PathMethods.FAMILY,
            NumberMethods.FAMILY,
            DateMethods.FAMILY,
            TimeMethods.FAMILY,
            ConversionMethods.FAMILY,
            AnyMethods.FAMILY,
            ArrayMethods.FAMILY,
            ClosureMethods.FAMILY,
            MapMethods.FAMILY,
            EncodingMethods.FAMILY);

    private static final List<Builtin> ALL = FAMILIES.stream().flatMap(family -> family.methods().stream()).toList();
    private static final Map<String, List<Builtin>> BY_NAME = ALL.stream()
            .collect(Collectors.groupingBy(Builtin::name, LinkedHashMap::new, Collectors.toList()));

    private Builtins() {}

    /** A method as an editor offers it. */
    public record Summary(String signature, String receiver, String doc) {}

    public static List<Summary> summaries() {
        return ALL.stream()
                .map(method -> new Summary(method.signature(), method.receiver().toString(), method.doc()))
                .toList();
    }

    public static boolean hasMethod(String name) {
        return BY_NAME.containsKey(name);
    }

    /** The {@link Regex#cost} of the regex that {@link #bind} would compile, or 0. */
    public static long regexCost(String name, List<Argument> arguments) {
        boolean takesRegex = BY_NAME.getOrDefault(name, List.of()).stream()
                .anyMatch(method -> method.parameters().contains(RegexMethods.REGEX));
        return takesRegex && !arguments.isEmpty() && arguments.getFirst().constant() instanceof StringValue source
                ? Regex.cost(source.toString())
                : 0;
    }

    /**
     * Checks a call and compiles its constant arguments. A type that is {@link Type#ERROR} fits anywhere.
     *
     * @param refusals is told every reason why the call can never work, in which case the result is empty
     */
    public static Optional<Call> bind(String name, Type receiver, List<Argument> arguments,
            Consumer<CallError> refusals) {
        List<Builtin> namesakes = BY_NAME.get(name);
        if (namesakes == null) {
            refusals.accept(unknown(name, receiver));
            return Optional.empty();
        }
        return new Binder(receiver, arguments, refusals).bind(namesakes);
    }

    private static CallError unknown(String name, Type receiver) {
        List<String> fitting = ALL.stream()
                .filter(method -> method.receiver().mayFit(receiver))
                .map(Builtin::name)
                .toList();
        Optional<String> suggestion = ForeignNames.method(name).map(method -> "did you mean `" + method + "`?")
                .or(() -> ForeignNames.construct(name))
                .or(() -> Suggestions.didYouMean(name, fitting))
                .or(() -> Suggestions.didYouMean(name, BY_NAME.keySet()));
        return new CallError(Code.UNKNOWN_METHOD, CallError.WHOLE_CALL, "no method is named `" + name + "`",
                suggestion.orElse(null));
    }
}
