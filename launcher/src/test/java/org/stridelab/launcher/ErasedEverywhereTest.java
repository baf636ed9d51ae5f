package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;
import org.stridelab.server.Api;
import org.stridelab.server.Colleague;
import org.stridelab.server.Console;
import org.stridelab.server.MadeUpVisitor;
import org.stridelab.server.ServerOptions;
import org.stridelab.server.SharedServer;
import org.stridelab.server.StudyServer;
import org.stridelab.server.storage.BackupFolder;

/** A lab that changes no setting erases people, and then every file that it has is searched for them. */
@Timeout(240)
class ErasedEverywhereTest {
    /** A code that is a name. */
    private static final String ERIKA = "Erika-q7Zk";

    private static final List<String> TYPED =
            List.of("nameX8f2", "mailX3d9", "hobbyX5c1", "contactX7a4", "answerX2b6", "noteX9e0", "reasonX4f7");

    private static final String ASKING = PairingTest.SHORT_STUDY + """
            , 'questionnaires': [{'id': 'q', 'items': [{'id': 'why', 'type': 'text', 'text': 'Why?'}]}],
            'procedure': {'before': [{'type': 'questionnaire', 'questionnaire': 'q'}]}""";

    @TempDir
    private Path folder;

    private Path data;
    private Api api;
    private Console console;
    private int port;
    private final List<String> markers = new ArrayList<>(TYPED);
    private final List<String> kept = new ArrayList<>(List.of("keptX6d3"));
    private List<Colleague> colleagues;
    private String asking;
    private String study;
    private String left;
    private UUID second;
    private Path a;
    private Path b;
    private Path older;
    private String remote;
    private String studyLink;
    private MadeUpVisitor visitor;

    private StudyServer serve() throws IOException {
        data = folder.resolve("server");
        StudyServer server = StudyServer.start(new ServerOptions(data)
                .listenOn("127.0.0.1", port)
                .adminPassword(SharedServer.PASSWORD, false)
                .token(Api.TOKEN));
        port = server.address().getPort();
        api = new Api(server.address());
        console = new Console(api);
        return server;
    }

    /** Those of the markers that are in a file below the path, or in an entry of a zip file there. */
    private static Set<String> found(Path path, Collection<String> markers) throws IOException {
        Set<String> found = new HashSet<>();
        try (Stream<Path> files = Files.walk(path)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                byte[] bytes = Files.readAllBytes(file);
                StringBuilder content = new StringBuilder(new String(bytes, StandardCharsets.ISO_8859_1));
                try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
                    while (zip.getNextEntry() != null) {
                        content.append(new String(zip.readAllBytes(), StandardCharsets.ISO_8859_1));
                    }
                }
                markers.stream()
                        .filter(marker -> content.indexOf(marker) >= 0 || content.indexOf(base64(marker)) >= 0)
                        .forEach(found::add);
            }
            return found;
        } catch (NoSuchFileException | EOFException | UncheckedIOException beingWritten) {
            return found(path, markers);
        }
    }

    private static String base64(String marker) {
        return Base64.getEncoder().encodeToString(marker.getBytes(StandardCharsets.ISO_8859_1));
    }

    /** A piece of their motion, from where a backup's Base64 has whole characters for it. */
    private static String motionOf(StudyServer server, String code) {
        byte[] chunk = SharedServer.database(server)
                .sql(
                        "select c.content from chunk c join attempt a on a.id = c.attempt_id join study_session s on s.id = a.session_id"
                                + " join participant p on p.id = s.participant_id where p.code = ? order by length(c.content) desc limit 1")
                .param(code)
                .query(byte[].class)
                .single();
        return new String(chunk, chunk.length / 6 * 3, 48, StandardCharsets.ISO_8859_1);
    }

    /** Each is another simulated person, so that nobody has anybody else's motion. */
    private void start(PairingTest.Lab lab, UUID station, String study, String code) throws Exception {
        lab.equipment.seed = code.hashCode();
        Api.await(
                "it is ready",
                () -> api.station(station).get("state").asString().equals("ready"));
        api.sendSession(station, study, code).expect(202);
    }

    private void finish(PairingTest.Lab lab, String study, String code) throws Exception {
        lab.awaitNotice("The session of " + code + " in " + study + " is finished.");
        assertThat(lab.station.awaitUploads(Duration.ofMinutes(1))).isTrue();
    }

    private String erase(String study, String code) {
        return api.send("POST", "/studies/" + study + "/erasures", Api.json("{'participant': '" + code + "'}"))
                .expect(200)
                .json()
                .get("participant")
                .asString();
    }

    private void takePartAndLeaveMarkers(PairingTest.Lab lab, UUID station, String id) throws Exception {
        String path = "/studies/" + id;
        api.send(
                        "POST",
                        path + "/participants",
                        Api.json("code,name,email,hobby (export)\n" + ERIKA
                                + ",nameX8f2,mailX3d9@example.org,hobbyX5c1"))
                .expect(201);
        start(lab, station, id, ERIKA);
        Matcher link = Pattern.compile("/p/answer/\\w+").matcher("");
        Api.await(
                "the form is open",
                () -> link.reset(console.page(path + "/live?code=" + ERIKA)).find());
        Console.guest(api).submit(link.group(), "why", "answerX2b6");
        finish(lab, id, ERIKA);
        console.submit(
                path + "/contacts",
                "code",
                ERIKA,
                "label",
                "name",
                "value",
                "nameX8f2",
                "label",
                "email",
                "value",
                "mailX3d9@example.org",
                "label",
                "Phone",
                "value",
                "contactX7a4");
        console.submit(path + "/live/note", "code", ERIKA, "text", "noteX9e0");
        console.submit(
                path + "/exclusions", "code", ERIKA.toUpperCase(Locale.ROOT), "cause", "other", "reason", "reasonX4f7");
        // The log of a download has the code as it was typed.
        api.get(path + "/export/trials.csv?participant=" + ERIKA.toUpperCase(Locale.ROOT))
                .expect(200);
    }

    @Test
    void noFileOfTheServerTheBackupsOrTheStationsHoldsThemAndNoRestoreBringsAnythingBack() throws Exception {
        a = folder.resolve("a");
        b = folder.resolve("b");
        older = folder.resolve("older.zip");
        markers.addAll(List.of(ERIKA, ERIKA.toUpperCase(Locale.ROOT)));
        try (StudyServer server = serve()) {
            runSessionsAndEraseOneThatRuns(server);
            eraseWhileTheStationsAreAway();
        }
        restoreTheOlderBackup();
    }

    private void runSessionsAndEraseOneThatRuns(StudyServer server) throws Exception {
        asking = api.createStudy(ASKING);
        study = api.createStudy(PairingTest.SHORT_STUDY);
        api.send("POST", "/studies/" + study + "/participants", Api.json("code,name\nP1,keptX6d3\nP2,\nP3,"))
                .expect(201);
        colleagues = Stream.generate(() -> new Colleague(api, console, "experimenter", study))
                .limit(2)
                .toList();
        colleagues.forEach(colleague -> colleague.get("/studies/" + study).expect(200));
        try (PairingTest.Lab first = new PairingTest.Lab(a, "Lab A", api.address());
                PairingTest.Lab other = new PairingTest.Lab(b, "Lab B", api.address())) {
            UUID station = first.pairWith(api);
            second = other.pairWith(api);
            start(other, second, study, "P1");
            takePartAndLeaveMarkers(first, station, asking);
            finish(other, study, "P1");
            remote = api.createStudy(PairingTest.SHORT_STUDY);
            studyLink = api.openLink(remote, "real", "");
            visitor = new MadeUpVisitor(api, studyLink + "?PROLIFIC_PID=recruitX1e5");
            Run.of("backup", older, "--data", data).succeeded();
            console.submit("/backups");
            // The older backup knows nothing of these two.
            api.enrol(study, "real", "P4", "P5").expect(201);
            other.equipment.speed = 2;
            start(other, second, study, "P2");
            for (String code : List.of("P4", "P5")) {
                start(first, station, study, code);
                finish(first, study, code);
            }
            markers.addAll(List.of(motionOf(server, ERIKA), motionOf(server, "P4"), motionOf(server, "P2")));
            markers.addAll(List.of("recruitX1e5", visitor.link.substring("/p/visit/".length())));
            kept.add(motionOf(server, "P1"));
            console.submit("/backups");
            assertThat(found(data.resolve("stridelab.mv.db"), markers)).containsAll(markers);
            assertThat(found(data.resolve("backups"), markers)).containsAll(markers);
            assertThat(found(a, markers)).contains(ERIKA, markers.get(9), markers.get(10));
            assertThat(found(b, markers)).containsExactly(markers.get(11));
            assertThat(found(older, markers)).containsAll(markers.subList(0, 10));

            erase(study, "P2");
            other.awaitNotice("The session has ended, since its participant was erased.");
            Api.await(
                    "the running session's journal is gone",
                    () -> found(b, markers).isEmpty());
        }
    }

    private void eraseWhileTheStationsAreAway() throws Exception {
        List<BackupFolder.Backup> backups = new BackupFolder(data.resolve("backups")).list();
        left = erase(asking, ERIKA);
        erase(study, "P4");
        visitor.submit("erasure");
        api.send("DELETE", "/studies/" + remote + "/link", new byte[0]).expect(204);
        api.withdraw(study, "P3").expect(204);
        api.withdraw(study, "P5").expect(204);
        api.revoke(second).expect(204);
        console.submit("/accounts/" + colleagues.get(0).name + "/password");
        console.submit("/studies/" + study + "/team/remove", "username", colleagues.get(1).name);

        String page = "/studies/" + asking + "/erasure?code=" + left;
        Api.await("only the station is left", () -> console.page(page).split(">waiting<").length == 2);
        assertThat(console.page(page)).contains("Lab A", "still has to delete");
        Api.await("the server holds nothing of them", () -> found(data, markers).isEmpty());
        assertThat(found(backups.get(0).file(), kept))
                .as("everybody else keeps their backups")
                .containsAll(kept);
        assertThat(Files.readString(data.resolve("backups/removals.jsonl")))
                .doesNotContain("P3", "P4", colleagues.get(0).name);

        FileSystemUtils.copyRecursively(a, folder.resolve("a before"));
        try (PairingTest.Lab first = new PairingTest.Lab(a, "Lab A", api.address())) {
            Api.await("the station has deleted", () -> !console.page(page).contains(">waiting<"));
            first.awaitNotice("A participant was erased");
        }
        assertThat(found(a, markers)).isEmpty();
        assertThat(Stored.journals(a)).hasSize(1);
        assertThat(found(b, kept)).contains(kept.get(1));
    }

    private void restoreTheOlderBackup() throws Exception {
        Files.delete(data.resolve("stridelab.mv.db"));
        Run.of("restore", older, "--data", data).succeeded();
        // The database's file is compressed now, and a backup shows all that is in it.
        Run.of("backup", data.resolve("restored.zip"), "--data", data).succeeded();
        assertThat(found(data, markers)).isEmpty();
        assertThat(found(data.resolve("restored.zip"), kept)).containsAll(kept);
        try (StudyServer restored = serve();
                PairingTest.Lab first = new PairingTest.Lab(folder.resolve("a before"), "Lab A", api.address())) {
            assertThat(Console.guest(api).page(studyLink)).contains("takes no participants");
            first.awaitNotice("The server was restored from a backup, and has been sent what it lacked of P5");
            Api.await(
                    "the station has deleted",
                    () -> found(folder.resolve("a before"), markers).isEmpty());
            assertThat(Api.columns(api.rows(asking, "participants", "real"), "participant", "status"))
                    .containsExactly(left + " erased");
            assertThat(Api.columns(api.rows(study, "participants", "real"), "participant", "status"))
                    .containsExactly("P1 finished", "P2 erased", "P3 withdrawn", "P5 withdrawn");
            assertThat(Api.columns(api.rows(asking, "participants", "real"), "reached"))
                    .containsExactly("finished");
            Stored.assertVerified(new Api(restored.address()), study, 4);
            assertThat(api.station(second).isMissingNode()).isTrue();
            colleagues.get(0).get("/studies").expect(401);
            assertThat(Console.guest(api)
                            .logIn(colleagues.get(0).name, Colleague.PASSWORD)
                            .uri()
                            .getPath())
                    .isEqualTo("/login");
            colleagues.get(1).get("/studies/" + study).expect(404);
        }
    }
}
