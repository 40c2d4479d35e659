package dev.clinker.engine.accumulate;

import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code join}. Every text is kept with its separator before it, and the result leaves out the first. */
final class Texts implements Accumulator {
    private static final int BYTES_OF_A_BUILDER = 56;

    private @Nullable ByteBuilder[] texts = {};
    private int[] firstSeparatorLengths = {};
    private long textBytes;

    @Override
    public void grow(int capacity) {
        texts = Arrays.copyOf(texts, capacity);
        firstSeparatorLengths = Arrays.copyOf(firstSeparatorLengths, capacity);
    }

    @Override
    public void add(int group, Value[] arguments, int at) {
        if (arguments[at] instanceof StringValue text) {
            append(group, arguments[at + 1] instanceof StringValue separator ? separator : StringValue.EMPTY, text);
        }
    }

    /** Null, or the first separator and all that follows it. */
    @Override
    public Value save(int group) {
        ByteBuilder text = texts[group];
        return text == null
                ? Value.NULL
                : new ArrayValue(
                        List.of(StringValue.slice(text.array(), 0, firstSeparatorLengths[group]), result(group)));
    }

    @Override
    public void merge(int group, Value saved) {
        if (saved instanceof ArrayValue(List<Value> parts)) {
            append(group, (StringValue) parts.getFirst(), (StringValue) parts.getLast());
        }
    }

    @Override
    public Value result(int group) {
        ByteBuilder text = texts[group];
        return text == null ? Value.NULL : StringValue.slice(text.array(), firstSeparatorLengths[group], text.length());
    }

    @Override
    public long byteSize() {
        return (long) (Long.BYTES + Integer.BYTES) * texts.length + textBytes;
    }

    private void append(int group, StringValue separator, StringValue text) {
        ByteBuilder joined = texts[group];
        if (joined == null) {
            joined = new ByteBuilder(0);
            texts[group] = joined;
            firstSeparatorLengths[group] = separator.byteLength();
            textBytes += BYTES_OF_A_BUILDER;
        }
        int before = joined.array().length;
        textBytes += joined.append(separator).append(text).array().length - before;
    }
}
