package dev.clinker.service.upload;

import dev.clinker.service.web.Problem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.tomcat.util.http.fileupload.ParameterParser;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/**
 * Cuts a {@code multipart/form-data} body into its parts. Tomcat's parser looks at every byte, 4 KB at a time, which
 * makes it the slowest step of an upload; this one leaps by the length of the boundary (Horspool's search).
 */
final class MultipartBody extends InputStream {
    static final int MAX_HEADER_BYTES = 4096;

    private static final int BUFFER_BYTES = 32 * 1024;
    /** Wider than RFC 2046. With no CR in it, false starts cannot overlap, so the search takes linear time. */
    private static final Pattern BOUNDARY = Pattern.compile("[ -~]{1,200}");
    private static final Pattern DISPOSITION = Pattern.compile("\r\ncontent-disposition:[ \t]*(form-data[^\r]*)",
            Pattern.CASE_INSENSITIVE);
    private static final int LINE_BREAK = 2;
    private static final int END_OF_HEADERS = 0x0D0A0D0A;

    private final InputStream body;
    private final byte[] delimiter;
    /** By the last byte of a place that is not the delimiter, how far on the next possible place is. */
    private final int[] leaps = new int[256];
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int position;
    private int limit;
    /** The bytes up to here belong to the current part. */
    private int contentEnd;
    private boolean delimiterFollows;
    /** Of the delimiter that follows, the bytes that have been read as the end of the headers. */
    private int delimiterRead;

    /** @param fileName null for a part sent as text */
    record Header(String name, @Nullable String fileName) {}

    MultipartBody(String contentType, InputStream body) {
        String boundary = parameters(contentType).get("boundary");
        if (boundary == null || !BOUNDARY.matcher(boundary).matches()) {
            throw malformed();
        }
        this.body = body;
        this.delimiter = ("\r\n--" + boundary).getBytes(StandardCharsets.US_ASCII);
        Arrays.fill(leaps, delimiter.length);
        for (int i = 0; i < delimiter.length - 1; i++) {
            leaps[delimiter[i]] = delimiter.length - 1 - i;
        }
        // The first delimiter may lack its line break.
        buffer[limit++] = '\r';
        buffer[limit++] = '\n';
    }

    /** Moves to the next part, whose content this stream then gives. Null after the last. */
    @Nullable
    Header nextPart() throws IOException {
        while (hasContent()) {
            position = contentEnd;
        }
        position += delimiter.length - delimiterRead;
        String headers = readHeaders();
        if (headers == null) {
            return null;
        }
        delimiterFollows = hasNoBody();
        delimiterRead = delimiterFollows ? LINE_BREAK : 0;
        contentEnd = position;
        return describe(headers);
    }

    /** Then the line break that seemed to end the headers is the start of the next delimiter. */
    private boolean hasNoBody() throws IOException {
        int rest = delimiter.length - LINE_BREAK;
        while (limit - position < rest) {
            fill();
        }
        return Arrays.equals(buffer, position, position + rest, delimiter, LINE_BREAK, delimiter.length);
    }

    @Override
    public int read() throws IOException {
        return hasContent() ? Byte.toUnsignedInt(buffer[position++]) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (!hasContent()) {
            return -1;
        }
        int count = Math.min(length, contentEnd - position);
        System.arraycopy(buffer, position, target, offset, count);
        position += count;
        return count;
    }

    private boolean hasContent() throws IOException {
        while (position == contentEnd && !delimiterFollows) {
            while (limit - position < delimiter.length) {
                fill();
            }
            search();
        }
        return position < contentEnd;
    }

    /** Stops at the delimiter, or else at the first place where the buffer is too short to rule it out. */
    private void search() {
        int last = delimiter.length - 1;
        int place = position;
        while (place + last < limit) {
            if (buffer[place] == '\r' && Arrays.equals(buffer, place, place + last + 1, delimiter, 0, last + 1)) {
                delimiterFollows = true;
                break;
            }
            place += leaps[Byte.toUnsignedInt(buffer[place + last])];
        }
        contentEnd = place;
    }

    /** From just after a delimiter to the blank line. Null if that delimiter closes the body. */
    private @Nullable String readHeaders() throws IOException {
        ByteArrayOutputStream headers = new ByteArrayOutputStream();
        int lastFour = 0;
        while (lastFour != END_OF_HEADERS) {
            if (headers.size() == MAX_HEADER_BYTES) {
                throw malformed();
            }
            if (position == limit) {
                fill();
            }
            headers.write(buffer[position]);
            lastFour = (lastFour << Byte.SIZE) | Byte.toUnsignedInt(buffer[position++]);
            if (headers.size() == 2 && lastFour == (('-' << Byte.SIZE) | '-')) {
                return null;
            }
        }
        return headers.toString(StandardCharsets.UTF_8);
    }

    private void fill() throws IOException {
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        limit -= position;
        position = 0;
        int count = body.read(buffer, limit, buffer.length - limit);
        if (count < 0) {
            throw malformed();
        }
        limit += count;
    }

    private static Header describe(String headers) {
        // Anything but padding on the delimiter's line means that the boundary was inside some file.
        boolean endsItsLine = headers.substring(0, headers.indexOf("\r\n")).isBlank();
        Matcher disposition = DISPOSITION.matcher(headers.replaceAll("\r\n[ \t]", " "));
        if (!endsItsLine || headers.indexOf('\0') >= 0 || !disposition.find()) {
            throw malformed();
        }
        Map<String, String> parameters = parameters(disposition.group(1));
        String name = parameters.get("name");
        if (name == null) {
            throw malformed();
        }
        boolean isFile = parameters.containsKey("filename");
        return new Header(unescaped(name), isFile ? unescaped(parameters.get("filename")) : null);
    }

    /** Browsers and curl spell a quote as {@code %22}; other clients put a backslash before it. */
    private static String unescaped(@Nullable String name) {
        return StringUtils.trimToEmpty(name).replace("%22", "\"").replace("\\\"", "\"");
    }

    private static Map<String, String> parameters(String header) {
        ParameterParser parser = new ParameterParser();
        parser.setLowerCaseNames(true);
        return parser.parse(header, ';');
    }

    private static Problem malformed() {
        return new Problem(HttpStatus.BAD_REQUEST, ("the body is not whole `multipart/form-data`; check its boundary"
                + " and its end, and that each part has a name and under %d bytes of headers")
                .formatted(MAX_HEADER_BYTES));
    }
}
