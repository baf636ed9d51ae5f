package org.stridelab.server.backup;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.storage.BackupFolder;
import org.stridelab.server.storage.Storage;
import tools.jackson.core.JacksonException;

/** Writes each automatic backup that holds an erased participant again without them. Everybody else keeps every backup. */
@Component
class BackupPurge {
    private static final Logger LOG = LoggerFactory.getLogger(BackupPurge.class);

    /** A draft that is still being written grows all the time. */
    private static final Duration ABANDONED_AFTER = Duration.ofSeconds(10);

    private static final Duration RETRY_AFTER = Duration.ofSeconds(30);

    /** The backups that hold none of {@link #erasures}. */
    private final Set<Path> clean = new HashSet<>();

    private List<Removal> erasures = List.of();
    private long retryAtNanos = System.nanoTime();
    private volatile Set<String> purged = Set.of();
    private volatile @Nullable String failure;

    private final Storage storage;
    private final Removals removals;
    private final Installation installation;

    BackupPurge(Storage storage, Removals removals, Installation installation) {
        this.storage = storage;
        this.removals = removals;
        this.installation = installation;
    }

    boolean mayHold(UUID participant) {
        return !purged.contains(participant.toString());
    }

    Optional<String> failure() {
        return Optional.ofNullable(failure).or(removals::failure);
    }

    /** Never while this server is making a backup. */
    void purgeIfDue() {
        List<Removal> now = removals.all(Removal.Kind.ERASURE);
        if (now.size() != erasures.size()) {
            erasures = now;
            clean.clear();
        } else if (erasures.isEmpty() || System.nanoTime() - retryAtNanos < 0) {
            return;
        }
        List<String> failures = new ArrayList<>();
        try {
            for (BackupFolder folder : storage.backupFolders()) {
                for (BackupFolder.Backup backup : folder.list()) {
                    purge(backup).ifPresent(failures::add);
                }
                BackupDraft.deleteOlderThan(ABANDONED_AFTER, folder.path());
            }
        } catch (IOException e) {
            failures.add("The folder of backups cannot be used: " + e.getMessage());
        }
        if (failures.isEmpty()) {
            purged = erasures.stream().map(Removal::subject).collect(Collectors.toSet());
        } else {
            retryAtNanos = System.nanoTime() + RETRY_AFTER.toNanos();
            if (failure == null) {
                LOG.error("{}", failures.get(0));
            }
        }
        failure = failures.isEmpty() ? null : failures.get(0);
    }

    /** Returns why it may still hold somebody. */
    private Optional<String> purge(BackupFolder.Backup backup) throws IOException {
        Path file = backup.file();
        try {
            if (!clean.contains(file)) {
                rewrite(file);
                clean.add(file);
            }
        } catch (BadInputException | JacksonException | UncheckedIOException damage) {
            if (!backup.series().equals(installation.series())) {
                return Optional.of(file + " is damaged, and may hold an erased participant. Delete it.");
            }
            // No restore would take it, and the database is there to make another.
            Files.deleteIfExists(file);
        } catch (IOException e) {
            return Optional.of(file + " cannot be written again without an erased participant: " + e.getMessage());
        }
        return Optional.empty();
    }

    private void rewrite(Path file) throws IOException {
        try (BackupFile backup = BackupFile.openUnchecked(file)) {
            ErasedRows rows = new ErasedRows(backup, erasures);
            if (!rows.holdsAny()) {
                return;
            }
            // Else the damage would get a new hash.
            backup.check();
            BackupDraft.requireRoom(Objects.requireNonNull(file.getParent()), Files.size(file));
            try (BackupDraft draft = new BackupDraft(file)) {
                BackupWriter.copy(backup, rows, draft.out());
                // Windows replaces no file that is open.
                backup.close();
                draft.finish(StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }
}
