package dev.clinker.format.edifact;

import dev.clinker.format.edi.interchange.InterchangeDelimiters;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.StringValue;

/** Segments in which a release character makes the next one data. */
final class ReleaseSyntax extends Syntax {
    private final int release;
    private final int releaseWidth;

    ReleaseSyntax(InterchangeDelimiters delimiters) {
        super(delimiters.element(), delimiters.repetition(), delimiters.component(), NONE);
        release = delimiters.release();
        releaseWidth = width(release);
    }

    @Override
    public int find(byte[] bytes, int from, int to, int separator) {
        int found = indexOf(bytes, from, to, separator);
        while (found < to && releasesBefore(bytes, from, found) % 2 == 1) {
            found = indexOf(bytes, found + 1, to, separator);
        }
        return found;
    }

    @Override
    public StringValue decoded(byte[] bytes, int start, int end) {
        return withoutReleases(bytes, start, end, false);
    }

    @Override
    public StringValue structured(byte[] bytes, int start, int end) {
        return withoutReleases(bytes, start, end, true);
    }

    private int releasesBefore(byte[] bytes, int from, int at) {
        int count = 0;
        for (int end = at; end - releaseWidth >= from && isAt(bytes, end - releaseWidth, end, release);) {
            count++;
            end -= releaseWidth;
        }
        return count;
    }

    /** @param keepsParts whether a run before a component or repetition separator stays as it is */
    private StringValue withoutReleases(byte[] bytes, int start, int end, boolean keepsParts) {
        int runStart = indexOf(bytes, start, end, release);
        if (runStart == end) {
            return StringValue.slice(bytes, start, end);
        }
        ByteBuilder text = new ByteBuilder(end - start).append(bytes, start, runStart);
        while (runStart < end) {
            int runEnd = runStart;
            while (isAt(bytes, runEnd, end, release)) {
                runEnd += releaseWidth;
            }
            int run = (runEnd - runStart) / releaseWidth;
            boolean stays = keepsParts
                    && (isAt(bytes, runEnd, end, component()) || isAt(bytes, runEnd, end, repetition()));
            int next = indexOf(bytes, runEnd, end, release);
            text.append(bytes, runEnd - (stays ? run : run / 2) * releaseWidth, next);
            runStart = next;
        }
        return text.toStringValue();
    }
}
