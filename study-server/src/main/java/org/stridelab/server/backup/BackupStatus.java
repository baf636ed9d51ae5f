package org.stridelab.server.backup;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.stridelab.server.storage.Storage;

/** What the console says of backups and restores. */
@Component("backups")
public record BackupStatus(
        Storage storage, AutomaticBackups automatic, Installation installation, Clock clock, BackupPurge purge) {
    /** One automatic backup. */
    public record Line(String name, Instant takenAt, double megabytes, boolean isOfThisSeries) {}

    private static final Duration RESTORE_IS_NEWS_FOR = Duration.ofDays(7);

    public @Nullable String failure() {
        return automatic.failure().orElse(null);
    }

    /** Whether a backup may still hold this erased participant. */
    public boolean mayHold(UUID participant) {
        return purge.mayHold(participant);
    }

    /** Why an erasure has not reached the backups, or their list. */
    public @Nullable String erasureFailure() {
        return purge.failure().orElse(null);
    }

    public List<String> lackingPlugins() {
        return automatic.lackingPlugins();
    }

    public Path folder() {
        return storage.backups().path();
    }

    /** The newest first. A folder that cannot be read shows as a failure of the next backup. */
    public List<Line> all() {
        try {
            return storage.backups().list().stream()
                    .map(backup -> new Line(
                            backup.file().getFileName().toString(),
                            backup.takenAt(),
                            backup.file().toFile().length() / 1e6,
                            backup.series().equals(installation.series())))
                    .toList();
        } catch (IOException e) {
            return List.of();
        }
    }

    /** A sentence about the last backup's age. */
    public String last() {
        return all().stream()
                .filter(Line::isOfThisSeries)
                .findFirst()
                .map(last -> "The last backup was made " + ago(Duration.between(last.takenAt(), clock.instant()))
                        + (automatic.isUpToDate() ? ", and nothing has changed since." : "."))
                .orElse("The folder of backups has none of this data yet.");
    }

    public boolean shareTheDisk() {
        try {
            return storage.sharesDiskWithBackups();
        } catch (IOException e) {
            return false;
        }
    }

    public Installation.@Nullable Restore restore() {
        return installation.lastRestore().orElse(null);
    }

    public Installation.@Nullable Restore recentRestore() {
        return installation
                .lastRestore()
                .filter(restore -> restore.at().plus(RESTORE_IS_NEWS_FOR).isAfter(clock.instant()))
                .orElse(null);
    }

    private static String ago(Duration age) {
        if (age.isNegative()) {
            return "before the clock was set back";
        }
        if (age.toMinutes() < 2) {
            return age.toSeconds() + " s ago";
        }
        return (age.toHours() < 2
                        ? age.toMinutes() + " minutes"
                        : age.toDays() < 2 ? age.toHours() + " hours" : age.toDays() + " days")
                + " ago";
    }
}
