package dev.clinker.format.convert;

import dev.clinker.format.schema.SplitValues;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.CodePoints;
import dev.clinker.record.JsonSyntax;
import dev.clinker.record.JsonValues;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;

/** Cuts text into the elements of a {@code multiple} column, as one entry of {@code split_values} says. */
final class Splitter {
    private final StringValue delimiter;
    private final @Nullable StringValue escape;
    private final boolean json;

    Splitter(SplitValues entry) {
        delimiter = StringValue.of(entry.delimiter());
        escape = entry.escape() == null ? null : StringValue.of(entry.escape());
        json = entry.json();
    }

    /** Gives each part of text that is not empty. */
    void split(StringValue text, Consumer<RawValue> parts) {
        if (json) {
            splitJson(text, parts);
            return;
        }
        byte[] bytes = text.bytes();
        ByteBuilder part = new ByteBuilder();
        int at = text.start();
        while (at < text.end()) {
            if (isAt(delimiter, text, at)) {
                parts.accept(new RawValue.Plain(part.toStringValue()));
                part.setLength(0);
                at += delimiter.byteLength();
                continue;
            }
            if (escape != null && isAt(escape, text, at)) {
                at += escape.byteLength();
            }
            if (at == text.end()) {
                throw failure(text, " ends in the `escape` of `split_values`, with no character to make literal");
            }
            int next = at + CodePoints.width(bytes[at]);
            part.append(bytes, at, next);
            at = next;
        }
        parts.accept(new RawValue.Plain(part.toStringValue()));
    }

    /** The first reading checks the text; the second recovers the digits that numbers were written with. */
    private static void splitJson(StringValue text, Consumer<RawValue> parts) {
        if (!(JsonValues.parse(text) instanceof ArrayValue(List<Value> items))) {
            throw failure(text, " is not a JSON array, as `json: true` in `split_values` asks");
        }
        try (JsonParser parser = JsonSyntax.parser(text.toString())) {
            parser.nextToken();
            for (Value item : items) {
                boolean number = parser.nextToken().isNumeric();
                parts.accept(
                        number ? new RawValue.Digits(StringValue.of(parser.getString())) : new RawValue.Plain(item));
                parser.skipChildren();
            }
        }
    }

    private static boolean isAt(StringValue mark, StringValue text, int at) {
        int end = Math.min(text.end(), at + mark.byteLength());
        return Arrays.equals(text.bytes(), at, end, mark.bytes(), mark.start(), mark.end());
    }

    private static RecordFailure failure(StringValue text, String problem) {
        return new RecordFailure(ValueText.quote(text) + problem).withValue(text);
    }
}
