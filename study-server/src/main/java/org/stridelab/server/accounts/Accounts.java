package org.stridelab.server.accounts;

import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.context.event.EventListener;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.files.Wording;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Edit;
import org.stridelab.server.web.Refusal;

/** Finds, creates and changes accounts, so that an administrator always remains. */
@Service
record Accounts(Sql sql, Clock clock, Removals removals, Audit audit) {
    /** By name, the disabled ones last. */
    List<Account> all() {
        return sql.list(Account.class, "select " + Account.COLUMNS + " from account a order by a.disabled, a.username");
    }

    Optional<Account> find(String name) {
        return Account.isName(name)
                ? sql.find(Account.class, "select " + Account.COLUMNS + " from account a where a.username = ?", name)
                : Optional.empty();
    }

    Account get(String name) {
        return find(name).orElseThrow(() -> Refusal.notFound("There is no account " + Wording.quote(name) + "."));
    }

    String passwordHash(Account account) {
        return sql.find(String.class, "select password_hash from account where username = ?", account.name())
                .orElseThrow();
    }

    Viewer viewer(Account account) {
        List<String> studies = account.role() == Role.ADMINISTRATOR
                ? List.of()
                : sql.list(String.class, "select study_id from study_member where username = ?", account.name());
        return Viewer.ofPerson(account.name(), account.role(), Set.copyOf(studies));
    }

    void create(String name, Role role, String passwordHash) {
        sql.inTransaction(() -> {
            try {
                sql.update(
                        "insert into account (username, role, password_hash, created_at) values (?, ?, ?, ?)",
                        name,
                        role.name(),
                        passwordHash,
                        clock.instant());
            } catch (DuplicateKeyException e) {
                throw Refusal.conflict("An account named " + Wording.quote(name) + " exists already.");
            }
            audit.record("Created the account " + name + ", an " + role.label());
        });
    }

    void changeRole(String name, Role role) {
        sql.inTransaction(() -> {
            lock();
            Account account = get(name);
            if (role == account.role()) {
                return;
            }
            if (role.compareTo(account.role()) > 0) {
                removals.add(Removal.Kind.ROLE, account.key() + " " + role.label());
            }
            sql.update("update account set role = ? where username = ?", role.name(), name);
            requireAnAdministrator(name);
            audit.record("Made " + name + " an " + role.label());
        });
    }

    /** Returns the role that they then have. */
    Role changeRole(String name, Edit edit) {
        return sql.inTransaction(() -> {
            lock();
            Role role = Role.named(edit.onto(get(name).role().label())).orElseThrow();
            changeRole(name, role);
            return role;
        });
    }

    /** Logins that disabling has ended do not come back with the account. Its tokens do. */
    void setDisabled(String name, boolean disabled) {
        sql.inTransaction(() -> {
            lock();
            Account account = get(name);
            if (disabled == account.disabled()) {
                return;
            }
            if (disabled) {
                removals.add(Removal.Kind.ACCOUNT, account.key());
            }
            sql.update(
                    "update account set disabled = ?, generation = generation + ? where username = ?",
                    disabled,
                    disabled ? 1 : 0,
                    name);
            requireAnAdministrator(name);
            audit.record((disabled ? "Disabled" : "Enabled") + " the account " + name);
        });
    }

    /** Ends the account's logins, in the caller's transaction. */
    Account setPassword(String name, String passwordHash) {
        sql.update(
                "update account set password_hash = ?, generation = generation + 1 where username = ?",
                passwordHash,
                get(name).name());
        return get(name);
    }

    /** The account that a removal of this kind is about. Its subject begins with the account's key. */
    Optional<Account> namedBy(Removal removal, Removal.Kind kind) {
        return removal.kind() == kind
                ? all().stream()
                        .filter(account -> removal.subject().startsWith(account.key()))
                        .findFirst()
                : Optional.empty();
    }

    @EventListener
    void removeAgain(Removal removal) {
        namedBy(removal, Removal.Kind.ACCOUNT).ifPresent(account -> setDisabled(account.name(), true));
        namedBy(removal, Removal.Kind.ROLE)
                .ifPresent(account -> Role.named(removal.detail())
                        .filter(role -> role.compareTo(account.role()) > 0)
                        .ifPresent(role -> changeRole(account.name(), role)));
    }

    /** Until the transaction ends, others who ask for this lock wait. The row of {@code admin} is always there. */
    void lock() {
        sql.requireTransaction();
        sql.list(String.class, "select username from account where username = ? for update", AdminAccess.USERNAME);
    }

    private void requireAnAdministrator(String changed) {
        if (all().stream().noneMatch(account -> account.role() == Role.ADMINISTRATOR && !account.disabled())) {
            throw Refusal.conflict(changed + " is the only administrator. Make somebody else one first.");
        }
    }
}
