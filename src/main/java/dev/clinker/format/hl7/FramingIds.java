package dev.clinker.format.hl7;

import dev.clinker.format.edi.segment.SegmentId;

/** The segments that frame messages, or continue another segment. */
final class FramingIds {
    static final int LENGTH = 3;

    static final long MSH = SegmentId.of("MSH");
    static final long BHS = SegmentId.of("BHS");
    static final long BTS = SegmentId.of("BTS");
    static final long FHS = SegmentId.of("FHS");
    static final long FTS = SegmentId.of("FTS");
    static final long ADD = SegmentId.of("ADD");

    private FramingIds() {}

    /** Whether the segment declares delimiters, so that its positions are one behind the standard's numbers. */
    static boolean isHeader(long id) {
        return id == MSH || id == BHS || id == FHS;
    }

    static boolean isTrailer(long id) {
        return id == BTS || id == FTS;
    }

    static boolean isWellFormed(String id) {
        return id.length() == LENGTH && id.chars().allMatch(FramingIds::isIdCharacter);
    }

    /** The id that the three bytes from {@code start} spell, or 0 if they spell none. */
    static long at(byte[] bytes, int start, int limit) {
        boolean spelled = start + LENGTH <= limit && isIdCharacter(bytes[start]) && isIdCharacter(bytes[start + 1])
                && isIdCharacter(bytes[start + 2]);
        return spelled ? SegmentId.of(bytes, start, start + LENGTH) : 0;
    }

    private static boolean isIdCharacter(int character) {
        return (character >= 'A' && character <= 'Z') || (character >= '0' && character <= '9');
    }
}
