package dev.clinker.cxl.builtin;

import dev.clinker.record.ArrayValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.record.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** A way down into a map, such as {@code legs[1].port}. An edit copies the containers on it and shares the rest. */
final class KeyPath {
    private final StringValue source;
    private final List<Step> steps;

    private KeyPath(StringValue source, List<Step> steps) {
        this.source = source;
        this.steps = steps;
    }

    static KeyPath parse(StringValue source) {
        String text = source.toString();
        List<Step> steps = new ArrayList<>();
        int position = 0;
        do {
            boolean isIndex = position > 0 && text.charAt(position) == '[';
            int start = position == 0 ? 0 : position + 1;
            int end = start;
            while (end < text.length() && ".[]".indexOf(text.charAt(end)) < 0) {
                end++;
            }
            boolean isClosed = text.startsWith("]", end);
            if (end == start || isIndex != isClosed || (position > 0 && !isIndex && text.charAt(position) != '.')) {
                throw malformed(source);
            }
            if (steps.size() == WorkMeter.MAX_DEPTH) {
                throw WorkMeter.nestedTooDeeply();
            }
            String token = text.substring(start, end);
            steps.add(isIndex ? index(token, source) : new Key(token));
            position = isIndex ? end + 1 : end;
        } while (position < text.length());
        return new KeyPath(source, List.copyOf(steps));
    }

    Value set(WorkMeter work, MapValue map, Value value) {
        return set(work, map, 0, value);
    }

    Value unset(WorkMeter work, MapValue map) {
        return Objects.requireNonNullElse(unset(work, map, 0), map);
    }

    private Value set(WorkMeter work, Value container, int level, Value value) {
        if (level == steps.size()) {
            return value;
        }
        Step step = steps.get(level);
        Value child = step.in(container);
        if (child == null) {
            if (!(step instanceof Key && container instanceof MapValue)) {
                throw new RecordFailure("cannot set " + ValueText.quote(source) + ": there is no " + step + " in "
                        + Values.describe(container));
            }
            child = MapValue.EMPTY;
        }
        return step.replace(work, container, set(work, child, level + 1, value));
    }

    /** Null if the path leads nowhere. */
    private @Nullable Value unset(WorkMeter work, Value container, int level) {
        Step step = steps.get(level);
        Value child = step.in(container);
        if (child == null) {
            return null;
        }
        if (level == steps.size() - 1) {
            return step.replace(work, container, null);
        }
        Value changed = unset(work, child, level + 1);
        return changed == null ? null : step.replace(work, container, changed);
    }

    private static Index index(String digits, StringValue source) {
        long index = 0;
        for (int i = 0; i < digits.length(); i++) {
            char digit = digits.charAt(i);
            if (digit < '0' || digit > '9') {
                throw malformed(source);
            }
            index = Math.min(index * 10 + digit - '0', Integer.MAX_VALUE);
        }
        return new Index((int) index);
    }

    private static RecordFailure malformed(StringValue source) {
        return new RecordFailure("the path " + ValueText.quote(source) + " is malformed; a path looks like"
                + " `lines[0].price`").withValue(source);
    }

    private sealed interface Step {
        /** What the step leads to, or Java's null if there is no such place. */
        @Nullable
        Value in(Value container);

        /** A copy of the container with {@code child} in this place, or without the place if that is Java's null. */
        Value replace(WorkMeter work, Value container, @Nullable Value child);
    }

    private record Key(String name) implements Step {
        @Override
        public @Nullable Value in(Value container) {
            return container instanceof MapValue map ? map.entries().get(name) : null;
        }

        @Override
        public Value replace(WorkMeter work, Value container, @Nullable Value child) {
            SequencedMap<String, Value> entries = work.copyOf((MapValue) container);
            if (child == null) {
                entries.remove(name);
            } else {
                entries.put(name, child);
            }
            return work.map(entries);
        }

        @Override
        public String toString() {
            return "key " + ValueText.quote(name);
        }
    }

    private record Index(int position) implements Step {
        @Override
        public @Nullable Value in(Value container) {
            return container instanceof ArrayValue array && position < array.items().size()
                    ? array.items().get(position)
                    : null;
        }

        @Override
        public Value replace(WorkMeter work, Value container, @Nullable Value child) {
            List<Value> items = work.copyOf((ArrayValue) container);
            if (child == null) {
                items.remove(position);
            } else {
                items.set(position, child);
            }
            return work.array(items);
        }

        @Override
        public String toString() {
            return "element " + position;
        }
    }
}
