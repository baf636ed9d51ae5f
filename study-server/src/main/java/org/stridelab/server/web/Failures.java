package org.stridelab.server.web;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.util.DisconnectedClientHelper;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Problem;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.jackson.JacksonJson;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.server.storage.Database;
import tools.jackson.core.JacksonException;

/** Turns whatever a route throws into problem details for the API, or an error page for the console. */
@ControllerAdvice
record Failures(Database database) {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    @ExceptionHandler
    ModelAndView answer(Exception failure, HttpServletRequest request, HttpServletResponse response) throws Exception {
        if (failure instanceof UncheckedIOException
                && DisconnectedClientHelper.isClientDisconnectedException(failure)) {
            return new ModelAndView();
        }
        // Tomcat then breaks the connection, so half a download cannot pass for a whole one. An outage has its own
        // answer.
        if (response.isCommitted()
                || Outages.explains(failure)
                || database.trouble().isPresent()) {
            throw failure;
        }
        Refusal answer = answerTo(failure, request);
        if (response.containsHeader(HttpHeaders.CONTENT_DISPOSITION)) {
            response.reset();
        }
        answer.sayWhenToRetry(response);
        if (failure instanceof ErrorResponse known) {
            known.getHeaders().forEach((name, values) -> response.setHeader(name, String.join(", ", values)));
        }
        String detail =
                Objects.requireNonNullElse(answer.getMessage(), answer.status().getReasonPhrase());
        if (request.getRequestURI().startsWith("/api/")) {
            List<Problem> problems = failure instanceof BadInputException bad ? bad.problems() : List.of();
            JsonReplies.problem(response, answer.status(), detail, problems);
            return new ModelAndView();
        }
        return new ModelAndView("error", Map.of("status", answer.status().value(), "detail", detail), answer.status());
    }

    private static Refusal answerTo(Exception failure, HttpServletRequest request) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        }
        if (failure instanceof BadInputException bad) {
            return new Refusal(HttpStatus.BAD_REQUEST, bad.getMessage());
        }
        if (failure instanceof HttpMessageNotReadableException) {
            if (failure.getCause() instanceof IOException brokenOff) {
                return answerTo(brokenOff, request);
            }
            String why = failure.getCause() instanceof JacksonException json ? JacksonJson.reason(json) : "it is empty";
            return answerTo(new MalformedMessageException(why), request);
        }
        if (failure instanceof MalformedMessageException) {
            return new Refusal(HttpStatus.BAD_REQUEST, "The body is malformed: " + failure.getMessage() + ".");
        }
        if (failure instanceof TypeMismatchException mismatch) {
            return new Refusal(
                    HttpStatus.BAD_REQUEST,
                    Wording.quote(String.valueOf(mismatch.getValue())) + " is not a valid " + mismatch.getPropertyName()
                            + ".");
        }
        if (failure instanceof ErrorResponse known && known.getStatusCode().is4xxClientError()) {
            HttpStatus status = HttpStatus.valueOf(known.getStatusCode().value());
            return new Refusal(
                    status,
                    status == HttpStatus.NOT_FOUND
                            ? "There is nothing at this address."
                            : known.getBody().getDetail());
        }
        if (failure instanceof IOException) {
            return new Refusal(
                    HttpStatus.REQUEST_TIMEOUT, "The request broke off before its end, and nothing of it was stored.");
        }
        LOG.error("{} {} failed", request.getMethod(), request.getRequestURI(), failure);
        return new Refusal(
                HttpStatus.INTERNAL_SERVER_ERROR, "The server failed, and its log says why. It is safe to try again.");
    }
}
