package dev.clinker.service.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.Channels;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.s3.S3Client;

/** Against a server that hangs up in the middle of its answers. */
class S3ChannelTest {

    private static final byte[] CONTENT = "0123456789".repeat(30_000).getBytes(UTF_8);

    @Test
    void goesOnFromWhereTheConnectionBroke() throws IOException {
        assertThat(Arrays.mismatch(readWithBreaksAfter(100_001), CONTENT)).isEqualTo(-1);
    }

    @Test
    void neverTakesABreakForTheEnd() {
        assertThatThrownBy(() -> readWithBreaksAfter(0)).isInstanceOf(IOException.class);
    }

    @Test
    void neverTakesAnotherRangeForTheOneAskedFor() {
        assertThatThrownBy(() -> read(100_001, false)).hasMessageContaining("other bytes");
    }

    private static byte[] readWithBreaksAfter(int bytes) throws IOException {
        return read(bytes, true);
    }

    private static byte[] read(int bytes, boolean heedsRange) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> answer(exchange, bytes, heedsRange));
        server.start();
        URI endpoint = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
        S3Settings s3 = new S3Settings("bucket", "us-east-1", endpoint, true, "", "dummy", "dummy", false);
        try (S3Client client = s3.connect();
                InputStream content = Channels.newInputStream(S3Channel.open(client, "bucket", "key"))) {
            return content.readAllBytes();
        } finally {
            server.stop(0);
        }
    }

    private static void answer(HttpExchange exchange, int bytes, boolean heedsRange) throws IOException {
        String range = exchange.getRequestHeaders().getFirst("Range");
        if (range == null) {
            exchange.getResponseHeaders().set("Content-Length", Integer.toString(CONTENT.length));
            exchange.sendResponseHeaders(200, -1);
        } else {
            String[] ends = range.substring("bytes=".length()).split("-");
            int length = Integer.parseInt(ends[1]) + 1 - Integer.parseInt(ends[0]);
            int start = heedsRange ? Integer.parseInt(ends[0]) : 0;
            exchange.getResponseHeaders().set("Content-Range",
                    "bytes %d-%d/%d".formatted(start, start + length - 1, CONTENT.length));
            exchange.sendResponseHeaders(206, length);
            exchange.getResponseBody().write(CONTENT, start, Math.min(bytes, length));
            exchange.getResponseBody().flush();
        }
        // Throws if the body is short, and the server then drops the connection.
        exchange.getResponseBody().close();
    }
}
