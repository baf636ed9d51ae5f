package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.server.Api;
import org.stridelab.server.Console;
import org.stridelab.server.ServerOptions;
import org.stridelab.server.SharedServer;
import org.stridelab.server.StudyServer;
import org.stridelab.server.backup.BackupFile;
import org.stridelab.server.storage.BackupFolder;

/** A lab that changes no setting loses its database, and restores the newest automatic backup. */
@Timeout(240)
class RestoreTest {
    @TempDir
    private Path folder;

    private Path data;
    private Api api;
    private int port;

    private StudyServer serve() throws IOException {
        data = folder.resolve("server");
        StudyServer server = StudyServer.start(new ServerOptions(data)
                .listenOn("127.0.0.1", port)
                .adminPassword(SharedServer.PASSWORD, false)
                .token(Api.TOKEN));
        port = server.address().getPort();
        api = new Api(server.address());
        return server;
    }

    private PairingTest.Lab lab(String name) throws IOException {
        return new PairingTest.Lab(folder.resolve(name), name, api.address());
    }

    private Path newestBackup() throws IOException {
        return new BackupFolder(data.resolve("backups")).list().get(0).file();
    }

    private void run(PairingTest.Lab lab, UUID station, String study, String code) throws Exception {
        Api.await(
                "it is ready",
                () -> api.station(station).get("state").asString().equals("ready"));
        api.sendSession(station, study, code).expect(202);
        lab.awaitNotice("The session of " + code + " in " + study + " is finished.");
        assertThat(lab.station.awaitUploads(Duration.ofMinutes(1))).isTrue();
    }

    private List<String> trials(String study, String... columns) {
        return Api.columns(api.rows(study, "trials", "real"), columns);
    }

    @Test
    void stationsSendWhatWasLostByThemselvesAlsoOfSessionsThatWereBegunAnew() throws Exception {
        StudyServer server = serve();
        String study = api.createStudy(PairingTest.SHORT_STUDY);
        api.enrol(study, "real", "P0", "P1", "P2", "P3", "P5").expect(201);
        Path backup = folder.resolve("before.zip");
        UUID first;
        UUID second;
        List<String> lost;
        try (PairingTest.Lab a = lab("a");
                PairingTest.Lab b = lab("b")) {
            first = a.pairWith(api);
            second = b.pairWith(api);
            run(a, first, study, "P0");
            Api.await("the session is backed up", () -> {
                try (BackupFile file = BackupFile.open(newestBackup())) {
                    return file.summary().contains("5 participants and 2 attempts");
                } catch (IndexOutOfBoundsException noneYet) {
                    return false;
                }
            });
            Files.copy(newestBackup(), backup);
            assertThat(new Console(api).page("/")).contains("The last backup was made", "share the database");
            api.enrol(study, "real", "P4").expect(201);
            for (String code : List.of("P1", "P2", "P3", "P4")) {
                run(a, first, study, code);
            }
            lost = trials(study, "attempt_id", "status", "frames", "time_s", "condition");
        } finally {
            server.close();
        }
        loseTheDatabase(backup);

        try (StudyServer restored = serve();
                PairingTest.Lab b = lab("b")) {
            assertThat(new Console(api).page("/stations")).contains("This lab was restored");
            assertThat(trials(study, "participant")).containsOnly("P0");
            b.awaitNotice("Paired with");
            // P1 gets the order that they had, and P2 does not.
            run(b, second, study, "P1");

            run(b, second, study, "P5");
            run(b, second, study, "P2");
            try (PairingTest.Lab a = lab("a")) {
                Api.await(
                        "all is back",
                        () -> trials(study, "attempt_id", "status", "frames", "time_s", "condition")
                                .containsAll(lost));
                assertThat(a.station.awaitUploads(Duration.ofMinutes(1))).isTrue();
                assertThat(a.notices)
                        .anyMatch(notice -> notice.contains("what it lacked of P4"))
                        .noneMatch(notice -> notice.contains("P0"));
            }
            assertThat(trials(study, "participant", "attempt", "counted"))
                    .hasSize(16)
                    .containsOnly(
                            "P0 1 true",
                            "P1 1 false",
                            "P1 2 true",
                            "P2 1 true",
                            "P2-restored 1 false",
                            "P3 1 true",
                            "P4 1 true",
                            "P5 1 true");
            Stored.assertVerified(new Api(restored.address()), study, 16);
            new Console(api).submit("/studies/" + study + "/erasure", "code", "P2", "confirmation", "P2");
            assertThat(trials(study, "participant")).hasSize(12).noneMatch(code -> code.startsWith("P2"));
        }
    }

    @Test
    void whatWasRemovedAfterTheBackupStaysAway() throws Exception {
        Path backup = folder.resolve("before.zip");
        String kept;
        String mistake;
        try (StudyServer server = serve();
                OutputStream out = Files.newOutputStream(backup)) {
            Console console = new Console(api);
            kept = api.createStudy(Api.conditions(2));
            mistake = api.createStudy(Api.conditions(2));
            api.enrol(kept, "real", "P1", "Eva Example").expect(201);
            api.enrol(mistake, "real", "P1").expect(201);
            SharedServer.backUp(server, out);

            console.submit("/studies/" + kept + "/participants/remove", "cohort", "real", "first", "Eva Example");
            console.submit("/studies/" + mistake + "/participants/remove", "cohort", "real", "first", "P1");
            console.submit(
                    "/studies/" + mistake + "/remove",
                    "created",
                    api.get("/studies").json().get(0).get("createdAt").asString());
            api.get("/studies/" + mistake).expect(404);
        }
        Files.delete(data.resolve("stridelab.mv.db"));
        Run.of("restore", backup, "--data", data).succeeded();

        try (StudyServer restored = serve()) {
            new Api(restored.address()).get("/studies/" + mistake).expect(404);
            assertThat(Api.columns(api.rows(kept, "participants", "real"), "participant"))
                    .containsExactly("P1");
            assertThat(new Console(api).page("/audit.csv"))
                    .contains(mistake + " (removed)")
                    .doesNotContain("Example");
        }
    }

    private void loseTheDatabase(Path backup) throws IOException {
        Path file = data.resolve("stridelab.mv.db");
        byte[] cut = Arrays.copyOf(Files.readAllBytes(file), (int) (Files.size(file) * 0.95));
        Files.write(file, cut);
        for (Run refused : List.of(
                Run.of("serve", "--data", data, "--port", 0),
                Run.of("backup", folder.resolve("no.zip"), "--data", data))) {
            assertThat(refused.status()).isEqualTo(1);
            assertThat(refused.err()).contains("is damaged", newestBackup().toString());
        }
        assertThat(file).hasBinaryContent(cut);
        Files.move(file, folder.resolve("damaged"));
        Run.of("restore", backup, "--data", data).succeeded();
    }
}
