package dev.clinker.yaml;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.record.ValueText;
import dev.clinker.yaml.YamlNode.Scalar;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** One word out of a fixed set. Immutable: each method gives a new shape. */
public final class Choice<T> extends Shape<T> {
    private final Map<String, T> values;
    private final Map<String, Mistake> mistakes;

    Choice() {
        this(Map.of(), Map.of());
    }

    private Choice(Map<String, T> values, Map<String, Mistake> mistakes) {
        this.values = values;
        this.mistakes = mistakes;
    }

    /** One more word: a new value, or another spelling of one. */
    public Choice<T> or(String word, T value) {
        return new Choice<>(with(values, word, value), mistakes);
    }

    /** A word that is not a value, but that people try: an unknown value, with {@code help}. */
    public Choice<T> mistaken(String word, String help) {
        return new Choice<>(values, with(mistakes, word, new Mistake(Code.UNKNOWN_VALUE, help)));
    }

    /** A word that is known, but not supported. */
    public Choice<T> refuse(String word, String help) {
        return new Choice<>(values, with(mistakes, word, new Mistake(Code.NOT_SUPPORTED, help)));
    }

    Map<String, T> values() {
        return Collections.unmodifiableMap(values);
    }

    boolean refuses(String word) {
        Mistake mistake = mistakes.get(word);
        return mistake != null && mistake.code() == Code.NOT_SUPPORTED;
    }

    @Override
    boolean fits(YamlNode node) {
        return node instanceof Scalar scalar && (scalar.type() != CoreType.NULL || values.containsKey(scalar.text()));
    }

    @Override
    Optional<T> convert(YamlNode node, Reading reading) {
        return reading.text((Scalar) node).flatMap(source -> choose(source.text(), node.span(), reading));
    }

    private Optional<T> choose(String word, Span span, Reading reading) {
        T value = values.get(word);
        if (value != null) {
            return Optional.of(value);
        }
        Diagnostics diagnostics = reading.diagnostics();
        String named = ValueText.quote(word) + " for " + reading.subject();
        Mistake mistake = mistakes.get(word);
        if (mistake == null) {
            diagnostics.error(Code.UNKNOWN_VALUE, span, "unknown value " + named)
                    .help("it must be " + expected())
                    .suggest(word, values.keySet());
        } else if (refuses(word)) {
            diagnostics.error(mistake.code(), span, "the value " + named + " is not supported").help(mistake.help());
        } else {
            diagnostics.error(mistake.code(), span, "unknown value " + named).help(mistake.help());
        }
        return Optional.empty();
    }

    @Override
    String expected() {
        return (values.size() == 1 ? "" : "one of ") + Suggestions.list(values.keySet());
    }

    @Override
    Map<String, Object> schema(JsonSchema definitions) {
        return JsonSchema.words(values.keySet());
    }

    @Override
    Optional<Object> written(T value) {
        return values.keySet().stream().filter(word -> value.equals(values.get(word))).findFirst().map(word -> word);
    }

    private static <V> Map<String, V> with(Map<String, V> map, String word, V value) {
        Map<String, V> extended = new LinkedHashMap<>(map);
        extended.put(word, value);
        return extended;
    }

    private record Mistake(Code code, String help) {}
}
