package dev.clinker.engine.correlation;

import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.SourceFile;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes the values by which rows name their groups: text that is equal just when the groups are. For one thread. */
public final class GroupIds {
    private static final Base64.Encoder TEXT = Base64.getEncoder().withoutPadding();
    private static final int FILES = -1;
    private static final int LONE_RECORDS = -2;
    private static final int MESSAGES = -3;

    private final ByteBuilder bytes = new ByteBuilder();

    /** Of the values at these positions, among the groups that one node forms. */
    StringValue ofKey(int node, Value[] values, List<Integer> positions) {
        start(node);
        return finish(values, positions);
    }

    /** Of the group that an aggregate's row stands for, in place of those that one of its input columns names. */
    StringValue ofRow(int node, int column, Value[] values, List<Integer> positions) {
        start(node);
        append(column);
        return finish(values, positions);
    }

    StringValue ofFile(SourceFile file) {
        start(FILES);
        append(file.id());
        return finish();
    }

    /** By its place in its file, since control numbers repeat. */
    StringValue ofMessage(Origin origin) {
        start(MESSAGES);
        append(origin.file().id());
        append(origin.document().message());
        return finish();
    }

    /** The file's id and the message's place that {@link #ofMessage} was given; null for any other id. */
    static @Nullable Row messageOf(StringValue id) {
        ValueDecoder numbers = new ValueDecoder(Base64.getDecoder().decode(id.toString()), 0);
        return numbers.readLong() == MESSAGES
                ? Row.of(new IntValue(numbers.readLong()), new IntValue(numbers.readLong()))
                : null;
    }

    public StringValue ofLoneRecord(IntValue identity) {
        start(LONE_RECORDS);
        append(identity.value());
        return finish();
    }

    static ByteBuilder sortKey(StringValue id) {
        return new ByteBuilder(id.byteLength()).append(id);
    }

    /** Whether the key puts its record with no other. */
    static boolean isBlank(Value[] values, List<Integer> key) {
        for (int position : key) {
            Value part = values[position];
            if (!(part instanceof NullValue || (part instanceof StringValue text && text.isEmpty()))) {
                return false;
            }
        }
        return true;
    }

    /** Whether any id that a mark holds passes the test. */
    static boolean anyMatch(Value groups, Predicate<StringValue> test) {
        if (groups instanceof ArrayValue(List<Value> several)) {
            for (Value each : several) {
                if (anyMatch(each, test)) {
                    return true;
                }
            }
        }
        return groups instanceof StringValue id && test.test(id);
    }

    static void forEach(Value groups, Consumer<StringValue> action) {
        if (groups instanceof StringValue id) {
            action.accept(id);
        } else if (groups instanceof ArrayValue(List<Value> several)) {
            several.forEach(each -> forEach(each, action));
        }
    }

    private void start(int maker) {
        bytes.setLength(0);
        append(maker);
    }

    private void append(long number) {
        ValueEncoder.writeLong(bytes, number);
    }

    private StringValue finish(Value[] values, List<Integer> positions) {
        for (int position : positions) {
            KeyEncoder.append(bytes, values[position], Kind.ANY);
        }
        return finish();
    }

    private StringValue finish() {
        byte[] text = TEXT.encode(bytes.toByteArray());
        return StringValue.slice(text, 0, text.length);
    }
}
