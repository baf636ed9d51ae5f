package org.stridelab.server.ingest;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;
import org.springframework.transaction.event.TransactionalEventListener;
import org.stridelab.analysis.export.ReplayState;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.StoredAttempt;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.sessions.Sessions;
import org.stridelab.server.storage.Database;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/**
 * Has the visitors' attempts replayed, one at a time and beside the requests. The attempts' table is the queue, so a restart loses
 * nothing, and several servers share the work.
 */
@Service
class Replays {
    private static final Logger LOG = LoggerFactory.getLogger(Replays.class);

    /** An attempt that is never closed is replayed after this silence, and one whose server has gone is taken over. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    /** How often it looks for what no upload to this server has announced. */
    private static final Duration SWEEP = Duration.ofSeconds(5);

    /** Honest inputs take a thousandth of their time. Made-up ones can be far slower, and must not hold up the others. */
    private static final double PROCESSOR_SHARE = 0.05;

    private static final double LEAST_PROCESSOR_S = 10;

    private final Attempts attempts;
    private final ChunkStore chunks;
    private final Sessions sessions;
    private final Replayer replayer;
    private final Ages ages;
    private final Audit audit;
    private final Sql sql;

    private volatile long dueNanos = System.nanoTime();
    private volatile boolean closing;

    Replays(
            Attempts attempts,
            ChunkStore chunks,
            Sessions sessions,
            Replayer replayer,
            Ages ages,
            Audit audit,
            Sql sql) {
        this.attempts = attempts;
        this.chunks = chunks;
        this.sessions = sessions;
        this.replayer = replayer;
        this.ages = ages;
        this.audit = audit;
        this.sql = sql;
    }

    @TransactionalEventListener(Sessions.Advanced.class)
    void wake() {
        dueNanos = System.nanoTime();
    }

    @EventListener(ContextClosedEvent.class)
    void close() {
        closing = true;
    }

    @Scheduled(fixedDelay = 50)
    void replayThoseDue() {
        if (System.nanoTime() - dueNanos < 0) {
            return;
        }
        dueNanos = System.nanoTime() + SWEEP.toNanos();
        try {
            for (UUID id : due()) {
                if (!closing && begin(id)) {
                    attempts.find(id).ifPresent(this::replay);
                    wake();
                }
            }
        } catch (RuntimeException e) {
            // As where the database is gone, or the session was erased meanwhile. What is still pending comes again.
            LOG.debug("An attempt was not replayed", e);
        }
    }

    /** Takes what {@code verify} has found of an attempt that the server could not run, as it was with so many frames. */
    void settle(UUID id, int frames, Replayer.Finding finding) {
        sql.inTransaction(() -> {
            UUID session = attempts.require(id).session();
            sessions.lock(session);
            Attempt attempt = attempts.require(id);
            if (attempt.replay() != ReplayState.UNVERIFIED || attempt.size().frames() != frames) {
                throw Refusal.conflict("Attempt " + id + " does not wait to be verified, or has changed since.");
            }
            store(attempt, finding);
            audit.record("Had an attempt marked as " + finding.state().label(), session);
        });
    }

    private List<UUID> due() {
        OffsetDateTime longAgo = ages.now().minus(PATIENCE);
        return sql.list(UUID.class, """
                select id from attempt where replay = 'pending' and (status not in (?, ?) or heard_at < ?)
                and (replay_began_at is null or replay_began_at < ?) order by heard_at limit 20
                """, AttemptStatus.RUNNING, AttemptStatus.WAITING, longAgo, longAgo);
    }

    /** False if another server was quicker. */
    private boolean begin(UUID id) {
        return sql.update(Database.MAY_BE_LOST + """
                update attempt set replay_began_at = ? where id = ? and replay = 'pending' and (replay_began_at is null or replay_began_at < ?)
                """, ages.now(), id, ages.now().minus(PATIENCE)) == 1;
    }

    private void replay(Attempt attempt) {
        List<ChunkRecord> stored = new ArrayList<>();
        chunks.forEach(attempt.id(), stored::add);
        Replayer.Finding finding = replayer.replay(
                new StoredAttempt(
                        sessions.plan(attempt.session()),
                        attempt.opening(),
                        stored,
                        Optional.ofNullable(attempt.closing())),
                forAtMost(LEAST_PROCESSOR_S
                        + PROCESSOR_SHARE * Ticks.seconds(attempt.size().frames())));
        if (closing) {
            sql.update("update attempt set replay_began_at = null where id = ?", attempt.id());
            return;
        }
        sql.inTransaction(() -> {
            sessions.lock(attempt.session());
            // More of it may have come meanwhile, and then it is due again.
            if (attempts.find(attempt.id()).equals(Optional.of(attempt))) {
                store(attempt, finding);
            }
        });
    }

    private void store(Attempt attempt, Replayer.Finding finding) {
        sql.update(
                "update attempt set replay = ?, replay_note = ? where id = ?",
                finding.state().label(),
                finding.note(),
                attempt.id());
        sessions.lock(attempt.session()).announceProgress();
    }

    /** By this thread's processor time, so that a busy server gives up on nobody. The clock is quicker to ask. */
    private BooleanSupplier forAtMost(double seconds) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long nanos = Math.round(seconds * 1e9);
        long began = System.nanoTime();
        long used = threads.getCurrentThreadCpuTime();
        return () ->
                !closing && (System.nanoTime() - began < nanos || threads.getCurrentThreadCpuTime() - used < nanos);
    }
}
