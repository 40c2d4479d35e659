package dev.clinker.format.text;

import dev.clinker.format.BulkStream;
import dev.clinker.record.LimitExceeded;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** UTF-8 text without its last lines. It holds back only those lines, so the file is read once. */
final class FooterlessStream extends BulkStream {
    private static final int READ_BYTES = 32 * 1024;

    private final InputStream source;
    private final int footerLines;
    private final RecordBounds bounds;
    private final int recordSize;
    private byte[] bytes = new byte[0];
    /** The bytes from here to {@link #end} may be the footer. */
    private int held;
    private int end;
    private boolean ended;

    /** @param bounds says which lines are blank, and do not count */
    FooterlessStream(InputStream source, int footerLines, RecordBounds bounds, int recordSize) {
        this.source = source;
        this.footerLines = footerLines;
        this.bounds = bounds;
        this.recordSize = recordSize;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    @Override
    protected @Nullable ByteBuffer nextBlock() throws IOException {
        if (ended) {
            return null;
        }
        int kept = end - held;
        if (kept > 2L * recordSize + READ_BYTES) {
            throw new LimitExceeded("the lines that `skip_footer` holds back are longer than " + recordSize + " bytes",
                    "record-size");
        }
        int wanted = Math.max(READ_BYTES, kept);
        byte[] fresh = kept + wanted > bytes.length ? new byte[kept + wanted] : bytes;
        System.arraycopy(bytes, held, fresh, 0, kept);
        bytes = fresh;
        end = kept + source.readNBytes(bytes, kept, wanted);
        ended = end < kept + wanted;
        held = footerStart();
        return ByteBuffer.wrap(bytes, 0, held);
    }

    /** Where the footer would start if the file ended here. A line that is not yet whole does not count. */
    private int footerStart() {
        int lineEnd = ended ? end : lineStart(end) - 1;
        int found = 0;
        while (lineEnd >= 0) {
            int start = lineStart(lineEnd);
            if (!bounds.isBlank(bytes, start, lineEnd) && ++found == footerLines) {
                return start;
            }
            lineEnd = start - 1;
        }
        return 0;
    }

    private int lineStart(int position) {
        int at = position;
        while (at > 0 && !ByteSearch.isLineEnd(bytes[at - 1])) {
            at--;
        }
        return at;
    }
}
