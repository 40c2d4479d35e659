package dev.clinker.service.web;

import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.coyote.Request;
import org.apache.tomcat.util.net.SocketWrapperBase;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/** The connection of the request that this thread is serving. */
public final class ClientConnection {
    static final ThreadLocal<ClientConnection> CURRENT = new ThreadLocal<>();

    /** The longest pause in the rest of a body that has been refused. */
    private static final Duration LINGER = Duration.ofSeconds(2);

    private final GuardedProtocol protocol;
    private final SocketWrapperBase<?> socket;
    /** Tomcat reuses it, and gives it a new id each time. */
    private final Request request;
    private CompletableFuture<Boolean> deadline = CompletableFuture.completedFuture(true);

    ClientConnection(GuardedProtocol protocol, SocketWrapperBase<?> socket, Request request) {
        this.protocol = protocol;
        this.socket = socket;
        this.request = request;
    }

    /** Empty under HTTP/2, where a request has no connection to itself. */
    public static Optional<ClientConnection> current() {
        return Optional.ofNullable(CURRENT.get());
    }

    /**
     * Counts it against an owner's share.
     *
     * @param limit null for half of all connections
     * @throws Problem if the share is taken
     */
    public void assignTo(String owner, @Nullable Integer limit) {
        int all = protocol.getMaxConnections() > 0 ? protocol.getMaxConnections() : Integer.MAX_VALUE;
        int most = Objects.requireNonNullElse(limit, Math.ceilDiv(all, 2));
        if (!protocol.assign(socket, owner, most)) {
            String what = "you have %d calls open on this server; wait for some to end".formatted(most);
            throw Problem.overLimit(HttpStatus.TOO_MANY_REQUESTS, what, "owner-connections")
                    .header(HttpHeaders.CONNECTION, "close")
                    .retryAfter(LINGER);
        }
    }

    /**
     * For a call that waits, once its body has been read. It does not block.
     *
     * @throws Problem if the client has hung up
     */
    public void requireClient() {
        try {
            // It reads ahead into Tomcat's buffer, and so takes nothing from a request that follows.
            socket.isReadyForRead();
        } catch (IOException hungUp) {
            throw new Problem(HttpStatus.BAD_REQUEST, "the client closed its side of the connection; the job goes on");
        }
    }

    /**
     * For a request that has been answered. Tomcat reads what is left of its body, so that the sender gets to see the
     * answer; this drops a sender that stalls or trickles, who may well have no key.
     */
    void limitUnreadBody() {
        if (request.isFinished()) {
            return;
        }
        socket.setReadTimeout(LINGER.toMillis());
        String id = request.getRequestId();
        cancelDeadline();
        deadline = new CompletableFuture<>();
        deadline.orTimeout(protocol.getConnectionTimeout(), TimeUnit.MILLISECONDS).exceptionally(overdue -> {
            if (id.equals(request.getRequestId())) {
                socket.close();
            }
            return false;
        });
    }

    /** So that timers cannot pile up. */
    void cancelDeadline() {
        deadline.complete(true);
    }
}
