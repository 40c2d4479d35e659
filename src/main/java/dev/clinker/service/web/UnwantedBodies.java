package dev.clinker.service.web;

import io.swagger.v3.oas.annotations.parameters.RequestBody;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpStatus;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;

/** Refuses a body that the endpoint would ignore, so that nobody takes old data for the new that they sent. */
final class UnwantedBodies implements HandlerInterceptor {
    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
            throws IOException {
        if (handler instanceof HandlerMethod method && QueryParameters.isOurs(method)
                && !method.hasMethodAnnotation(RequestBody.class) && hasBody(request)) {
            throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT, "this endpoint takes no body, and would ignore the one"
                    + " that was sent; leave it out");
        }
        return true;
    }

    private static boolean hasBody(HttpServletRequest request) throws IOException {
        return request.getContentLengthLong() > 0 || request.getInputStream().read() >= 0;
    }
}
