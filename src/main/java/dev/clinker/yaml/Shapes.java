package dev.clinker.yaml;

import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.BoolValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.yaml.YamlNode.Invalid;
import dev.clinker.yaml.YamlNode.Mapping;
import dev.clinker.yaml.YamlNode.Scalar;
import dev.clinker.yaml.YamlNode.Sequence;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The plain shapes, and ways to put shapes together. For a mapping with known keys, see {@link Keys}. */
public final class Shapes {
    /** Any scalar, as its text: {@code 007}, {@code true} and {@code ~} too. */
    public static final Shape<String> TEXT = ScalarShape.text("text", SourceText::text);
    /** Text whose characters keep their places, for a parser of its own to point at. */
    public static final Shape<SourceText> SOURCE_TEXT = ScalarShape.text("text", source -> source);
    public static final Shape<SourceText> CXL = ScalarShape.text("CXL text", source -> source);
    /** Text for people, in which dollar signs mean nothing. */
    public static final Shape<String> FREE_TEXT = TEXT.verbatim();
    public static final Shape<Boolean> BOOL = ScalarShape.bool();
    /** A number from 0 to 1. */
    public static final Shape<Double> FRACTION = ScalarShape.fraction();
    /** Any value, null too, as data. */
    public static final Shape<Literal> LITERAL = new LiteralShape();
    public static final Shape<Value> VALUE = LITERAL.map(Literal::value);
    /** Any value, unchecked: to be ignored, or read later with {@link Shape#read(String, YamlNode, Diagnostics)}. */
    public static final Shape<YamlNode> ANYTHING = new DerivedShape<>(LITERAL, (node, reading) -> Optional.of(node));

    private Shapes() {}

    public static Shape<Integer> intFrom(int min) {
        return intBetween(min, Integer.MAX_VALUE);
    }

    /** Both bounds are allowed. */
    public static Shape<Integer> intBetween(int min, int max) {
        return ScalarShape.whole(min, max, Long::intValue);
    }

    public static Shape<Long> longFrom(long min) {
        return ScalarShape.whole(min, Long.MAX_VALUE, value -> value);
    }

    /** A constant, by its name in lower case. */
    public static <E extends Enum<E>> Choice<E> oneOf(Class<E> type) {
        return oneOf(List.of(type.getEnumConstants()), constant -> constant.name().toLowerCase(Locale.ROOT));
    }

    public static Choice<String> oneOf(String... words) {
        return oneOf(List.of(words), word -> word);
    }

    public static <T> Choice<T> oneOf(Collection<T> values, Function<T, String> spelling) {
        Choice<T> choice = new Choice<>();
        for (T value : values) {
            choice = choice.or(spelling.apply(value), value);
        }
        return choice;
    }

    public static <T> Shape<Items<T>> listOf(Shape<T> item) {
        return new ListShape<>(item, false);
    }

    public static <T> Shape<Items<T>> nonEmptyListOf(Shape<T> item) {
        return new ListShape<>(item, true);
    }

    /** One item by itself, or a list of at least one. */
    public static <T> Shape<Items<T>> oneOrMore(Shape<T> item) {
        Shape<Items<T>> one = item.spanned().map(only -> new Items<>(List.of(only), true));
        return either(one, nonEmptyListOf(item));
    }

    /** An ordered mapping whose keys the user chooses. */
    public static <T> Shape<MappingEntries<T>> mapOf(Shape<T> value) {
        return new MapShape<>(value);
    }

    /**
     * The first alternative that takes this sort of value: a bool, a number, a scalar, a list or a mapping. There is
     * no second try, so of two that take mappings, or two that take text, only the first is ever used.
     */
    @SafeVarargs
    public static <T> Shape<T> either(Shape<? extends T>... alternatives) {
        List<Shape<? extends T>> shapes = new ArrayList<>();
        for (Shape<? extends T> alternative : alternatives) {
            shapes.add(alternative);
        }
        return new EitherShape<>(shapes);
    }

    /** Reads a value with the first of several shapes that fits it. */
    private static final class EitherShape<T> extends Shape<T> {
        private final List<Shape<? extends T>> alternatives;

        EitherShape(List<Shape<? extends T>> alternatives) {
            this.alternatives = List.copyOf(alternatives);
        }

        @Override
        boolean fits(YamlNode node) {
            return alternatives.stream().anyMatch(shape -> shape.fits(node));
        }

        @Override
        Optional<T> convert(YamlNode node, Reading reading) {
            Shape<? extends T> fitting = alternatives.stream().filter(shape -> shape.fits(node)).findFirst()
                    .orElseThrow();
            return fitting.convert(node, reading).map(value -> value);
        }

        @Override
        Optional<Keys> keys() {
            return alternatives.stream().flatMap(shape -> shape.keys().stream()).findFirst();
        }

        @Override
        String expected() {
            return alternatives.stream().map(Shape::expected).distinct().collect(Collectors.joining(" or "));
        }

        @Override
        Map<String, Object> schema(JsonSchema definitions) {
            return JsonSchema.object("anyOf", alternatives.stream().map(shape -> shape.schema(definitions)).toList());
        }
    }

    /** Takes any value as data. */
    private static final class LiteralShape extends Shape<Literal> {

        @Override
        boolean fits(YamlNode node) {
            return true;
        }

        @Override
        Optional<Literal> convert(YamlNode node, Reading reading) {
            return switch (node) {
                case Scalar scalar -> reading.text(scalar).flatMap(source -> scalar(scalar, source.text(), reading));
                case Sequence sequence -> new ListShape<>(this, false).convert(sequence, reading)
                        .filter(Items::complete)
                        .map(LiteralShape::array);
                case Mapping mapping -> new MapShape<>(this).convert(mapping, reading)
                        .filter(MappingEntries::complete)
                        .map(LiteralShape::object);
                case Invalid invalid -> Optional.empty();
            };
        }

        private static Optional<Literal> scalar(Scalar scalar, String text, Reading reading) {
            Optional<Value> value = switch (scalar.type()) {
                case NULL -> Optional.of(Value.NULL);
                case BOOL -> Optional.of(BoolValue.of(Boolean.parseBoolean(text)));
                case INT -> Numbers.whole(text).<Value>map(IntValue::new).or(() -> floating(text));
                case FLOAT -> floating(text);
                case STR -> Optional.of(StringValue.of(text));
            };
            if (value.isEmpty()) {
                reading.invalid(scalar.span(), "is " + ValueText.quote(text) + ", which no number here can hold");
            }
            return value.map(found -> new Literal(found, text));
        }

        private static Optional<Value> floating(String text) {
            return Numbers.finite(text).map(FloatValue::new);
        }

        private static Literal array(Items<Literal> items) {
            return new Literal(new ArrayValue(items.values().stream().map(Literal::value).toList()), null);
        }

        private static Literal object(MappingEntries<Literal> entries) {
            SequencedMap<String, Value> values = new LinkedHashMap<>();
            entries.values().forEach((key, literal) -> values.put(key, literal.value()));
            return new Literal(new MapValue(values), null);
        }

        @Override
        String expected() {
            return "any value";
        }

        @Override
        Map<String, Object> schema(JsonSchema definitions) {
            return new LinkedHashMap<>();
        }
    }

    /** A list whose items share a shape. */
    private static final class ListShape<T> extends Shape<Items<T>> {
        private final Shape<T> item;
        private final boolean needsItems;

        ListShape(Shape<T> item, boolean needsItems) {
            this.item = item;
            this.needsItems = needsItems;
        }

        @Override
        boolean fits(YamlNode node) {
            return node instanceof Sequence;
        }

        @Override
        Optional<Items<T>> convert(YamlNode node, Reading reading) {
            List<YamlNode> written = ((Sequence) node).items();
            if (needsItems && written.isEmpty()) {
                reading.invalid(node.span(), "must have at least one item");
                return Optional.empty();
            }
            Reading ofItem = reading.ofItem();
            List<Spanned<T>> items = new ArrayList<>();
            for (YamlNode each : written) {
                if (reading.isExhausted()) {
                    break;
                }
                item.read(each, ofItem).ifPresent(value -> items.add(new Spanned<>(value, each.span())));
            }
            return Optional.of(new Items<>(items, items.size() == written.size()));
        }

        @Override
        String expected() {
            return "a list";
        }

        @Override
        Map<String, Object> schema(JsonSchema definitions) {
            Map<String, Object> schema = JsonSchema.object("type", "array");
            schema.put("items", item.schema(definitions));
            if (needsItems) {
                schema.put("minItems", 1);
            }
            return schema;
        }
    }

    /** A mapping whose keys the user chooses, and whose values share a shape. */
    private static final class MapShape<T> extends Shape<MappingEntries<T>> {
        private final Shape<T> value;

        MapShape(Shape<T> value) {
            this.value = value;
        }

        @Override
        boolean fits(YamlNode node) {
            return node instanceof Mapping;
        }

        @Override
        Optional<MappingEntries<T>> convert(YamlNode node, Reading reading) {
            Mapping mapping = (Mapping) node;
            List<MappingEntries.Entry<T>> entries = new ArrayList<>();
            for (YamlNode.Entry entry : mapping.entries()) {
                if (reading.isExhausted()) {
                    break;
                }
                value.read(entry.value(), reading.ofKey(entry.key().value()))
                        .map(found -> new Spanned<>(found, entry.value().span()))
                        .ifPresent(found -> entries.add(new MappingEntries.Entry<>(entry.key(), found)));
            }
            List<Spanned<String>> keys = mapping.entries().stream().map(YamlNode.Entry::key).toList();
            return Optional
                    .of(new MappingEntries<>(entries, keys, mapping.complete() && entries.size() == keys.size()));
        }

        @Override
        String expected() {
            return "a mapping";
        }

        @Override
        Map<String, Object> schema(JsonSchema definitions) {
            Map<String, Object> schema = JsonSchema.object("type", "object");
            schema.put("properties", JsonSchema.mergeKey());
            schema.put("additionalProperties", value.schema(definitions));
            return schema;
        }
    }

    /** A shape that takes some kind of scalar. */
    private static final class ScalarShape<T> extends Shape<T> {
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
}
