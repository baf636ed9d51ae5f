package org.stridelab.runtime.client;

/** The server answered, and said no. Asking again will not help. */
public final class ServerRefusal extends RuntimeException {
    private final int status;
    private final boolean byStridelab;

    /** {@code byStridelab} is false for the answer of a proxy, a captive portal or another program. */
    ServerRefusal(int status, String reason, boolean byStridelab) {
        super(reason);
        this.status = status;
        this.byStridelab = byStridelab;
    }

    public int status() {
        return status;
    }

    /** Whether it was about what was sent, and not about who sent it or where. */
    public boolean concernsContent() {
        return byStridelab && (status == 400 || status == 409 || status == 413);
    }

    /** A proxy may take less at a time than the server does. */
    public boolean concernsSize() {
        return status == 413;
    }

    public boolean concernsToken() {
        return byStridelab && status == 401;
    }

    public boolean isForbidden() {
        return byStridelab && status == 403;
    }

    public boolean isUnknownThere() {
        return byStridelab && status == 404;
    }
}
