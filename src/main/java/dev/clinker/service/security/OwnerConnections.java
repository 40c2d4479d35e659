package dev.clinker.service.security;

import dev.clinker.service.settings.Limits;
import dev.clinker.service.web.ClientConnection;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.core.Ordered;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Keeps each owner to their share of the connections. The probes and the workbench's files are nobody's. */
@Component
class OwnerConnections implements HandlerInterceptor, WebMvcConfigurer {
    private final Limits limits;

    OwnerConnections(Limits limits) {
        this.limits = limits;
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this).addPathPatterns("/jobs/**", "/plans/**").order(Ordered.HIGHEST_PRECEDENCE);
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        CallerResolver.current().ifPresent(caller -> ClientConnection.current()
                .ifPresent(connection -> connection.assignTo(caller.owner(), limits.ownerConnections())));
        return true;
    }
}
