package dev.clinker.service.job.web;

import dev.clinker.service.job.DownloadBody;
import dev.clinker.service.job.ExactCopy;
import dev.clinker.service.storage.AnswerSpools;
import dev.clinker.service.web.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.catalina.Globals;
import org.springframework.http.ContentDisposition;
import org.springframework.http.ETag;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpRange;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.ServletWebRequest;

/**
 * Sends downloads so that a client can always tell a part from the whole: by a length, or by the last chunk. It writes
 * on the request's thread, where no time-out applies, and never closes the stream, so a failure breaks the connection.
 */
@Component
class Transfers {
    private static final long SMALLEST_FOR_SENDFILE = 256 * 1024;

    private final AnswerSpools spools;

    Transfers(AnswerSpools spools) {
        this.spools = spools;
    }

    /** Whether the request can be answered with a file that is still being written. */
    static boolean canFollow(HttpServletRequest request) {
        return showsBreaks(request) && !isHead(request) && request.getHeader(HttpHeaders.RANGE) == null
                && request.getHeader(HttpHeaders.IF_MATCH) == null;
    }

    void send(DownloadBody download, HttpServletRequest request, HttpServletResponse response)
            throws IOException, InterruptedException {
        requireMatch(download, request);
        response.setContentType(download.mediaType());
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, disposition(download.fileName()));
        response.setHeader(HttpHeaders.CACHE_CONTROL, "private, no-cache");
        response.setHeader("Content-Security-Policy", "sandbox");
        switch (download) {
            case DownloadBody.Stored stored -> sendStored(stored, request, response);
            case DownloadBody.Streamed streamed -> sendStreamed(streamed.body(), request, response);
        }
    }

    /** The last segment, with nothing that could end the header's value, hide the file or disguise its extension. */
    static String disposition(String label) {
        String name = label.substring(Math.max(label.lastIndexOf('/'), label.lastIndexOf('\\')) + 1)
                .replaceAll("[\\p{C}\"%;:]|^\\.|^$", "_");
        ContentDisposition.Builder header = ContentDisposition.attachment();
        boolean ascii = StandardCharsets.US_ASCII.newEncoder().canEncode(name);
        return (ascii ? header.filename(name) : header.filename(name, StandardCharsets.UTF_8)).build().toString();
    }

    /** Spring checks {@code If-Match} only for methods that change something. Streamed bytes have no version. */
    private static void requireMatch(DownloadBody download, HttpServletRequest request) {
        List<String> headers = Collections.list(request.getHeaders(HttpHeaders.IF_MATCH));
        if (headers.isEmpty() || HttpMethod.POST.matches(request.getMethod())) {
            return;
        }
        String version = download instanceof DownloadBody.Stored stored ? stored.version() : null;
        boolean matches = ETag.parse(String.join(",", headers)).stream()
                .anyMatch(wanted -> wanted.isWildcard() || (!wanted.weak() && wanted.tag().equals(version)));
        if (!matches) {
            throw new Problem(HttpStatus.PRECONDITION_FAILED,
                    "this is not the version that `If-Match` names; download it from its start, without that header");
        }
    }

    private static void sendStored(DownloadBody.Stored file, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        String etag = '"' + file.version() + '"';
        response.setHeader(HttpHeaders.ETAG, etag);
        long start = 0;
        long length = file.size();
        if (!HttpMethod.POST.matches(request.getMethod())) {
            if (new ServletWebRequest(request, response).checkNotModified(etag)) {
                return;
            }
            response.setHeader(HttpHeaders.ACCEPT_RANGES, "bytes");
            Optional<HttpRange> range = requestedRange(request, etag);
            if (range.isPresent()) {
                start = range.get().getRangeStart(file.size());
                length = range.get().getRangeEnd(file.size()) - start + 1;
                announceRange(start, length, file.size(), response);
            }
        }
        response.setContentLengthLong(length);
        if (!isHead(request)) {
            try (SeekableByteChannel content = file.content().get()) {
                if (file.localPath().isPresent() && content.size() == file.size() && suitsSendfile(length, request)) {
                    sendfile(file.localPath().get(), start, length, request);
                } else {
                    ExactCopy.exactly(content.position(start), length, response.getOutputStream());
                }
            }
        }
    }

    private static boolean suitsSendfile(long length, HttpServletRequest request) {
        return length >= SMALLEST_FOR_SENDFILE
                && Objects.equals(request.getAttribute(Globals.SENDFILE_SUPPORTED_ATTR), true);
    }

    /** Tomcat sends it once the request has returned, and drops the connection if it cannot. */
    private static void sendfile(Path file, long start, long length, HttpServletRequest request) {
        request.setAttribute(Globals.SENDFILE_FILENAME_ATTR, file.toString());
        request.setAttribute(Globals.SENDFILE_FILE_START_ATTR, start);
        request.setAttribute(Globals.SENDFILE_FILE_END_ATTR, start + length);
    }

    /** Several ranges, malformed ones and those of another version are answered with the whole file. */
    private static Optional<HttpRange> requestedRange(HttpServletRequest request, String etag) {
        String version = request.getHeader(HttpHeaders.IF_RANGE);
        if (version != null && !version.equals(etag)) {
            return Optional.empty();
        }
        try {
            List<HttpRange> ranges = HttpRange.parseRanges(request.getHeader(HttpHeaders.RANGE));
            return ranges.size() == 1 ? Optional.of(ranges.getFirst()) : Optional.empty();
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    private static void announceRange(long start, long length, long size, HttpServletResponse response) {
        if (length <= 0) {
            throw new Problem(HttpStatus.REQUESTED_RANGE_NOT_SATISFIABLE,
                    "the file has %d bytes; ask for a range within them".formatted(size))
                    .header(HttpHeaders.CONTENT_RANGE, "bytes */" + size);
        }
        response.setStatus(HttpStatus.PARTIAL_CONTENT.value());
        response.setHeader(HttpHeaders.CONTENT_RANGE, "bytes " + start + "-" + (start + length - 1) + "/" + size);
    }

    private void sendStreamed(DownloadBody.Body body, HttpServletRequest request, HttpServletResponse response)
            throws IOException, InterruptedException {
        if (showsBreaks(request)) {
            body.writeTo(response.getOutputStream());
            return;
        }
        try (AnswerSpools.Spool answer = spools.open()) {
            try (OutputStream out = answer.write()) {
                body.writeTo(out);
            }
            answer.sendTo(response);
        }
    }

    /** Before chunks, a body of unknown length ended when the connection did, for whatever reason. */
    private static boolean showsBreaks(HttpServletRequest request) {
        return request.getProtocol().equals("HTTP/1.1") || request.getProtocol().startsWith("HTTP/2");
    }

    private static boolean isHead(HttpServletRequest request) {
        return HttpMethod.HEAD.matches(request.getMethod());
    }
}
