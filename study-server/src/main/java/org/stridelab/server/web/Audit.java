package org.stridelab.server.web;

import java.util.UUID;

/**
 * Code that changes something says so here, within that change's transaction: both are stored, or neither is. The words
 * must hold no secret, and nothing about a participant. The audit log implements it, and depends on its callers.
 */
public interface Audit {
    /** Whoever sent the running request is its author. What does not apply is empty text. */
    void record(String what, String study, String participant);

    /** For a change that belongs to no study. */
    default void record(String what) {
        record(what, "", "");
    }

    /** For a change to a session, which says whose it is. */
    void record(String what, UUID session);

    /** Somebody came, went, or was turned away. The name is empty unless it is an account's, since it may be a password. */
    void recordLogin(String what, boolean failed, String username, String address);
}
