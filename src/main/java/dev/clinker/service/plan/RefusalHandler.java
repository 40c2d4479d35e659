package dev.clinker.service.plan;

import dev.clinker.service.web.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;

/** Answers for a pipeline that does not compile, whichever endpoint it was sent to. */
@ControllerAdvice
@Order(Ordered.HIGHEST_PRECEDENCE)
class RefusalHandler {

    @ExceptionHandler
    void handle(PlanRefused refused, HttpServletRequest request, HttpServletResponse response) throws IOException {
        switch (RefusalFormat.askedBy(request)) {
            case JSON -> refused.asProblem().send(response);
            case TEXT -> {
                response.setStatus(HttpStatus.UNPROCESSABLE_CONTENT.value());
                Problem.sendText(refused.asText(), response);
            }
        }
    }
}
