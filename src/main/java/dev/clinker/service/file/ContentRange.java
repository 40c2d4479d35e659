package dev.clinker.service.file;

import dev.clinker.service.web.Problem;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/**
 * Which bytes of a file a request brings.
 *
 * @param end one past the last; null, as {@code total} is, for a whole file of a length that is not stated
 * @param isPiece whether the request has a {@code Content-Range}
 */
record ContentRange(long start, @Nullable Long end, @Nullable Long total, boolean isPiece) {
    private static final Pattern RANGE = Pattern.compile("bytes (\\d{1,18})-(\\d{1,18})/(\\d{1,18})");

    /** @param length of the body, or -1 */
    static ContentRange of(@Nullable String contentRange, long length) {
        if (contentRange == null) {
            Long total = length < 0 ? null : length;
            return new ContentRange(0, total, total, false);
        }
        Matcher range = RANGE.matcher(contentRange);
        if (range.matches()) {
            long start = Long.parseLong(range.group(1));
            long end = Long.parseLong(range.group(2)) + 1;
            long total = Long.parseLong(range.group(3));
            if (start < end && end <= total && (length < 0 || length == end - start)) {
                return new ContentRange(start, end, total, true);
            }
        }
        throw new Problem(HttpStatus.BAD_REQUEST, "`Content-Range` must be `bytes A-B/TOTAL`, where the body has the"
                + " bytes from A to B, both included, and B is less than TOTAL");
    }
}
