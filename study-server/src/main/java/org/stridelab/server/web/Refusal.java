package org.stridelab.server.web;

import org.springframework.http.HttpStatus;

/** A request that cannot be granted, with a sentence for whoever made it. It rolls back the running transaction. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final HttpStatus status;

    Refusal(HttpStatus status, String reason) {
        super(reason);
        this.status = status;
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
        return new Refusal(HttpStatus.TOO_MANY_REQUESTS, reason);
    }

    HttpStatus status() {
        return status;
    }
}
