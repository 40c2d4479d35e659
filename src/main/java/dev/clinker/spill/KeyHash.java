package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;
import java.util.Random;

/**
 * Hashes keys under secrets drawn for one job, so that nobody can prepare input that collides. A hash therefore
 * differs from run to run, and must never decide the order of a result. Any thread may use it.
 */
public final class KeyHash {
    private final long first;
    private final long second;
    private final long last;

    public KeyHash(Random secrets) {
        first = secrets.nextLong();
        second = secrets.nextLong();
        last = secrets.nextLong() | 1;
    }

    public long of(ByteBuilder key) {
        return of(key.array(), 0, key.length());
    }

    public long of(byte[] key, int start, int end) {
        int length = end - start;
        long state = second;
        int at = start;
        for (; end - at > 2 * Long.BYTES; at += 2 * Long.BYTES) {
            state = fold(Bytes.getLong(key, at) ^ first, Bytes.getLong(key, at + Long.BYTES) ^ state);
        }
        // The two words cover the rest and may overlap; the length, mixed in last, tells such keys apart.
        long head = 0;
        long tail = 0;
        if (length >= Long.BYTES) {
            head = Bytes.getLong(key, Math.min(at, end - Long.BYTES));
            tail = Bytes.getLong(key, end - Long.BYTES);
        } else if (length >= Integer.BYTES) {
            head = Bytes.getInt(key, start);
            tail = Bytes.getInt(key, end - Integer.BYTES);
        } else if (length > 0) {
            head = key[start];
            tail = ((long) key[start + length / 2] << Byte.SIZE) | (key[end - 1] & 0xFF);
        }
        return fold(fold(head ^ first, tail ^ state) + length, last) * last;
    }

    /** Both halves of the full product, so that every bit of the factors reaches every bit of the result. */
    static long fold(long left, long right) {
        return (left * right) ^ Math.unsignedMultiplyHigh(left, right);
    }
}
