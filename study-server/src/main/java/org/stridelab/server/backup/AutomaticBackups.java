package org.stridelab.server.backup;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.storage.BackupFolder;
import org.stridelab.server.storage.PrivateFiles;
import org.stridelab.server.storage.Storage;

/** Backs up after a start, after a milestone, while anything changes, and at a stop. Each server answers for its own changes. */
@Component
class AutomaticBackups implements DisposableBean {
    private static final Logger LOG = LoggerFactory.getLogger(AutomaticBackups.class);

    /** A backup follows each at once: the end of a session, and what no journal can bring back or arrive without. */
    private static final String MILESTONES = """
            select (select count(finished_at) from study_session) + (select count(*) from session_command where kind = 'STOP')
                + (select count(*) from consent) + (select count(*) from station) + (select count(*) from protocol_version)
              + (select count(*) from removal) as milestones
            """;

    private final Storage storage;
    private final DataSource database;
    private final Sql sql;
    private final PluginBuilds plugins;
    private final Installation installation;
    private final CommitCounter commits;
    private final Clock clock;
    private final BackupPurge purge;

    /** Nobody knows what came after the last backup, if the server before this one was killed. */
    private volatile long changesSaved = -1;

    private volatile @Nullable String failure;
    private volatile List<String> lackingPlugins = List.of();
    private long milestones = -1;
    private long triedAtNanos = System.nanoTime() - TimeUnit.SECONDS.toNanos(10);
    private Duration lastTook = Duration.ZERO;

    AutomaticBackups(
            Storage storage,
            DataSource database,
            Sql sql,
            PluginBuilds plugins,
            Installation installation,
            CommitCounter commits,
            Clock clock,
            BackupPurge purge) {
        this.purge = purge;
        this.commits = commits;
        this.storage = storage;
        this.database = database;
        this.sql = sql;
        this.plugins = plugins;
        this.installation = installation;
        this.clock = clock;
    }

    boolean isUpToDate() {
        return commits.count() == changesSaved;
    }

    /** Why the last try failed. */
    Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    /** The builds that trials need and the last backup lacks. */
    List<String> lackingPlugins() {
        return lackingPlugins;
    }

    @Scheduled(initialDelay = 2000, fixedDelay = 2000)
    synchronized void backUpIfDue() {
        try {
            purge.purgeIfDue();
            Duration since = Duration.ofNanos(System.nanoTime() - triedAtNanos);
            if (isUpToDate() || since.compareTo(BackupSchedule.pause(lastTook, true)) < 0) {
                return;
            }
            long reached = sql.find(Long.class, MILESTONES).orElseThrow();
            if (since.compareTo(BackupSchedule.pause(lastTook, failure != null || reached != milestones)) >= 0) {
                milestones = reached;
                backUp();
            }
        } catch (DataAccessException e) {
            LOG.debug("The backup waits for the database", e);
        }
    }

    @Override
    public synchronized void destroy() {
        if (!isUpToDate()) {
            backUp();
        }
        try {
            purge.purgeIfDue();
        } catch (DataAccessException e) {
            LOG.debug("The next start rids the backups of whoever was erased", e);
        }
    }

    synchronized void backUp() {
        long startNanos = System.nanoTime();
        long changesSeen = commits.count();
        try {
            writeToFolder();
            changesSaved = changesSeen;
            failure = null;
        } catch (IOException | SQLException | RuntimeException e) {
            String reason = e instanceof FileSystemException file
                    ? file.getFile() + " cannot be used: "
                            + Objects.requireNonNullElse(
                                    file.getReason(), "it is not a folder that the server may write to")
                    : Backups.firstLine(e);
            if (failure == null) {
                LOG.error("No backup could be made in {}: {}", storage.backups().path(), reason);
            }
            failure = reason;
        }
        triedAtNanos = System.nanoTime();
        lastTook = Duration.ofNanos(triedAtNanos - startNanos);
    }

    /** Streams a backup, also for a download. Returns the plug-ins that it lacks. */
    List<String> write(Instant now, OutputStream out) throws IOException, SQLException {
        try (Connection connection = database.getConnection()) {
            return BackupWriter.write(connection, plugins, now, commits.givingWay(out));
        }
    }

    private void writeToFolder() throws IOException, SQLException {
        BackupFolder folder = storage.backups();
        PrivateFiles.folder(folder.path());
        BackupDraft.deleteOlderThan(Duration.ofMinutes(10), folder.path());
        List<BackupFolder.Backup> earlier = folder.list();
        BackupDraft.requireRoom(
                folder.path(),
                earlier.isEmpty() ? 0 : 2 * Files.size(earlier.get(0).file()));
        Instant now = clock.instant();
        try (BackupDraft draft = new BackupDraft(folder.next(now, installation.series()))) {
            lackingPlugins = write(now, draft.out());
            draft.finish(StandardCopyOption.ATOMIC_MOVE);
        }
        // Those of another series may be all that is left of another lab, or of the time that a restore went back on.
        for (BackupFolder.Backup backup : BackupSchedule.outdated(folder.list().stream()
                .filter(known -> known.series().equals(installation.series()))
                .toList())) {
            Files.deleteIfExists(backup.file());
        }
    }
}
