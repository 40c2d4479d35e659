package dev.clinker.service.web;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * An answer other than success, sent as an RFC 9457 document. The detail may quote a user's data, so it is not the
 * exception's message.
 */
public final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final HttpStatus status;
    private final String detail;
    private @Nullable String text;
    private final transient Map<String, Object> document = new LinkedHashMap<>();
    private final transient Map<String, String> headers = new LinkedHashMap<>();

    /** @param detail what is wrong, and what to do about it */
    public Problem(HttpStatus status, String detail) {
        super(status.toString(), null, false, false);
        this.status = status;
        this.detail = detail;
        document.put("type", "about:blank");
        document.put("title", status.getReasonPhrase());
        document.put("status", status.value());
        document.put("detail", detail);
    }

    /** @param setting the limit's name under {@code clinker.limits} */
    public static Problem overLimit(HttpStatus status, String what, String setting) {
        return new Problem(status, what + "; the limit is the server's setting `clinker.limits." + setting + "`");
    }

    public String detail() {
        return detail;
    }

    /** Adds a member to the document. */
    public Problem with(String member, Object value) {
        document.put(member, value);
        return this;
    }

    public Problem header(String name, String value) {
        headers.put(name, value);
        return this;
    }

    /** Has it sent as this plain text, in place of the document. */
    public Problem asText(String lines) {
        text = lines;
        return this;
    }

    public Problem retryAfter(Duration delay) {
        return header(HttpHeaders.RETRY_AFTER, Long.toString(delay.toSeconds()));
    }

    public static void sendText(String text, HttpServletResponse response) throws IOException {
        response.setContentType("text/plain;charset=UTF-8");
        response.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Replaces whatever {@code response} holds, which must not be committed. */
    public void send(HttpServletResponse response) throws IOException {
        response.reset();
        response.setStatus(status.value());
        ProtectiveHeaders.addTo(response);
        headers.forEach(response::setHeader);
        if (text != null) {
            sendText(text, response);
            return;
        }
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        try {
            // Streamed, since a job in it may list thousands of files.
            JsonMapper.shared().writeValue(CloseShieldOutputStream.wrap(response.getOutputStream()), document);
        } catch (JacksonException cutShort) {
            throw new IOException(cutShort);
        }
    }
}
