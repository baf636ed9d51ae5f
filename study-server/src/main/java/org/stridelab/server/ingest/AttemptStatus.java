package org.stridelab.server.ingest;

/** The statuses that an attempt has before, or instead of, its {@link Outcome}. */
public final class AttemptStatus {
    public static final String RUNNING = "running";
    /** Closed, but chunks are missing. */
    public static final String WAITING = "waiting";
    /** All chunks came, but they are not the ones that the closing message declared. */
    public static final String MISMATCH = "mismatch";

    private AttemptStatus() {}
}
