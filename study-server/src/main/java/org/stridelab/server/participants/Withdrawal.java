package org.stridelab.server.participants;

import java.util.UUID;

/** A participant has just left (withdrawn, excluded or erased), in the transaction that is still running. */
public record Withdrawal(UUID participant) {}
