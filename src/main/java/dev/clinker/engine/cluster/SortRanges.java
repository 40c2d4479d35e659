package dev.clinker.engine.cluster;

import dev.clinker.record.ByteBuilder;
import dev.clinker.spill.KeyEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Divides the records of a sort into ranges of about the same size. A record's key is followed by its place here, so
 * that a run of equal keys can be divided too.
 */
final class SortRanges {
    private SortRanges() {}

    /** @param weight the bytes of the records that it stands for */
    record Sample(byte[] key, long weight) {}

    /** Where each range but the first starts. */
    static List<byte[]> bounds(List<Sample> samples, int ranges) {
        List<Sample> sorted = samples.stream()
                .sorted((one, other) -> Arrays.compareUnsigned(one.key(), other.key()))
                .toList();
        long share = Math.ceilDiv(sorted.stream().mapToLong(Sample::weight).sum(), ranges);
        List<byte[]> bounds = new ArrayList<>();
        long before = 0;
        for (Sample sample : sorted) {
            if (before >= share * (bounds.size() + 1)) {
                bounds.add(sample.key());
            }
            before += sample.weight();
        }
        return bounds;
    }

    /** How many of the bounds are not after the key. */
    static int rangeOf(ByteBuilder key, List<byte[]> bounds) {
        int low = 0;
        int high = bounds.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            byte[] bound = bounds.get(middle);
            if (Arrays.compareUnsigned(bound, 0, bound.length, key.array(), 0, key.length()) <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Takes evenly spaced keys from one task's records, however many those turn out to be. */
    static final class Sampler {
        private static final int MOST_SAMPLES = 256;
        /** The start of a key is as good a bound as the whole. */
        private static final int LONGEST_KEY = 128;

        private List<byte[]> keys = new ArrayList<>();
        private long stride = 1;
        private long records;
        private long bytes;

        void add(ByteBuilder key, long place, int recordBytes) {
            bytes += recordBytes;
            if (records++ % stride != 0) {
                return;
            }
            ByteBuilder placed = new ByteBuilder().append(key.array(), 0, Math.min(key.length(), LONGEST_KEY));
            KeyEncoder.appendLong(placed, place);
            keys.add(placed.toByteArray());
            if (keys.size() == MOST_SAMPLES) {
                List<byte[]> all = keys;
                keys = new ArrayList<>(IntStream.range(0, MOST_SAMPLES / 2).mapToObj(i -> all.get(2 * i)).toList());
                stride *= 2;
            }
        }

        List<Sample> samples() {
            return keys.stream().map(key -> new Sample(key, Math.ceilDiv(bytes, keys.size()))).toList();
        }
    }
}
