package dev.clinker.format.edi.interchange;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.format.text.Utf8;
import dev.clinker.record.StringValue;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** The syntax of X12's BIN and BDS segments, whose last element is all the rest, whatever it holds. */
final class BinaryData extends Syntax {
    private static final long BIN = SegmentId.of("BIN");
    private static final long BDS = SegmentId.of("BDS");
    private static final int ID_LENGTH = 3;

    private final int data;
    private final @Nullable BadFile undecodable;

    /** @param undecodable set if the data is no text, which is a fault only once something reads it */
    BinaryData(long id, int element, @Nullable BadFile undecodable) {
        super(element, NONE, NONE, NONE);
        this.data = positionIn(id);
        this.undecodable = undecodable;
    }

    /** The element that holds the data, right after the one that counts it; 0 in any other segment. */
    static int positionIn(long id) {
        if (id == BIN) {
            return 2;
        }
        return id == BDS ? 3 : 0;
    }

    static boolean mayStartAt(byte[] bytes, int at, int end) {
        return at + ID_LENGTH <= end && bytes[at] == 'B' && positionIn(SegmentId.of(bytes, at, at + ID_LENGTH)) > 0;
    }

    /** A charset of one byte a character has been turned into UTF-8 by the time that the data is counted. */
    static boolean isCountedInCharacters(@Nullable Charset fixed) {
        return fixed != null && fixed.canEncode() && fixed.newEncoder().maxBytesPerChar() == 1;
    }

    @Override
    public int endOfElement(int number, byte[] bytes, int from, int to) {
        return number == data ? to : super.endOfElement(number, bytes, from, to);
    }

    @Override
    public StringValue decoded(byte[] bytes, int start, int end) {
        if (undecodable != null && Utf8.validUpTo(bytes, start, end) < end) {
            throw undecodable;
        }
        return super.decoded(bytes, start, end);
    }

    @Override
    public StringValue structured(byte[] bytes, int start, int end) {
        return decoded(bytes, start, end);
    }
}
