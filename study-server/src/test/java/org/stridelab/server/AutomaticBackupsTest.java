package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.util.FileSystemUtils;
import org.stridelab.server.storage.BackupFolder;
import org.stridelab.server.storage.Storage;

@ExtendWith(SharedServer.class)
class AutomaticBackupsTest {
    @Test
    void aFailureShowsOnEveryPageUntilABackupWorksAndOnlyOwnOldOnesAreDeleted(Api api, StudyServer server)
            throws IOException {
        BackupFolder folder = server.context().getBean(Storage.class).backups();
        Console console = new Console(api);
        assertThat(console.submit("/backups").body()).contains("The backup is made and checked", "same disk");
        FileSystemUtils.deleteRecursively(folder.path());
        Files.createFile(folder.path());
        assertThat(console.submit("/backups").body()).doesNotContain("is made");
        assertThat(console.page("/today")).contains("Backups are failing", folder.path() + " cannot be used");

        Files.delete(folder.path());
        Files.createDirectory(folder.path());
        Path foreign = Files.createFile(folder.next(Instant.EPOCH, "anothers"));
        IntStream.range(0, 4).forEach(time -> console.submit("/backups"));
        assertThat(console.page("/today")).doesNotContain("Backups are failing");
        // One more if midnight came between them.
        assertThat(folder.list()).hasSizeBetween(4, 5).first().matches(newest -> newest.number() >= 5);
        assertThat(foreign).exists();
    }
}
