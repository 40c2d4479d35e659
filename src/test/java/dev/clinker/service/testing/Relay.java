package dev.clinker.service.testing;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.IOUtils;

/** Passes connections from a loopback port on to a test's server, and can fall silent as a lost network does. */
public final class Relay implements Closeable {
    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private volatile CompletableFuture<Void> flowing = CompletableFuture.completedFuture(null);

    public Relay(String host, int port) throws IOException {
        Thread.startVirtualThread(() -> accept(host, port));
    }

    public int port() {
        return listener.getLocalPort();
    }

    public void pause() {
        flowing = new CompletableFuture<>();
    }

    public void resume() {
        flowing.complete(null);
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void accept(String host, int port) {
        try {
            while (true) {
                Socket near = listener.accept();
                Socket far = new Socket(host, port);
                Thread.startVirtualThread(() -> copy(near, far));
                Thread.startVirtualThread(() -> copy(far, near));
            }
        } catch (IOException closed) {
            resume();
        }
    }

    private void copy(Socket from, Socket to) {
        byte[] block = new byte[8192];
        try {
            to.setTcpNoDelay(true);
            InputStream in = from.getInputStream();
            for (int count = in.read(block); count >= 0; count = in.read(block)) {
                flowing.join();
                to.getOutputStream().write(block, 0, count);
            }
            to.close();
        } catch (IOException ended) {
            IOUtils.closeQuietly(from, to);
        }
    }
}
