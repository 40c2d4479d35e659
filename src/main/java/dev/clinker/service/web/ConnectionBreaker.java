package dev.clinker.service.web;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.coyote.CloseNowException;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Drops the connection of an answer that failed after it began, so that the client cannot take it for whole. Letting
 * the failure escape is not enough: Spring swallows any that looks like a client's disconnection, also when it is the
 * file store that hung up. It also keeps a refused upload that stalls from holding its connection.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class ConnectionBreaker extends OncePerRequestFilter {
    private static final String DOOMED = ConnectionBreaker.class.getName() + ".doomed";

    static void doom(HttpServletRequest request) {
        request.setAttribute(DOOMED, true);
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        chain.doFilter(request, response);
        ClientConnection.current().ifPresent(ClientConnection::limitUnreadBody);
        if (request.getAttribute(DOOMED) != null) {
            throw new CloseNowException("the answer is not whole");
        }
    }
}
