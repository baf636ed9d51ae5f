package org.stridelab.server.participants;

import java.io.IOException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.storage.Database;
import org.stridelab.server.time.Ages;

/** Has the database's file written anew after an erasure. Requests wait meanwhile, so it is done between sessions. */
@Component
class DatabasePurge {
    private static final Logger LOG = LoggerFactory.getLogger(DatabasePurge.class);

    /** A station in a session is heard every second. */
    private static final Duration QUIET = Duration.ofSeconds(10);

    /** A server that is never idle does it all the same. Its stations record on. */
    private static final Duration AT_THE_LATEST = Duration.ofHours(12);

    private static final Duration LONGEST_REST = Duration.ofSeconds(30);

    private volatile @Nullable String failure;
    private long restsUntilNanos = System.nanoTime();

    private final Erasures erasures;
    private final Database database;
    private final Sql sql;
    private final Ages ages;

    DatabasePurge(Erasures erasures, Database database, Sql sql, Ages ages) {
        this.erasures = erasures;
        this.database = database;
        this.sql = sql;
        this.ages = ages;
    }

    boolean isDueFor(UUID participant) {
        return due().containsKey(participant);
    }

    /** Why the last try failed. */
    @Nullable
    String failure() {
        return failure;
    }

    @Scheduled(fixedDelay = 2000)
    void purgeIfDue() {
        try {
            Map<UUID, OffsetDateTime> due = due();
            if (!due.isEmpty() && System.nanoTime() - restsUntilNanos >= 0) {
                // A kill may have cut an erasure short.
                erasures.finishAll();
                boolean isLate = !due.values().stream().allMatch(since -> ages.isWithin(AT_THE_LATEST, since));
                if ((isLate || isIdle()) && purge(isLate)) {
                    due.forEach((participant, since) -> sql.update(
                            "update erasure set in_file_since = null where erased = ? and in_file_since = ?",
                            participant,
                            since));
                }
            }
        } catch (DataAccessException e) {
            LOG.debug("The purge waits for the database", e);
        }
    }

    /** Afterwards it rests, so that one erasure after another does not keep a large lab waiting. */
    private boolean purge(boolean insist) {
        long startNanos = System.nanoTime();
        long restNanos = LONGEST_REST.toNanos();
        try {
            boolean done = database.purge(insist);
            restNanos = done ? Math.min(restNanos, 5 * (System.nanoTime() - startNanos)) : 0;
            failure = null;
            return done;
        } catch (IOException e) {
            if (failure == null) {
                LOG.error("The database's file still holds what was erased: {}", e.getMessage());
            }
            failure = String.valueOf(e.getMessage());
            return false;
        } finally {
            restsUntilNanos = System.nanoTime() + restNanos;
        }
    }

    private Map<UUID, OffsetDateTime> due() {
        return sql.map(UUID.class, row -> row.getObject(2, OffsetDateTime.class), """
                select erased, in_file_since from erasure where in_file_since is not null
                """);
    }

    private boolean isIdle() {
        return sql.list(OffsetDateTime.class, """
                select l.heard_at from session_pulse l join study_session s on s.id = l.session_id
                where s.finished_at is null union all select sent_at from sending
                """).stream().noneMatch(sign -> ages.isWithin(QUIET, sign));
    }
}
