package org.stridelab.server.web;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/** A request that cannot be granted, with a sentence for whoever made it. It rolls back the running transaction. */
public final class Refusal extends RuntimeException {
    private final HttpStatus status;
    private final int retryAfterS;

    Refusal(HttpStatus status, @Nullable String reason) {
        this(status, reason, 0);
    }

    private Refusal(HttpStatus status, @Nullable String reason, int retryAfterS) {
        super(reason);
        this.status = status;
        this.retryAfterS = retryAfterS;
    }

    /** The token is valid, but does not reach this far. */
    public static Refusal forbidden(String reason) {
        return new Refusal(HttpStatus.FORBIDDEN, reason);
    }

    public static Refusal notFound(String reason) {
        return new Refusal(HttpStatus.NOT_FOUND, reason);
    }

    /** The request is well formed, but contradicts what is stored. */
    public static Refusal conflict(String reason) {
        return new Refusal(HttpStatus.CONFLICT, reason);
    }

    public static Refusal tooLarge(String reason) {
        return new Refusal(HttpStatus.CONTENT_TOO_LARGE, reason);
    }

    /** The same request may be granted later. */
    public static Refusal tooMany(String reason) {
        return tooMany(reason, 1);
    }

    static Refusal tooMany(String reason, int retryAfterS) {
        return new Refusal(HttpStatus.TOO_MANY_REQUESTS, reason, retryAfterS);
    }

    static Refusal busy(String reason) {
        return new Refusal(HttpStatus.SERVICE_UNAVAILABLE, reason, 1);
    }

    void sayWhenToRetry(HttpServletResponse response) {
        if (retryAfterS > 0) {
            response.setIntHeader(HttpHeaders.RETRY_AFTER, retryAfterS);
        }
    }

    /** For filters, which run before the routes' error page can. The reason must hold nothing that a caller sent. */
    void answer(HttpServletRequest request, HttpServletResponse response) throws IOException {
        sayWhenToRetry(response);
        if (request.getRequestURI().startsWith("/api/")) {
            JsonReplies.problem(response, status, String.valueOf(getMessage()), List.of());
            return;
        }
        // Not plain text, which a questionnaire's page would take for a verdict on its answer.
        response.setStatus(status.value());
        response.setContentType("text/html;charset=UTF-8");
        response.getWriter()
                .write("<!DOCTYPE html><html lang=\"en\"><title>Please try again</title>"
                        + "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"><link rel=\"stylesheet\" href=\"/assets/console.css\">"
                        + "<main class=\"alone\"><div class=\"card\"><h1>Please try again</h1><p>" + getMessage()
                        + "</div></main>");
    }

    HttpStatus status() {
        return status;
    }
}
