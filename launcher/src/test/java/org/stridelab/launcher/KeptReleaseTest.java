package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.Recording;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.runtime.disk.FileStorage;
import org.stridelab.runtime.journal.Backlog;
import org.stridelab.runtime.journal.JournalRecovery;
import org.stridelab.runtime.journal.StationFiles;
import org.stridelab.runtime.journal.Storage;
import org.stridelab.server.Api;
import org.stridelab.server.ServerOptions;
import org.stridelab.server.StudyServer;

/** {@link KeptRelease} says how the files were made. {@link BackupTest} opens the backup. */
class KeptReleaseTest {
    @Test
    void theDataFolderOpensWholeAndHoldsWhatTheJournalDoes(@TempDir Path data) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(KeptRelease.FILES.resolve("data-folder.zip"))) {
            Files.copy(zip.getPath("stridelab.mv.db"), data.resolve("stridelab.mv.db"));
        }
        try (StudyServer server = StudyServer.start(
                new ServerOptions(data).listenOn("127.0.0.1", 0).token(Api.TOKEN))) {
            Api api = new Api(server.address());
            KeptRelease.assertIsServedBy(api);
            Stored.assertEqualsJournals(api, KeptRelease.STUDY, KeptRelease.FILES);
        }
    }

    @Test
    void theRecordingReplays() throws IOException {
        List<SessionRecord> records =
                RecordStream.readAll(Files.readAllBytes(KeptRelease.FILES.resolve("trial.recording")));
        Stored.assertReplays(Recording.of(records, ((TrialOpening) records.get(1)).attempt()));
    }

    @Test
    void aJournalThatWasLeftTornIsMendedAndItsTrialsAreOffered(@TempDir Path folder) throws IOException {
        byte[] released = Files.readAllBytes(KeptRelease.FILES.resolve("session.journal"));
        List<SessionRecord> records = RecordStream.readAll(released);
        String name = ((SessionPlan) records.get(0)).session() + "-0a1b2c3d.journal";
        Files.write(folder.resolve(name), Arrays.copyOf(released, released.length + 3));
        Storage storage = new FileStorage(folder);
        assertThat(new StationFiles(storage).pendingJournals()).containsExactly(name);

        Backlog backlog = JournalRecovery.recover(storage, name, notice -> {}).orElseThrow();

        assertThat(storage.readAll(name)).isEqualTo(released);
        List<SessionRecord> offered = new ArrayList<>();
        while (!backlog.isEmpty()) {
            Backlog.Batch batch = backlog.nextBatch();
            offered.addAll(batch.records());
            backlog.acknowledge(batch);
        }
        assertThat(offered)
                .filteredOn(TrialClosing.class::isInstance)
                .isNotEmpty()
                .isEqualTo(
                        records.stream().filter(TrialClosing.class::isInstance).toList());
    }

    @Test
    void itsPlanIsTheSameAsOneThatHasTheDefaultOfALaterSetting() {
        SessionPlan kept =
                (SessionPlan) RecordStream.readAll(Bundled.bytes(KeptReleaseTest.class, "/release-0.1/session.journal"))
                        .get(0);
        Function<String, SessionPlan> withDetail = detail -> Messages.read(
                Messages.toText(kept)
                        .replace("\"display.font\"", "\"display.detail\":\"" + detail + "\",\"display.font\""),
                SessionPlan.class);

        assertThat(kept.runsAs(withDetail.apply("full"))).isTrue();
        assertThat(kept.runsAs(withDetail.apply("low"))).isFalse();
    }
}
