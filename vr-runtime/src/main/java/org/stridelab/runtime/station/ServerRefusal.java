package org.stridelab.runtime.station;

/** The server answered, and said no. Asking again will not help. */
public final class ServerRefusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;

    ServerRefusal(int status, String reason) {
        super(reason);
        this.status = status;
    }

    public int status() {
        return status;
    }

    /** Whether it was about what was sent, and not about who sent it or where. */
    boolean concernsContent() {
        return status == 400 || status == 409 || status == 413 || status == 422;
    }
}
