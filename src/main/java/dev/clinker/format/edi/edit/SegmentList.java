package dev.clinker.format.edi.edit;

import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.StringValue;

/**
 * Walks through segments that lie in one string, each with its <em>ending</em>: its terminator and the blanks after
 * that. A length stands before each of the two, since any character may be data. The lengths are spelled in ASCII, so
 * that the whole is text, and can go wherever a row's values can.
 */
final class SegmentList {

    private static final int DIGIT_BITS = 6;
    private static final int MORE_DIGITS = 1 << DIGIT_BITS;

    private final StringValue list;
    private final byte[] bytes;
    private int entryStart;
    private int start;
    private int end;
    private int endingStart;
    private int at;

    /** Stands before the first segment. */
    SegmentList(StringValue list) {
        this.list = list;
        this.bytes = list.bytes();
        this.at = list.start();
    }

    /** Adds a segment to a list that is being made. */
    static void append(ByteBuilder list, StringValue segment, StringValue ending) {
        appendCounted(list, segment);
        appendCounted(list, ending);
    }

    /** Moves on by one; false after the last. */
    boolean next() {
        if (at == list.end()) {
            return false;
        }
        entryStart = at;
        int length = readLength();
        start = at;
        end = start + length;
        at = end;
        length = readLength();
        endingStart = at;
        at += length;
        return true;
    }

    /** How many segments are still to come. */
    int countRest() {
        SegmentList rest = new SegmentList(StringValue.slice(bytes, at, list.end()));
        int count = 0;
        while (rest.next()) {
            count++;
        }
        return count;
    }

    long id() {
        return SegmentId.of(bytes, start, SegmentId.endOf(bytes, start, end));
    }

    StringValue text() {
        return StringValue.slice(bytes, start, end);
    }

    StringValue ending() {
        return StringValue.slice(bytes, endingStart, at);
    }

    /** Adds the segment at hand, unchanged, to a list that is being made. */
    void copyTo(ByteBuilder other) {
        other.append(bytes, entryStart, at);
    }

    /** Adds the segment at hand to a file's text. */
    void writeTo(ByteBuilder text) {
        text.append(bytes, start, end).append(bytes, endingStart, at);
    }

    private static void appendCounted(ByteBuilder list, StringValue text) {
        int rest = text.byteLength();
        for (; rest >= MORE_DIGITS; rest >>>= DIGIT_BITS) {
            list.append(MORE_DIGITS | (rest % MORE_DIGITS));
        }
        list.append(rest).append(text);
    }

    private int readLength() {
        int length = 0;
        int shift = 0;
        for (; bytes[at] >= MORE_DIGITS; shift += DIGIT_BITS) {
            length |= (bytes[at++] - MORE_DIGITS) << shift;
        }
        return length | (bytes[at++] << shift);
    }
}
