package dev.clinker.service.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;

/** Calls a {@link TestServer}. Headers are given as name, value, name, value. */
public record Client(int port, String key) {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    /** One that sends no key. */
    public Client(int port) {
        this(port, "");
    }

    /** The setting that gives the owner the key which {@link #as} sends. */
    public static String keySetting(String owner) {
        return "clinker.security.api-keys." + owner + "=" + keyOf(owner);
    }

    public Client as(String owner) {
        return new Client(port, keyOf(owner));
    }

    /** Sends this request line and these headers, and leaves the connection to the caller. */
    public Socket open(String... lines) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(Math.toIntExact(PATIENCE.toMillis()));
        String head = String.join("\r\n", lines) + "\r\nHost: localhost\r\nAuthorization: Bearer " + key + "\r\n\r\n";
        socket.getOutputStream().write(head.getBytes(ISO_8859_1));
        return socket;
    }

    public Reply get(String path, String... headers) {
        return send("GET", path, new byte[0], headers);
    }

    public Reply post(String path, String... headers) {
        return send("POST", path, new byte[0], headers);
    }

    public Reply post(String path, Form form, String... headers) {
        return send(request("POST", path, form.bytes(), headers).header("Content-Type", Form.CONTENT_TYPE));
    }

    public Reply delete(String path) {
        return send("DELETE", path, new byte[0]);
    }

    public Reply send(String method, String path, byte[] body, String... headers) {
        return send(request(method, path, body, headers));
    }

    /** Returns as soon as the headers have arrived. */
    public HttpResponse<InputStream> stream(String path) {
        return exchange(request("GET", path, new byte[0]), BodyHandlers.ofInputStream());
    }

    /** For requests that an HTTP client would refuse to make: sends these lines, and reads until the server closes. */
    public String raw(String... lines) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(Math.toIntExact(PATIENCE.toMillis()));
            String request = String.join("\r\n", lines) + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
            return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private HttpRequest.Builder request(String method, String path, byte[] body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .timeout(PATIENCE)
                .method(method, BodyPublishers.ofByteArray(body));
        if (!key.isEmpty()) {
            request.header("Authorization", "Bearer " + key);
        }
        return headers.length == 0 ? request : request.headers(headers);
    }

    private static String keyOf(String owner) {
        return "a-test-key-for-" + owner + "-7f3a9c51";
    }

    private static Reply send(HttpRequest.Builder request) {
        HttpResponse<byte[]> response = exchange(request, BodyHandlers.ofByteArray());
        return new Reply(response.statusCode(), response.headers(), response.body());
    }

    private static <T> HttpResponse<T> exchange(HttpRequest.Builder request, HttpResponse.BodyHandler<T> body) {
        try {
            return HTTP.send(request.build(), body);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(interrupted);
        }
    }
}
