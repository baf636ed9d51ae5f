package org.stridelab.server.participants;

import java.util.UUID;

/**
 * A participant is being erased, in the transaction that is still running, with their study and sessions locked.
 * Whoever keeps anything about them deletes it now. Their sessions are still there, and their own row stays.
 */
public record Erasure(UUID participant) {}
