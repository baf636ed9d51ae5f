package org.stridelab.server.accounts;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.files.Wording;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** Gives out, recognises and revokes API tokens. */
@Service
record ApiTokens(Sql sql, Accounts accounts, AdminAccess access, Clock clock, Removals removals, Audit audit) {
    /** A token that a script sends. Only its hash is kept. */
    public record Token(
            UUID id,
            String username,
            String name,
            Instant createdAt,
            @Nullable Instant revokedAt) {}

    private static final String SELECT =
            "select id, username, name, created_at as createdAt, revoked_at as revokedAt from api_token where ";

    /** Whom a presented token stands for. The server's own is an administrator's whatever became of the account. */
    Optional<Viewer> owner(String presented) {
        return access.isToken(presented)
                ? Optional.of(Viewer.ofPerson(AdminAccess.USERNAME, Role.ADMINISTRATOR, Set.of()))
                : sql.find(Token.class, SELECT + "sha256 = ? and revoked_at is null", Sha256.hex(presented))
                        .flatMap(token -> accounts.find(token.username()))
                        .filter(account -> !account.disabled())
                        .map(accounts::viewer);
    }

    List<Token> of(String username) {
        return sql.list(Token.class, SELECT + "username = ? order by created_at desc", username);
    }

    /** The token itself, which cannot be had again. */
    String create(String username, String name) {
        String label = name.strip();
        if (label.isEmpty() || label.length() > 80 || label.chars().anyMatch(Character::isISOControl)) {
            throw Refusal.conflict("Say in 1 to 80 characters what the token is for.");
        }
        String secret = "stridelab_" + Passwords.generate(40);
        sql.inTransaction(() -> {
            sql.update(
                    "insert into api_token (id, username, name, sha256, created_at) values (?, ?, ?, ?, ?)",
                    UUID.randomUUID(),
                    username,
                    label,
                    Sha256.hex(secret),
                    clock.instant());
            audit.record("Created the API token " + Wording.quote(label));
        });
        return secret;
    }

    void revokeAll(String username) {
        of(username).forEach(this::revoke);
    }

    void revoke(String username, UUID id) {
        revoke(find(id).filter(token -> token.username().equals(username))
                .orElseThrow(() -> Refusal.notFound("You have no such token.")));
    }

    @EventListener
    void revokeAgain(Removal removal) {
        removal.idIf(Removal.Kind.TOKEN).flatMap(this::find).ifPresent(this::revoke);
    }

    private Optional<Token> find(UUID id) {
        return sql.find(Token.class, SELECT + "id = ?", id);
    }

    private void revoke(Token token) {
        String update = "update api_token set revoked_at = ? where id = ? and revoked_at is null";
        sql.inTransaction(() -> {
            if (sql.update(update, clock.instant(), token.id()) > 0) {
                removals.add(Removal.Kind.TOKEN, token.id());
                audit.record("Revoked the API token " + Wording.quote(token.name()) + " of " + token.username());
            }
        });
    }
}
