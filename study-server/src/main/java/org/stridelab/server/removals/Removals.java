package org.stridelab.server.removals;

import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.SmartLifecycle;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.storage.Storage;
import org.stridelab.server.web.Refusal;

/** Notes each removal with its change, keeps this server's list whole, and makes those again that a restore has undone. */
@Service
public class Removals implements SmartLifecycle {
    /** The event that follows the last of those, before the server takes its first request. */
    public record Applied() {}

    private static final Logger LOG = LoggerFactory.getLogger(Removals.class);

    private final RemovalTable table;
    private final RemovalList list;
    private final Sql sql;
    private final ApplicationEventPublisher events;
    private final Clock clock;

    private volatile boolean running;
    private volatile @Nullable String failure;
    private List<Long> listed = List.of();

    Removals(Sql sql, Storage storage, ApplicationEventPublisher events, Clock clock) {
        table = new RemovalTable(sql);
        list = new RemovalList(storage.backups().path());
        this.sql = sql;
        this.events = events;
        this.clock = clock;
    }

    public void add(Removal.Kind kind, Object subject) {
        add(kind, subject, List.of());
    }

    /** Within the transaction that makes the change. It is in the list before the request is answered. */
    public void add(Removal.Kind kind, Object subject, List<Removal.Journal> journals) {
        // Until then, whatever is removed is listed already.
        if (running) {
            table.add(new Removal(UUID.randomUUID(), kind, subject.toString(), clock.instant(), journals), true);
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCommit() {
                    keepList();
                }
            });
        }
    }

    public List<Removal> all(Removal.Kind kind) {
        return table.where("kind = ?", kind.name());
    }

    /** One of this kind that names the session. */
    public Optional<Removal> naming(Removal.Kind kind, UUID session) {
        return table.where("kind = ? and journals like ?", kind.name(), "%" + session + "%").stream()
                .findFirst();
    }

    /** Why the list lacks some. */
    public Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    /** Also for what other servers have removed, and for a file that somebody has deleted. */
    @Scheduled(fixedDelay = 2000)
    void keepList() {
        try {
            // Read before the lock is taken, which must not wait for a connection.
            long count = table.count();
            if (!isListed(count)) {
                list(count, table.all());
            }
            failure = null;
        } catch (IOException e) {
            if (failure == null) {
                LOG.error("The list of erasures cannot be written: {}", e.toString());
            }
            failure = list.file() + " cannot be written";
        } catch (DataAccessException e) {
            LOG.debug("The list of erasures waits for the database", e);
        }
    }

    private synchronized boolean isListed(long count) {
        return listed.equals(List.of(count, list.file().toFile().length()));
    }

    private synchronized void list(long count, List<Removal> all) throws IOException {
        list.add(all);
        listed = List.of(count, list.file().toFile().length());
    }

    @Override
    public void start() {
        for (Removal removal : table.where("not applied")) {
            try {
                sql.inTransaction(() -> {
                    if (table.markApplied(removal)) {
                        events.publishEvent(removal);
                    }
                });
            } catch (Refusal e) {
                LOG.warn("A revocation from after the backup is not made again: {}", e.getMessage());
                table.markApplied(removal);
            }
        }
        running = true;
        events.publishEvent(new Applied());
    }

    @Override
    public void stop() {}

    @Override
    public boolean isRunning() {
        return running;
    }

    /** Before the web server. */
    @Override
    public int getPhase() {
        return 0;
    }
}
