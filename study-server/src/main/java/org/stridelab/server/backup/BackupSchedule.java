package org.stridelab.server.backup;

import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.stridelab.server.storage.BackupFolder;

/** When an automatic backup is due, and which ones are kept. */
final class BackupSchedule {
    private static final int NEWEST_KEPT = 3;
    private static final int EARLIER_DAYS_KEPT = 4;

    private static final Duration AFTER_A_MILESTONE = Duration.ofSeconds(10);
    private static final Duration AFTER_A_CHANGE = Duration.ofMinutes(10);
    private static final Duration AT_THE_LATEST = Duration.ofMinutes(50);

    private BackupSchedule() {}

    /** How long after the last one, once something has changed. A large lab spends a tenth of its time on them at most. */
    static Duration pause(Duration lastTook, boolean isUrgent) {
        return Collections.min(List.of(
                AT_THE_LATEST,
                Collections.max(List.of(isUrgent ? AFTER_A_MILESTONE : AFTER_A_CHANGE, lastTook.multipliedBy(10)))));
    }

    /** Of one series, the newest first. */
    static List<BackupFolder.Backup> outdated(List<BackupFolder.Backup> backups) {
        Set<LocalDate> days = new HashSet<>();
        List<BackupFolder.Backup> outdated = new ArrayList<>();
        int earlierDays = 0;
        for (int place = 0; place < backups.size(); place++) {
            boolean isLastOfItsDay =
                    days.add(LocalDate.ofInstant(backups.get(place).takenAt(), ZoneOffset.UTC));
            if (place >= NEWEST_KEPT && !(isLastOfItsDay && earlierDays++ < EARLIER_DAYS_KEPT)) {
                outdated.add(backups.get(place));
            }
        }
        return outdated;
    }
}
