package org.stridelab.server.backup;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.stridelab.server.storage.BackupFolder;

class BackupScheduleTest {
    @Test
    void howeverLongABackupTakesTheNextBeginsWithinTheHour() {
        assertThat(BackupSchedule.pause(Duration.ZERO, true)).hasSeconds(10);
        assertThat(BackupSchedule.pause(Duration.ZERO, false)).hasMinutes(10);
        assertThat(BackupSchedule.pause(Duration.ofSeconds(30), true)).hasMinutes(5);
        assertThat(BackupSchedule.pause(Duration.ofMinutes(9), false)).hasMinutes(50);
    }

    @Test
    void theNewestThreeAndTheLastOfEarlierDaysStayWhateverTheClockDoes() {
        Random chance = new Random(1);
        List<BackupFolder.Backup> kept = new ArrayList<>();
        Instant time = Instant.parse("2027-01-01T00:00:00Z");
        for (int number = 1; number <= 500; number++) {
            time = time.plusSeconds(number % 100 == 50 ? -500_000 : chance.nextInt(20_000));
            kept.add(0, new BackupFolder.Backup(Path.of("" + number), number, time, "series"));
            kept.removeAll(BackupSchedule.outdated(kept));
            assertThat(kept).hasSizeLessThanOrEqualTo(7);
            assertThat(kept.get(Math.min(2, number - 1)).number()).isEqualTo(Math.max(1, number - 2));
        }
        assertThat(kept).hasSize(7);
        assertThat(kept.subList(2, 7).stream().map(backup -> backup.takenAt().truncatedTo(ChronoUnit.DAYS)))
                .doesNotHaveDuplicates();
    }
}
