package dev.clinker.yaml;

import dev.clinker.diagnostic.SourceText;
import dev.clinker.record.ValueText;
import dev.clinker.yaml.YamlNode.Scalar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/** A shape that takes some kind of scalar. */
final class ScalarShape<T> extends Shape<T> {
    private final String expected;
    private final Map<String, Object> schema;
    private final Predicate<Scalar> fits;
    private final BiFunction<Scalar, Reading, Optional<T>> reader;

    private ScalarShape(String expected, Map<String, Object> schema, Predicate<Scalar> fits,
            BiFunction<Scalar, Reading, Optional<T>> reader) {
        this.expected = expected;
        this.schema = schema;
        this.fits = fits;
        this.reader = reader;
    }

    static <T> Shape<T> text(String expected, Function<SourceText, T> mapper) {
        return new ScalarShape<T>(expected, JsonSchema.object("type", List.of("string", "number", "boolean")),
                scalar -> !scalar.isOmitted(), (scalar, reading) -> reading.text(scalar).map(mapper));
    }

    static Shape<Boolean> bool() {
        return new ScalarShape<Boolean>("`true` or `false`", JsonSchema.object("type", "boolean"),
                scalar -> scalar.type() == CoreType.BOOL,
                (scalar, reading) -> Optional.of(Boolean.parseBoolean(scalar.text())));
    }

    static <T> Shape<T> whole(long min, long max, Function<Long, T> mapper) {
        Map<String, Object> schema = JsonSchema.object("type", "integer");
        schema.put("minimum", min);
        if (max < Long.MAX_VALUE) {
            schema.put("maximum", max);
        }
        return new ScalarShape<T>("a whole number", schema, scalar -> scalar.type() == CoreType.INT,
                (scalar, reading) -> readWhole(scalar, min, max, reading).map(mapper));
    }

    static Shape<Double> fraction() {
        Map<String, Object> schema = JsonSchema.object("type", "number");
        schema.put("minimum", 0);
        schema.put("maximum", 1);
        return new ScalarShape<Double>("a number from 0 to 1", schema,
                scalar -> scalar.type() == CoreType.INT || scalar.type() == CoreType.FLOAT,
                ScalarShape::readFraction);
    }

    private static Optional<Long> readWhole(Scalar scalar, long min, long max, Reading reading) {
        Optional<Long> number = Numbers.whole(scalar.text());
        boolean tooSmall = number.map(value -> value < min).orElse(scalar.text().startsWith("-"));
        if (tooSmall || number.isEmpty() || number.get() > max) {
            String bound = tooSmall ? "at least " + min : "at most " + max;
            reading.invalid(scalar.span(), "must be " + bound + ", but is " + ValueText.quote(scalar.text()));
            return Optional.empty();
        }
        return number;
    }

    private static Optional<Double> readFraction(Scalar scalar, Reading reading) {
        Optional<Double> number = Numbers.finite(scalar.text()).filter(value -> value >= 0 && value <= 1);
        if (number.isEmpty()) {
            reading.invalid(scalar.span(), "must be from 0 to 1, but is " + ValueText.quote(scalar.text()));
        }
        return number;
    }

    @Override
    boolean fits(YamlNode node) {
        return node instanceof Scalar scalar && fits.test(scalar);
    }

    @Override
    Optional<T> convert(YamlNode node, Reading reading) {
        return reader.apply((Scalar) node, reading);
    }

    @Override
    String expected() {
        return expected;
    }

    @Override
    Map<String, Object> schema(JsonSchema definitions) {
        return new LinkedHashMap<>(schema);
    }

    @Override
    Optional<Object> written(T value) {
        return value instanceof SourceText source ? Optional.of(source.text()) : Optional.of(value);
    }
}
