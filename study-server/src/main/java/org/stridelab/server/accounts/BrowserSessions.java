package org.stridelab.server.accounts;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.session.SessionRepository;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.time.Ages;

/**
 * Keeps logins in the database, so that they outlast a server and hold on all that share it. Spring Session's own JDBC
 * store would write for every request, and keep cookies and passwords that are shown once in the clear.
 */
@Service
public record BrowserSessions(Sql sql, Ages ages) implements SessionRepository<BrowserSession> {
    public static final String COOKIE = "STRIDELAB_SESSION";

    /** A live page asks twice a second, and must not write as often. */
    private static final Duration PROLONGED_EVERY = Duration.ofMinutes(1);

    private static final String REPLACE =
            "update browser_session set sha256 = ?, expires_at = ?, content = ? where sha256 = ?";

    @Override
    public BrowserSession createSession() {
        return new BrowserSession(
                BrowserSession.newId(), new HashMap<>(), ages.now().toInstant());
    }

    @Override
    public @Nullable BrowserSession findById(String id) {
        return sql.find(
                        row -> new BrowserSession(
                                        id,
                                        SessionSeal.open(id, row.getBytes(1)),
                                        ages.now().toInstant())
                                .stored(Sql.instant(row, "expires_at")),
                        "select content, expires_at from browser_session where sha256 = ? and expires_at > ?",
                        Sha256.hex(id),
                        ages.now())
                .orElse(null);
    }

    /** A row that is gone stays gone, so a request that was under way cannot undo a logout. */
    @Override
    public void save(BrowserSession session) {
        Instant expiry = session.expiry();
        String storedId = session.storedId();
        if (storedId == null) {
            add(session, expiry);
        } else if (session.hasChanged()) {
            sql.inTransaction(() -> change(storedId, session, expiry));
        } else if (expiry.isAfter(session.storedExpiry().plus(PROLONGED_EVERY))) {
            sql.update("update browser_session set expires_at = ? where sha256 = ?", expiry, Sha256.hex(storedId));
        } else {
            return;
        }
        session.stored(expiry);
    }

    /** For a browser whose request is not being answered in its session. */
    public void setAttribute(String id, String name, Object value) {
        BrowserSession session = findById(id);
        if (session != null) {
            session.setAttribute(name, value);
            save(session);
        }
    }

    @Override
    public void deleteById(String id) {
        sql.inTransaction(() -> sql.update("delete from browser_session where sha256 = ?", Sha256.hex(id)));
    }

    private void add(BrowserSession session, Instant expiry) {
        sql.update("delete from browser_session where expires_at <= ?", ages.now());
        String id = session.getId();
        sql.update(
                "insert into browser_session (sha256, expires_at, content) values (?, ?, ?)",
                Sha256.hex(id),
                expiry,
                SessionSeal.seal(id, session.changesOn(new HashMap<>())));
    }

    private void change(String storedId, BrowserSession session, Instant expiry) {
        String id = session.getId();
        String stored = Sha256.hex(storedId);
        sql.find(row -> row.getBytes(1), "select content from browser_session where sha256 = ? for update", stored)
                .map(content -> SessionSeal.seal(id, session.changesOn(SessionSeal.open(storedId, content))))
                .ifPresent(content -> sql.update(REPLACE, Sha256.hex(id), expiry, content, stored));
    }
}
