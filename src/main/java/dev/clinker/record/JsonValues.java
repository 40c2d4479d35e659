package dev.clinker.record;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** JSON as values, the way that an {@code any} column reads it. */
public final class JsonValues {
    /** How many containers a value may stand in. */
    public static final int MAX_DEPTH = 64;

    /** Two bytes of text can make a value that takes dozens. */
    private static final int MAX_VALUES = 1_000_000;
    /** A point and the 15 digits that a double always gives back. */
    private static final int LONGEST_EXACT_FLOAT = 16;

    private final JsonParser parser;
    private int values;

    private JsonValues(JsonParser parser) {
        this.parser = parser;
    }

    /**
     * The one JSON value that the text holds.
     *
     * @throws RecordFailure if it is malformed, repeats a key, is too deep or large, or holds half a surrogate pair
     */
    public static Value parse(StringValue text) {
        try (JsonParser parser = JsonSyntax.parser(text.toString())) {
            return new JsonValues(parser).only();
        } catch (JacksonException malformed) {
            throw new RecordFailure("malformed JSON at " + JsonSyntax.place(malformed, 1) + ": "
                    + JsonSyntax.cause(malformed)).withValue(text);
        }
    }

    /** A JSON number: a float if it has a point or exponent, else an int, and its digits if neither can hold it. */
    public static Value number(StringValue digits) {
        IntValue whole = NumberText.parseInt(digits.bytes(), digits.start(), digits.end());
        if (whole != null) {
            return whole;
        }
        String text = digits.toString();
        boolean hasExponent = text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
        FloatValue nearest = NumberText.parseFloat(digits.bytes(), digits.start(), digits.end());
        if (nearest == null || (!hasExponent && text.indexOf('.') < 0)) {
            return digits;
        }
        boolean isWrittenAlike = !hasExponent && text.length() <= LONGEST_EXACT_FLOAT && !text.endsWith("0")
                && Math.abs(nearest.value()) >= JsonText.SMALLEST_PLAIN;
        return isWrittenAlike ? nearest : new FloatValue(nearest.value(), text);
    }

    /**
     * The parser's current key or string.
     *
     * @throws RecordFailure if an escape in it is half a surrogate pair, which no Unicode text can hold
     */
    public static String text(JsonParser parser, Category category) {
        String text = parser.getString();
        for (int at = 0; at < text.length();) {
            int codePoint = text.codePointAt(at);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                throw new RecordFailure(category, "the escape `\\u" + Integer.toHexString(codePoint)
                        + "` is half of a surrogate pair, and no character by itself");
            }
            at += Character.charCount(codePoint);
        }
        return text;
    }

    public static RecordFailure repeatedKey(String key, Category category) {
        return new RecordFailure(category, "the key " + ValueText.quote(key) + " stands twice in one object");
    }

    public static RecordFailure tooDeep(Category category) {
        return new RecordFailure(category, "objects and arrays are nested more than " + MAX_DEPTH + " deep");
    }

    private Value only() {
        if (parser.nextToken() == null) {
            throw new RecordFailure("malformed JSON: the text is blank");
        }
        Value value = read(0);
        if (parser.nextToken() != null) {
            throw new RecordFailure("malformed JSON: text follows the end of the value");
        }
        return value;
    }

    private Value read(int depth) {
        if (++values > MAX_VALUES) {
            throw new RecordFailure("the JSON holds more than " + MAX_VALUES + " values");
        }
        JsonToken token = parser.currentToken();
        if (token.isStructStart() && depth == MAX_DEPTH) {
            throw tooDeep(Category.TYPE_COERCION_FAILURE);
        }
        return switch (token) {
            case START_OBJECT -> readObject(depth + 1);
            case START_ARRAY -> readArray(depth + 1);
            case VALUE_STRING -> StringValue.of(text(parser, Category.TYPE_COERCION_FAILURE));
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(StringValue.of(parser.getString()));
            case VALUE_TRUE -> BoolValue.TRUE;
            case VALUE_FALSE -> BoolValue.FALSE;
            case VALUE_NULL -> Value.NULL;
            default -> throw new IllegalStateException("no value starts with " + token);
        };
    }

    private Value readObject(int depth) {
        SequencedMap<String, Value> entries = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String key = text(parser, Category.TYPE_COERCION_FAILURE);
            parser.nextToken();
            if (entries.put(key, read(depth)) != null) {
                throw repeatedKey(key, Category.TYPE_COERCION_FAILURE);
            }
        }
        return new MapValue(entries);
    }

    private Value readArray(int depth) {
        List<Value> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(read(depth));
        }
        return new ArrayValue(items);
    }
}
