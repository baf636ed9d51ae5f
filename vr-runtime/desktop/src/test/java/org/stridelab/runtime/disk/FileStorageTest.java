package org.stridelab.runtime.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.runtime.journal.StationFiles;
import org.stridelab.runtime.journal.Storage;

class FileStorageTest {
    @TempDir
    private Path folder;

    @Test
    void aDurableReplacementThatFailsLeavesTheOldFileWhole() throws IOException {
        Storage storage = new FileStorage(folder);
        storage.append("a", new byte[] {1});
        storage.append("a", new byte[] {2});

        assertThatIOException()
                .isThrownBy(() -> storage.replace("a", Storage.Mode.DURABLE, out -> {
                    out.write(3);
                    throw new IOException("No space left on device");
                }));

        assertThat(storage.readAll("a")).containsExactly(1, 2);
    }

    @Test
    void anErasureReachesEveryCopyOfASessionsJournalAndNoOther() throws IOException {
        Storage storage = new FileStorage(folder);
        UUID erased = new UUID(1, 2);
        String other = "uploaded/" + new UUID(3, 4) + "-0.journal";
        for (String name : List.of(
                erased + "-0.journal.sent",
                "uploaded/" + erased + "-1.journal",
                "old/" + erased + "-2.journal.9.torn",
                other)) {
            storage.append("new", new byte[1]);
            storage.move("new", name);
        }

        assertThat(new StationFiles(storage).deleteJournalsOf(erased)).isTrue();

        try (Stream<Path> left = Files.walk(folder)) {
            assertThat(left.filter(Files::isRegularFile)).containsExactly(folder.resolve(other));
        }
    }
}
