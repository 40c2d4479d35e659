package dev.clinker.service.web;

import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.coyote.Processor;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.coyote.http11.Http11Processor;
import org.apache.tomcat.util.net.AbstractEndpoint.Handler.SocketState;
import org.apache.tomcat.util.net.SocketWrapperBase;

/**
 * Tomcat's HTTP/1.1, with what keeps a few clients from holding all its connections. The servlet API cannot do this,
 * since it knows of requests only. Tomcat makes it by name.
 */
public final class GuardedProtocol extends Http11NioProtocol {
    /** The connections that are serving a request, by whose it is. */
    private final Map<SocketWrapperBase<?>, String> owners = new HashMap<>();

    /** Once connections are getting scarce, none is kept open for a further request. */
    @Override
    public int getMaxKeepAliveRequests() {
        boolean scarce = getMaxConnections() > 0 && getConnectionCount() > getMaxConnections() * 3L / 4;
        return scarce ? 1 : super.getMaxKeepAliveRequests();
    }

    @Override
    protected Processor createProcessor() {
        return new GuardedProcessor();
    }

    /** Counts a connection as the owner's until its answer has been sent, unless they have {@code most} already. */
    synchronized boolean assign(SocketWrapperBase<?> socket, String owner, int most) {
        owners.keySet().removeIf(other -> other.equals(socket) || other.isClosed());
        if (Collections.frequency(owners.values(), owner) >= most) {
            return false;
        }
        owners.put(socket, owner);
        return true;
    }

    private synchronized void unassign(SocketWrapperBase<?> socket) {
        owners.remove(socket);
    }

    private final class GuardedProcessor extends Http11Processor {
        GuardedProcessor() {
            super(GuardedProtocol.this, GuardedProtocol.this.getAdapter());
        }

        /** Runs whenever bytes have arrived: it reads a request's head, and if that is whole, serves the request. */
        @Override
        public SocketState service(SocketWrapperBase<?> socket) throws IOException {
            SocketState state;
            ClientConnection connection = new ClientConnection(GuardedProtocol.this, socket, getRequest());
            ClientConnection.CURRENT.set(connection);
            try {
                state = super.service(socket);
            } finally {
                ClientConnection.CURRENT.remove();
                connection.cancelDeadline();
            }
            // With sendfile the answer is still on its way, for as long as the client likes.
            if (state != SocketState.SENDFILE) {
                unassign(socket);
            }
            return state == SocketState.LONG && isHeadOverdue() ? SocketState.CLOSED : state;
        }

        /** Tomcat's own time-out starts anew with each byte. */
        private boolean isHeadOverdue() {
            long start = getRequest().getStartTimeNanos();
            return !isAsync() && start != -1 && getConnectionTimeout() > 0
                    && System.nanoTime() - start > TimeUnit.MILLISECONDS.toNanos(getConnectionTimeout());
        }
    }
}
