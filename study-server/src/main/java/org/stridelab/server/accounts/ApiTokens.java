package org.stridelab.server.accounts;

import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.files.Wording;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** Gives out, recognises and revokes API tokens. */
@Service
class ApiTokens {
    private final ApiTokenRepository tokens;
    private final Accounts accounts;
    private final AdminAccess access;
    private final Clock clock;
    private final Removals removals;
    private final Audit audit;

    ApiTokens(
            ApiTokenRepository tokens,
            Accounts accounts,
            AdminAccess access,
            Clock clock,
            Removals removals,
            Audit audit) {
        this.removals = removals;
        this.tokens = tokens;
        this.accounts = accounts;
        this.access = access;
        this.clock = clock;
        this.audit = audit;
    }

    /** Whom a presented token stands for. The server's own is an administrator's whatever became of the account. */
    Optional<Viewer> owner(String presented) {
        return access.isToken(presented)
                ? Optional.of(new Viewer(AdminAccess.USERNAME, Role.ADMINISTRATOR, Set.of()))
                : tokens.findBySha256AndRevokedAtIsNull(Sha256.hex(presented))
                        .flatMap(token -> accounts.find(token.username()))
                        .filter(account -> !account.disabled())
                        .map(accounts::viewer);
    }

    List<ApiToken.Summary> of(String username) {
        return tokens.findByUsernameOrderByCreatedAtDesc(username).stream()
                .map(ApiToken::summary)
                .toList();
    }

    /** The token itself, which cannot be had again. */
    @Transactional
    String create(String username, String name) {
        String label = name.strip();
        if (label.isEmpty() || label.length() > 80 || label.chars().anyMatch(Character::isISOControl)) {
            throw new BadInputException("The name", "needs 1 to 80 characters that say what the token is for");
        }
        String secret = "stridelab_" + Secrets.generate(40);
        tokens.save(new ApiToken(UUID.randomUUID(), username, label, Sha256.hex(secret), clock.instant()));
        audit.record("Created the API token " + Wording.quote(label));
        return secret;
    }

    @Transactional
    void revokeAll(String username) {
        tokens.findByUsernameOrderByCreatedAtDesc(username).forEach(this::revoke);
    }

    @Transactional
    void revoke(String username, UUID id) {
        revoke(tokens.findById(id)
                .filter(token -> token.username().equals(username))
                .orElseThrow(() -> Refusal.notFound("You have no such token.")));
    }

    @EventListener
    void revokeAgain(Removal removal) {
        removal.idIf(Removal.Kind.TOKEN).flatMap(tokens::findById).ifPresent(this::revoke);
    }

    private void revoke(ApiToken token) {
        if (token.summary().revokedAt() == null) {
            token.revoke(clock.instant());
            removals.add(Removal.Kind.TOKEN, token.summary().id());
            audit.record(
                    "Revoked the API token " + Wording.quote(token.summary().name()) + " of " + token.username());
        }
    }
}
