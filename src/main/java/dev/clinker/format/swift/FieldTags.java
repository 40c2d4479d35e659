package dev.clinker.format.swift;

import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.record.ByteBuilder;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tags of the fields in block 4: two digits and perhaps a capital, or {@code NS}. */
final class FieldTags {
    static final long REFERENCE = SegmentId.of("20");
    static final Set<Long> OPENING_BALANCES = ids("60F", "60M");
    static final Set<Long> CLOSING_BALANCES = ids("62F", "62M");

    private static final int SHORTEST = 2;

    private FieldTags() {}

    static Set<Long> ids(String... tags) {
        return Stream.of(tags).map(SegmentId::of).collect(Collectors.toUnmodifiableSet());
    }

    static boolean isWellFormed(String tag) {
        return startsField(":" + tag + ":") && !tag.contains(":");
    }

    static boolean startsField(String line) {
        return valueStart(new ByteBuilder().append(line)) > 0;
    }

    /** Where the value starts in a line that begins with {@code :TAG:}; 0 in any other line. */
    static int valueStart(ByteBuilder line) {
        byte[] bytes = line.array();
        int at = 1 + SHORTEST;
        if (line.length() <= at || bytes[0] != ':') {
            return 0;
        }
        if (isDigit(bytes[1]) && isDigit(bytes[2])) {
            at += bytes[at] >= 'A' && bytes[at] <= 'Z' ? 1 : 0;
        } else if (bytes[1] != 'N' || bytes[2] != 'S') {
            return 0;
        }
        return at < line.length() && bytes[at] == ':' ? at + 1 : 0;
    }

    /** The tag of a line that begins a field, as a {@link SegmentId}; 0 for any other line. */
    static long of(ByteBuilder line) {
        int valueStart = valueStart(line);
        return valueStart == 0 ? 0 : SegmentId.of(line.array(), 1, valueStart - 1);
    }

    private static boolean isDigit(byte candidate) {
        return candidate >= '0' && candidate <= '9';
    }
}
