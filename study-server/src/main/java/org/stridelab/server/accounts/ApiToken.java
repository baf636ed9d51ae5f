package org.stridelab.server.accounts;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A token that a script sends. Only its hash is kept. */
public record ApiToken(
        UUID id,
        String username,
        String name,
        Instant createdAt,
        @Nullable Instant revokedAt) {}
