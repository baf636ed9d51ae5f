package org.stridelab.server.accounts;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A token that a script sends. Only its hash is kept. */
@Entity
class ApiToken {
    public record Summary(
            UUID id,
            String name,
            Instant createdAt,
            @Nullable Instant revokedAt) {}

    @Id
    private UUID id;

    private String username;
    private String name;

    @SuppressWarnings("UnusedVariable")
    private String sha256;

    private Instant createdAt;
    private @Nullable Instant revokedAt;

    @SuppressWarnings("NullAway.Init")
    protected ApiToken() {}

    ApiToken(UUID id, String username, String name, String sha256, Instant createdAt) {
        this.id = id;
        this.username = username;
        this.name = name;
        this.sha256 = sha256;
        this.createdAt = createdAt;
    }

    String username() {
        return username;
    }

    Summary summary() {
        return new Summary(id, name, createdAt, revokedAt);
    }

    void revoke(Instant now) {
        revokedAt = now;
    }
}
