package org.stridelab.server.accounts;

import java.util.Optional;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** Gives an account a new password, and in the same step ends all else that lets somebody act as it. */
@Service
public record Credentials(
        Accounts accounts,
        ApiTokens tokens,
        Passwords passwords,
        AdminAccess access,
        LoginThrottle throttle,
        Removals removals,
        ApplicationEventPublisher events,
        Audit audit,
        Sql sql) {
    /** Whoever keeps a private link of this account ends it now, in the transaction that is still running. */
    public record Ended(String username) {}

    /** By somebody other than the owner, who may have lost the old one or given it away. */
    void reset(String name, String passwordHash) {
        sql.inTransaction(() -> {
            Account account = replace(name, passwordHash, false);
            audit.record("Reset the password of " + name);
            throttle.startAfresh(name);
            removals.add(Removal.Kind.PASSWORD, account.key());
        });
    }

    /** By the owner. The account's logins end in any case. */
    Account change(String name, String passwordHash, boolean keepTokens) {
        return sql.inTransaction(() -> {
            audit.record("Changed their own password");
            return replace(name, passwordHash, keepTokens);
        });
    }

    private Account replace(String name, String passwordHash, boolean keepTokens) {
        Account account = accounts.setPassword(name, passwordHash);
        if (!keepTokens) {
            tokens.revokeAll(name);
            events.publishEvent(new Ended(name));
        }
        return account;
    }

    /** The new password is lost with the database, and the old one must not work again. */
    @EventListener
    void resetAgain(Removal removal) {
        accounts.namedBy(removal, Removal.Kind.PASSWORD).ifPresent(account -> reset(account.name(), Passwords.NONE));
    }

    /** Before the server takes its first request, makes the account {@code admin}, or puts it back in charge if asked. */
    @EventListener(Removals.Applied.class)
    void ensureAdministrator() {
        Optional<Account> admin = accounts.find(AdminAccess.USERNAME);
        if (admin.isPresent()
                && !access.reset()
                && !accounts.passwordHash(admin.get()).equals(Passwords.NONE)) {
            return;
        }
        String password = access.password().isEmpty() ? Passwords.generate() : access.password();
        String hash = passwords.hash(password);
        if (admin.isPresent()) {
            reset(AdminAccess.USERNAME, hash);
            if (access.reset()) {
                accounts.changeRole(AdminAccess.USERNAME, Role.ADMINISTRATOR);
                accounts.setDisabled(AdminAccess.USERNAME, false);
                throttle.forgetAll();
            }
        } else {
            try {
                accounts.create(AdminAccess.USERNAME, Role.ADMINISTRATOR, hash);
            } catch (Refusal madeByAnotherServer) {
                return;
            }
        }
        if (access.password().isEmpty()) {
            access.onGeneratedPassword().accept(password);
        }
    }
}
