package dev.clinker.cxl.builtin;

import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.CodePoints;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.MapValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.record.Values;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Meters what CXL does for one record after another. Belongs to one thread.
 *
 * <p>A step is about the time of one operator. Too many fail the job with {@link LimitExceeded}; a string or container
 * that is too large fails only its record. What a record is charged depends on that record alone.
 */
public final class WorkMeter {
    public static final int BYTES_READ_PER_STEP = 32;

    static final int MAX_STRING_BYTES = 10 << 20;
    static final int MAX_DEPTH = 64;

    private static final int MAX_CONTAINER_BYTES = 10 << 20;
    private static final int LEAST_BYTES_MADE = 16 << 20;
    private static final int BYTES_UNREPORTED = 1024;
    private static final int BYTES_PER_ITEM = 16;
    private static final int BYTES_PER_ENTRY = 48;

    private static final int BYTES_MADE_PER_STEP = 8;
    private static final int STEPS_PER_BYTE_COMPILED = 4;
    private static final int STEPS_BETWEEN_CHECKPOINTS = 1 << 16;
    private static final int EXCERPT_CODE_POINTS = 1_000;

    private final long maxSteps;
    private final long maxBytesMade;
    private final Runnable checkpoint;
    private final Consumer<Supplier<String>> debug;
    private final CompiledArguments compiled = new CompiledArguments();
    private final Digests digests = new Digests();
    /** Counts on across records, so that many cheap ones also reach a checkpoint. */
    private long steps;
    private long limitAt;
    private long checkpointAt = STEPS_BETWEEN_CHECKPOINTS;
    private long pauseAt;
    private long containerBytes;
    private long bytesMade;
    private long bytesReported;
    private LongConsumer holding = change -> {};

    /**
     * @param maxSteps for each record
     * @param recordSize bounds the strings and rows made for each record, though the longest string always fits
     * @param checkpoint throws if the job must stop
     * @param debug takes each message of {@code debug()}, and may drop it without asking for its text. The text holds
     *        the user's data: never log it.
     */
    public WorkMeter(long maxSteps, long recordSize, Runnable checkpoint, Consumer<Supplier<String>> debug) {
        this.maxSteps = Math.min(maxSteps, Long.MAX_VALUE / 4);
        this.maxBytesMade = Math.max(recordSize, LEAST_BYTES_MADE);
        this.checkpoint = checkpoint;
        this.debug = debug;
        startRecord();
    }

    /** Has each change told, beyond a little, in how much was made for the record at hand. */
    public void reportMemoryTo(LongConsumer changes) {
        holding = changes;
    }

    /** Gives the next record its full allowance. */
    public void startRecord() {
        limitAt = steps + maxSteps;
        pauseAt = Math.min(limitAt, checkpointAt);
        containerBytes = 0;
        bytesMade = 0;
        if (bytesReported > 0) {
            report(0);
        }
    }

    public void charge(long count) {
        steps += count;
        if (steps > pauseAt) {
            pause();
        }
    }

    /** Charges for memory that the record may hold until it leaves the node. */
    public void chargeMaking(long bytes) {
        charge(bytes / BYTES_MADE_PER_STEP);
        bytesMade += bytes;
        if (bytesMade > maxBytesMade) {
            throw new LimitExceeded("CXL made more than " + maxBytesMade + " bytes of strings and rows for one record",
                    "record-size");
        }
        reportGrowth();
    }

    /** Charges for going through the whole of a value once, as hashing or copying it does. */
    public void chargeFor(Value value) {
        if (value instanceof StringValue text) {
            chargeReading(text.byteLength());
        } else if (isContainer(value)) {
            ValueSize extent = ValueSize.of(value, limitAt - steps);
            charge(extent.values());
            chargeReading(extent.textBytes());
        }
    }

    /** CXL's {@code ==}. */
    public boolean equal(Value left, Value right) {
        if (left instanceof StringValue first && right instanceof StringValue second) {
            chargeReading(Math.min(first.byteLength(), second.byteLength()));
            return first.equals(second);
        }
        if (isDecimalAndFloat(left, right) || isDecimalAndFloat(right, left)) {
            throw Values.incomparable(left, right);
        }
        if (isContainer(left) && isContainer(right) && size(left) == size(right)) {
            chargeFor(left);
        }
        return Values.equal(left, right);
    }

    /** The order behind CXL's {@code <}, of two values that are not null. */
    public int compare(Value left, Value right) {
        if (left instanceof StringValue first && right instanceof StringValue second) {
            chargeReading(Math.min(first.byteLength(), second.byteLength()));
            return first.compareTo(second);
        }
        if (isDecimalAndFloat(left, right) || isDecimalAndFloat(right, left)) {
            throw Values.incomparable(left, right);
        }
        return Values.compare(left, right);
    }

    /** CXL's {@code +} on strings. */
    public StringValue join(StringValue left, StringValue right) {
        byte[] bytes = newString((long) left.byteLength() + right.byteLength());
        System.arraycopy(left.bytes(), left.start(), bytes, 0, left.byteLength());
        System.arraycopy(right.bytes(), right.start(), bytes, left.byteLength(), right.byteLength());
        return StringValue.slice(bytes, 0, bytes.length);
    }

    /** Takes over a list that was built for this record, if the limits on containers allow it. */
    public ArrayValue array(List<Value> items) {
        containerBytes += BYTES_PER_ITEM * (items.size() + 1L);
        return admit(new ArrayValue(items));
    }

    /** Takes over a map that was built for this record, if the limits on containers allow it. */
    public MapValue map(SequencedMap<String, Value> entries) {
        containerBytes += BYTES_PER_ENTRY * (entries.size() + 1L);
        return admit(new MapValue(entries));
    }

    /** The value as text for a warning, cut short if it is long. Free of charge, as only so many warnings are kept. */
    public String excerpt(Value value) {
        if (value instanceof StringValue text) {
            int end = CodePoints.forward(text.bytes(), text.start(), text.end(), EXCERPT_CODE_POINTS);
            return Utf8Strings.part(text, text.start(), end).toString();
        }
        if (ValueSize.of(value, MAX_STRING_BYTES).leastTextBytes() > MAX_STRING_BYTES) {
            return Values.describe(value) + " too large to show";
        }
        return value instanceof NullValue ? "null" : excerpt(StringValue.of(ValueText.of(value)));
    }

    void chargeReading(long bytes) {
        charge(bytes / BYTES_READ_PER_STEP);
    }

    /** The array for a computed string. */
    byte[] newString(long length) {
        chargeString(length);
        return new byte[(int) length];
    }

    /** Takes over a builder, whose user has called {@link #checkString} as it grew. */
    StringValue string(ByteBuilder text) {
        chargeString(text.length());
        boolean isMostlyUnused = text.array().length > 2 * text.length() + 64;
        return isMostlyUnused ? text.toStringValue() : StringValue.slice(text.array(), 0, text.length());
    }

    StringValue string(String text) {
        StringValue value = StringValue.of(text);
        chargeString(value.byteLength());
        return value;
    }

    /** Fails if a computed string cannot be so long. */
    void checkString(long length) {
        if (length > MAX_STRING_BYTES) {
            throw new RecordFailure("the computed string would be longer than the limit of 10 MiB");
        }
    }

    /** Charges for spelling the value after {@code length} bytes of text, and fails if it surely has no room. */
    void admitText(long length, Value value) {
        if (isContainer(value)) {
            ValueSize extent = ValueSize.of(value, MAX_STRING_BYTES);
            checkString(length + extent.leastTextBytes());
            charge(extent.values());
        } else {
            checkString(length + (value instanceof StringValue text ? text.byteLength() : 0));
            charge(1);
        }
    }

    void appendText(ByteBuilder out, Value value) {
        admitText(out.length(), value);
        ValueText.append(out, value);
    }

    /** The items, to be changed and then given to {@link #array}. */
    List<Value> copyOf(ArrayValue array) {
        checkItems(array.items().size());
        return new ArrayList<>(array.items());
    }

    /** The entries, to be changed and then given to {@link #map}. */
    SequencedMap<String, Value> copyOf(MapValue map) {
        checkItems((long) map.entries().size() * (BYTES_PER_ENTRY / BYTES_PER_ITEM));
        return new LinkedHashMap<>(map.entries());
    }

    /** Fails if an array that is being built cannot have so many items. */
    void checkItems(long count) {
        if (containerBytes + BYTES_PER_ITEM * count > MAX_CONTAINER_BYTES) {
            throw containersTooLarge();
        }
    }

    /** Takes over a value of which every part was built for this record. */
    Value adopt(Value value) {
        if (!isContainer(value)) {
            return value;
        }
        containerBytes += BYTES_PER_ITEM * ValueSize.of(value, MAX_CONTAINER_BYTES).values();
        return admit(value);
    }

    /** The charge is the same whether or not the cache has it, which depends on the records before. */
    Object compile(Parameter.Compiler compiler, StringValue text) {
        charge((long) STEPS_PER_BYTE_COMPILED * text.byteLength());
        Object result = compiled.get(compiler, text);
        charge(result instanceof Parameter.Costly costly ? costly.steps() : 0);
        return result;
    }

    Digests digests() {
        return digests;
    }

    void debug(Supplier<String> message) {
        debug.accept(message);
    }

    private void chargeString(long length) {
        checkString(length);
        chargeMaking(length);
    }

    private <V extends Value> V admit(V container) {
        ValueSize extent = ValueSize.of(container, MAX_CONTAINER_BYTES / BYTES_PER_ITEM);
        if (Math.max(containerBytes, BYTES_PER_ITEM * extent.values() + extent.textBytes()) > MAX_CONTAINER_BYTES) {
            throw containersTooLarge();
        }
        if (extent.depth() > MAX_DEPTH) {
            throw nestedTooDeeply();
        }
        charge(extent.values());
        reportGrowth();
        return container;
    }

    private void reportGrowth() {
        if (bytesMade + containerBytes - bytesReported > BYTES_UNREPORTED) {
            report(bytesMade + containerBytes);
        }
    }

    private void report(long bytes) {
        long change = bytes - bytesReported;
        bytesReported = bytes;
        holding.accept(change);
    }

    private void pause() {
        if (steps > limitAt) {
            throw new LimitExceeded("CXL took more than " + maxSteps + " steps for one record", "record-steps");
        }
        checkpoint.run();
        checkpointAt = steps + STEPS_BETWEEN_CHECKPOINTS;
        pauseAt = Math.min(limitAt, checkpointAt);
    }

    static RecordFailure nestedTooDeeply() {
        return new RecordFailure("arrays and maps would nest deeper than the limit of " + MAX_DEPTH);
    }

    private static RecordFailure containersTooLarge() {
        return new RecordFailure("the arrays and maps built for this record would be larger than the limit of 10 MiB");
    }

    private static boolean isDecimalAndFloat(Value first, Value second) {
        return first instanceof DecimalValue && second instanceof FloatValue;
    }

    private static boolean isContainer(Value value) {
        return value instanceof ArrayValue || value instanceof MapValue;
    }

    private static int size(Value container) {
        return container instanceof ArrayValue array ? array.items().size() : ((MapValue) container).entries().size();
    }

    /** The patterns, zones and paths that one thread last compiled from its records. */
    private static final class CompiledArguments {
        private static final int CAPACITY = 32;
        private static final int MAX_KEPT_BYTES = 1024;

        private final SequencedMap<Key, Object> leastRecentFirst = new LinkedHashMap<>(2 * CAPACITY, 0.75f, true);

        Object get(Parameter.Compiler compiler, StringValue text) {
            Object compiled = leastRecentFirst.get(new Key(compiler, text));
            if (compiled != null) {
                return compiled;
            }
            if (text.byteLength() > MAX_KEPT_BYTES) {
                return compiler.compile(text);
            }
            StringValue kept = text.detached();
            compiled = compiler.compile(kept);
            leastRecentFirst.put(new Key(compiler, kept), compiled);
            if (leastRecentFirst.size() > CAPACITY) {
                leastRecentFirst.pollFirstEntry();
            }
            return compiled;
        }

        private record Key(Parameter.Compiler compiler, StringValue text) {}
    }

    /** The hash functions of one thread. Finding one, or giving it a key, costs more than hashing a short text. */
    static final class Digests {
        private static final String HMAC = "HmacSHA256";
        /** A longer key is not kept between calls. */
        private static final int MAX_KEPT_KEY_BYTES = 1024;

        private @Nullable MessageDigest sha256;
        private @Nullable Mac hmac;
        private @Nullable StringValue hmacKey;

        byte[] sha256(StringValue text) {
            try {
                if (sha256 == null) {
                    sha256 = MessageDigest.getInstance("SHA-256");
                }
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException("every JVM has SHA-256", e);
            }
            sha256.update(text.bytes(), text.start(), text.byteLength());
            return sha256.digest();
        }

        byte[] hmacSha256(StringValue text, StringValue key) {
            try {
                if (hmac == null) {
                    hmac = Mac.getInstance(HMAC);
                }
                if (!key.equals(hmacKey)) {
                    // The JDK refuses an empty key. HMAC pads keys with zeros, so a single zero is the same key.
                    hmac.init(key.isEmpty()
                            ? new SecretKeySpec(new byte[1], HMAC)
                            : new SecretKeySpec(key.bytes(), key.start(), key.byteLength(), HMAC));
                    hmacKey = key.byteLength() <= MAX_KEPT_KEY_BYTES ? key.detached() : null;
                }
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException("every JVM has HMAC-SHA-256", e);
            }
            hmac.update(text.bytes(), text.start(), text.byteLength());
            return hmac.doFinal();
        }
    }

    /**
     * How large a value is when written out. A part that it holds twice counts twice, so a value that doubles through
     * sharing is seen to grow.
     */
    private static final class ValueSize {
        private final long enoughValues;
        private long values;
        private long textBytes;
        private int depth;

        private ValueSize(long enoughValues) {
            this.enoughValues = enoughValues;
        }

        /** Gives up soon after it has met more than {@code enoughValues} values. */
        static ValueSize of(Value value, long enoughValues) {
            ValueSize extent = new ValueSize(enoughValues);
            extent.add(value, 0);
            return extent;
        }

        /** Itself, and all that it holds at any depth. */
        long values() {
            return values;
        }

        /** The least that its strings, keys and floats take as text. Other values are always short. */
        long textBytes() {
            return textBytes;
        }

        /** The least that the whole takes as text. */
        long leastTextBytes() {
            return values + textBytes;
        }

        /** 0 for a value that is no container. */
        int depth() {
            return depth;
        }

        private void add(Value value, int level) {
            values++;
            if (value instanceof StringValue text) {
                textBytes += text.byteLength();
            } else if (value instanceof FloatValue number && number.digits() != null) {
                textBytes += number.digits().length();
            } else if (value instanceof FloatValue number && number.value() != 0) {
                // Text has no exponent, and so over three digits for each ten binary places.
                textBytes += Math.abs(Math.getExponent(number.value())) * 3L / 10;
            } else if (value instanceof ArrayValue array) {
                addItems(array, level + 1);
            } else if (value instanceof MapValue map) {
                addEntries(map, level + 1);
            }
        }

        private void addItems(ArrayValue array, int level) {
            depth = Math.max(depth, level);
            for (Value item : array.items()) {
                if (values > enoughValues) {
                    return;
                }
                add(item, level);
            }
        }

        private void addEntries(MapValue map, int level) {
            depth = Math.max(depth, level);
            for (Map.Entry<String, Value> entry : map.entries().entrySet()) {
                if (values > enoughValues) {
                    return;
                }
                textBytes += entry.getKey().length();
                add(entry.getValue(), level);
            }
        }
    }
}
