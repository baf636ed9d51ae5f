package org.stridelab.server.accounts;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.session.SessionRepository;
import org.springframework.stereotype.Service;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.server.time.Ages;

/**
 * Keeps logins in the database, so that they outlast a server and hold on all that share it. Spring Session's own JDBC
 * store would write for every request, and keep cookies and passwords that are shown once in the clear.
 */
@Service
public class BrowserSessions implements SessionRepository<BrowserSession> {

    public static final String COOKIE = "STRIDELAB_SESSION";

    /** A live page asks twice a second, and must not write as often. */
    private static final Duration PROLONGED_EVERY = Duration.ofMinutes(1);

    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final Ages ages;

    BrowserSessions(JdbcClient jdbc, PlatformTransactionManager transactions, Ages ages) {
        this.jdbc = jdbc;
        this.ages = ages;
        transaction = new TransactionTemplate(transactions);
    }

    @Override
    public BrowserSession createSession() {
        return new BrowserSession(ages.now().toInstant());
    }

    @Override
    public @Nullable BrowserSession findById(String id) {
        return jdbc.sql("select content, expires_at from browser_session where sha256 = ? and expires_at > ?")
                .params(Sha256.hex(id), ages.now())
                .query((row, index) -> new BrowserSession(
                                id,
                                SessionSeal.open(id, row.getBytes(1)),
                                ages.now().toInstant())
                        .stored(row.getObject(2, OffsetDateTime.class).toInstant()))
                .optional()
                .orElse(null);
    }

    /** A row that is gone stays gone, so a request that was under way cannot undo a logout. */
    @Override
    public void save(BrowserSession session) {
        OffsetDateTime expiry = session.expiry().atOffset(ZoneOffset.UTC);
        String storedId = session.storedId().orElse(null);
        if (storedId == null) {
            add(session, expiry);
        } else if (session.hasChanged()) {
            transaction.executeWithoutResult(status -> change(storedId, session, expiry));
        } else if (session.expiry().isAfter(session.storedExpiry().plus(PROLONGED_EVERY))) {
            jdbc.sql("update browser_session set expires_at = ? where sha256 = ?")
                    .params(expiry, Sha256.hex(storedId))
                    .update();
        } else {
            return;
        }
        session.stored(session.expiry());
    }

    @Override
    public void deleteById(String id) {
        transaction.executeWithoutResult(status -> jdbc.sql("delete from browser_session where sha256 = ?")
                .param(Sha256.hex(id))
                .update());
    }

    private void add(BrowserSession session, OffsetDateTime expiry) {
        jdbc.sql("delete from browser_session where expires_at <= ?")
                .param(ages.now())
                .update();
        String id = session.getId();
        jdbc.sql("insert into browser_session (sha256, expires_at, content) values (?, ?, ?)")
                .params(Sha256.hex(id), expiry, SessionSeal.seal(id, session.changesOn(new HashMap<>())))
                .update();
    }

    private void change(String storedId, BrowserSession session, OffsetDateTime expiry) {
        String id = session.getId();
        jdbc.sql("select content from browser_session where sha256 = ? for update")
                .param(Sha256.hex(storedId))
                .query((row, index) -> session.changesOn(SessionSeal.open(storedId, row.getBytes(1))))
                .optional()
                .ifPresent(attributes -> jdbc.sql(
                                "update browser_session set sha256 = ?, expires_at = ?, content = ? where sha256 = ?")
                        .params(Sha256.hex(id), expiry, SessionSeal.seal(id, attributes), Sha256.hex(storedId))
                        .update());
    }
}
