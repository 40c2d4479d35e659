package dev.clinker.format.nested;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** One list instance for each set of carried names that a file's records have had lately. Any thread may call it. */
final class CarriedNameCache {
    private static final int MAX_LISTS = 1_024;
    private static final long MAX_BYTES = 4L << 20;
    private static final int BYTES_PER_NAME = 48;

    private final Map<List<String>, List<String>> lists = new ConcurrentHashMap<>();
    private final AtomicLong bytes = new AtomicLong();

    List<String> share(List<String> names) {
        List<String> known = lists.get(names);
        if (known != null) {
            return known;
        }
        long size = names.stream().mapToLong(name -> BYTES_PER_NAME + name.length()).sum();
        if (bytes.addAndGet(size) > MAX_BYTES || lists.size() >= MAX_LISTS) {
            lists.clear();
            bytes.set(size);
        }
        return lists.computeIfAbsent(List.copyOf(names), copy -> copy);
    }
}
