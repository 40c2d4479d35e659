package dev.clinker.service.web;

import dev.clinker.engine.flow.JobFailure;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.coyote.BadRequestException;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.CannotCreateTransactionException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.sqlite.SQLiteException;

/** Turns whatever a controller or the framework throws into a problem document, or else a broken connection. */
@ControllerAdvice
class ProblemHandler {
    private static final Logger LOG = LoggerFactory.getLogger(ProblemHandler.class);

    @ExceptionHandler
    void handle(Exception failure, HttpServletRequest request, HttpServletResponse response) {
        OutOfHeap.exitIfCauseOf(failure);
        if (response.isCommitted() && response.getStatus() == HttpStatus.REQUEST_TIMEOUT.value()) {
            // The body stalled, and Tomcat has chosen the answer.
            return;
        }
        Problem problem = describe(failure);
        if (response.isCommitted()) {
            ConnectionBreaker.doom(request);
            return;
        }
        try {
            problem.send(response);
        } catch (IOException clientGone) {
            ConnectionBreaker.doom(request);
        }
    }

    private static Problem describe(Exception failure) {
        // It is wrapped if it came while an answer was being written.
        Problem own = ExceptionUtils.throwableOfType(failure, Problem.class);
        if (own != null) {
            return own;
        }
        if (failure instanceof JobFailure ofInput) {
            return new Problem(HttpStatus.UNPROCESSABLE_CONTENT, ofInput.toError().message());
        }
        if (failure instanceof ErrorResponse refusal) {
            Problem problem = StandardProblems.of(refusal.getStatusCode().value());
            refusal.getHeaders().forEach((name, values) -> problem.header(name, String.join(", ", values)));
            return problem;
        }
        if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            return new Problem(HttpStatus.BAD_REQUEST, "`%s` cannot be `%s`; `/swagger-ui.html` shows what it takes"
                    .formatted(mismatch.getName(), mismatch.getValue()));
        }
        if (isClientFault(failure)) {
            return StandardProblems.of(HttpStatus.BAD_REQUEST.value());
        }
        LOG.error("A request failed", Redacted.of(failure));
        boolean databaseDown = failure instanceof DataAccessResourceFailureException
                || failure instanceof CannotCreateTransactionException
                || ExceptionUtils.indexOfType(failure, SQLiteException.class) >= 0;
        HttpStatus status = databaseDown ? HttpStatus.SERVICE_UNAVAILABLE : HttpStatus.INTERNAL_SERVER_ERROR;
        return StandardProblems.of(status.value());
    }

    private static boolean isClientFault(Exception failure) {
        return ExceptionUtils.indexOfType(failure, BadRequestException.class) >= 0
                || ExceptionUtils.indexOfType(failure, AsyncRequestNotUsableException.class) >= 0
                || failure instanceof InvalidParameterException;
    }
}
