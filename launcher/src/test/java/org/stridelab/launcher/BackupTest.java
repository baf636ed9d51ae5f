package org.stridelab.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.server.Api;
import org.stridelab.server.Console;
import org.stridelab.server.MadeUpAttempt;
import org.stridelab.server.Postgres;
import org.stridelab.server.ServerOptions;
import org.stridelab.server.SharedServer;
import org.stridelab.server.StudyServer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class BackupTest {
    private static final String MANIFEST = "stridelab-backup.json";

    @TempDir
    private Path folder;

    private Path fresh() {
        return folder.resolve("lab " + UUID.randomUUID());
    }

    private Path backUp(Map<String, String> environment, Object... options) {
        Path file = fresh();
        Object[] arguments = Arrays.copyOf(new Object[] {"backup", file}, options.length + 2);
        System.arraycopy(options, 0, arguments, 2, options.length);
        Run.with(environment, arguments).succeeded();
        return file;
    }

    private Path restored(Path backup) {
        Path data = fresh();
        assertThat(Run.of("restore", backup, "--data", data).succeeded().err())
                .contains("Start the server with the same --data");
        return data;
    }

    private static ServerOptions options(Path data) {
        return new ServerOptions(data).listenOn("127.0.0.1", 0).token(Api.TOKEN);
    }

    /** Each table's sorted rows, the long ones as hashes, and its counters. */
    private static Map<String, List<String>> contents(Path backup) throws IOException {
        Map<String, List<String>> contents = new TreeMap<>();
        try (FileSystem zip = FileSystems.newFileSystem(backup)) {
            for (JsonNode table :
                    JsonMapper.shared().readTree(zip.getPath(MANIFEST)).get("tables")) {
                String name = table.get("name").asString();
                List<String> rows = Files.readAllLines(zip.getPath("tables", name + ".jsonl"));
                assertThat(rows).hasSize(table.get("rows").asInt());
                contents.put(
                        name,
                        rows.stream()
                                .map(row -> row.length() < 300 ? row : sha256(row.getBytes(UTF_8)))
                                .sorted()
                                .toList());
                contents.put(name + " counters", List.of(table.get("counters").toString()));
            }
        }
        // One notes each restore, and the other the time.
        contents.keySet().removeAll(Set.of("installation", "lab_clock"));
        return contents;
    }

    private static List<String> exports(Api api) {
        return ExportTable.of(List.of()).stream()
                .map(table -> sha256(api.export(KeptRelease.STUDY, table.label(), "simulated")))
                .toList();
    }

    private static String sha256(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    /** The kept backup with one file changed. With {@code sealed}, the manifest has the new hash. */
    private Path changed(String entry, boolean sealed, UnaryOperator<String> change) throws IOException {
        Path copy = Files.copy(KeptRelease.BACKUP, fresh());
        try (FileSystem zip = FileSystems.newFileSystem(copy)) {
            String before = Files.readString(zip.getPath(entry));
            String after = change.apply(before);
            assertThat(after).isNotEqualTo(before);
            Files.writeString(zip.getPath(entry), after);
            if (sealed) {
                Path manifest = zip.getPath(MANIFEST);
                Files.writeString(
                        manifest,
                        Files.readString(manifest)
                                .replace(sha256(before.getBytes(UTF_8)), sha256(after.getBytes(UTF_8))));
            }
        }
        return copy;
    }

    /** Whenever the backup hands over bytes, a whole session is stored. None of them may show in it. */
    private Path backUpDuringUploads(Api api, StudyServer server, String study) throws Exception {
        api.send("POST", "/studies", Api.studyFile(study, Api.conditions(2))).expect(201);
        AtomicInteger sessions = new AtomicInteger();
        Runnable upload = () -> {
            String code = "P" + sessions.incrementAndGet();
            UUID station = UUID.randomUUID();
            api.enrol(study, "real", code).expect(201);
            SessionPlan plan = api.takeSession(study, code, station).plan();
            api.upload(plan, new MadeUpAttempt(plan, 0, station, sessions.get() == 1 ? 50 : 2).all())
                    .expect(200);
        };
        upload.run();
        Map<String, List<String>> before =
                contents(backUp(Map.of(Terminal.TOKEN, Api.TOKEN), "--server", api.address()));
        ByteArrayOutputStream interrupted = new ByteArrayOutputStream() {
            @Override
            public void write(byte[] bytes, int from, int count) {
                upload.run();
                super.write(bytes, from, count);
            }
        };
        SharedServer.backUp(server, interrupted);
        Path backup = Files.write(fresh(), interrupted.toByteArray());
        assertThat(sessions).hasValueGreaterThan(3);
        Map<String, List<String>> during = contents(backup);
        before.keySet().removeIf(name -> name.matches("audit_entry|.* counters"));
        assertThat(during).containsAllEntriesOf(before);
        assertThat(during.get("audit_entry")).anyMatch(entry -> entry.contains("Downloaded a backup"));
        return backup;
    }

    @Test
    void aKeptBackupGoesToH2ThenToPostgresAndBackWhileStationsUpload() throws Exception {
        try (Postgres postgres = Postgres.newDatabase()) {
            Path first = restored(KeptRelease.BACKUP);
            List<String> exports;
            Path ofH2;
            Path station = fresh();
            List<String> ranSince;
            try (StudyServer server = StudyServer.start(options(first))) {
                Api api = new Api(server.address());
                KeptRelease.assertIsServedBy(api);
                exports = exports(api);
                api.send("POST", "/studies", Api.studyFile("since", Sprinter.STUDY))
                        .expect(201);
                api.enrol("since", "simulated", "S1").expect(201);
                ofH2 = backUpDuringUploads(api, server, "on-h2");
                ResendTest.run(api, "since", "S1", station, -1);
                ranSince = ResendTest.exports(api, "since");
                Run.withToken(KeptRelease.tokenOfAda(), "backup", fresh(), "--server", api.address())
                        .wasBadInput("an administrator's token");
                assertThat(new Console(api).get("/backup.zip").body()).contains(MANIFEST);
                assertThat(Console.guest(api).get("/p/backup/" + "0".repeat(32)).statusCode())
                        .isEqualTo(404);
            }
            assertThat(first.toFile().list())
                    .containsExactlyInAnyOrder("stridelab.mv.db", "last-commit", "lab.properties", "backups");

            Run.with(postgres.environment(), "restore", ofH2).succeeded();
            assertThat(contents(backUp(postgres.environment()))).isEqualTo(contents(ofH2));
            Path ofPostgres;
            try (StudyServer server = StudyServer.start(new ServerOptions(postgres.storage(fresh()))
                    .listenOn("127.0.0.1", 0)
                    .token(Api.TOKEN))) {
                Api api = new Api(server.address());
                KeptRelease.assertIsServedBy(api);
                assertThat(exports(api)).isEqualTo(exports);
                assertThat(api.rows("since", "trials", "simulated")).isEmpty();
                Run.of("resend", "--server", api.address(), station).succeeded();
                assertThat(ResendTest.exports(api, "since")).isEqualTo(ranSince);
                Stored.assertEqualsJournals(api, "since", station);
                ofPostgres = backUpDuringUploads(api, server, "on-postgres");
            }
            Run.with(postgres.environment(), "restore", ofH2).wasBadInput("already has tables");

            Path last = restored(ofPostgres);
            assertThat(contents(backUp(Map.of(), "--data", last))).isEqualTo(contents(ofPostgres));
            // As for serve, the environment wins over a folder that is named.
            assertThat(contents(backUp(postgres.environment(), "--data", last)))
                    .isEqualTo(contents(backUp(postgres.environment())))
                    .isNotEqualTo(contents(ofPostgres));
            try (StudyServer server = StudyServer.start(options(last))) {
                Api api = new Api(server.address());
                KeptRelease.assertIsServedBy(api);
                assertThat(exports(api)).isEqualTo(exports);
            }
        }
    }

    @Test
    void aBackupOfTheFirstTablesGoesThroughEveryMigration() throws Exception {
        Path old = fresh();
        DataSource file = new DriverManagerDataSource("jdbc:h2:retry:" + old.resolve("stridelab"), "stridelab", "");
        Flyway.configure().dataSource(file).target("1").load().migrate();
        JdbcClient.create(file)
                .sql("insert into account values ('first', 'hash', now()); create table labs_own as select 1.5 a")
                .update();
        Path backup = backUp(Map.of(), "--data", old);
        assertThat(contents(backup)).doesNotContainKey("audit_entry");
        Path data = fresh();
        assertThat(Run.of("restore", backup, "--data", data).succeeded().err()).contains("labs_own is not Stridelab's");
        assertThat(contents(backUp(Map.of(), "--data", data)).get("account"))
                .singleElement()
                .asString()
                .contains("first", "ADMINISTRATOR");
    }

    @Test
    void aFileThatIsNotAWholeBackupOfAKnownReleaseIsRefusedBeforeAnythingIsMade() throws IOException {
        byte[] whole = Files.readAllBytes(KeptRelease.BACKUP);
        byte[] flipped = whole.clone();
        flipped[whole.length / 2] ^= 1;
        Path data = fresh();
        Map.of(
                        fresh(),
                        "no such file",
                        folder,
                        "not a file",
                        Files.write(fresh(), new byte[0]),
                        "not a backup",
                        KeptRelease.FILES.resolve("data-folder.zip"),
                        "not a backup",
                        Files.write(fresh(), Arrays.copyOf(whole, whole.length - 7)),
                        "cut short",
                        Files.write(fresh(), flipped),
                        "damaged",
                        changed("tables/account.jsonl", false, rows -> rows.replace("ada", "eve")),
                        "account does not have its hash",
                        changed(MANIFEST, false, text -> text.replace("\"format\" : 1", "\"format\" : 2")),
                        "a newer release",
                        changed(MANIFEST, false, text -> text.replace("Version\" : ", "Version\" : 99")),
                        "a newer release")
                .forEach((file, reason) ->
                        Run.of("restore", file, "--data", data).wasBadInput(file.toString(), reason));
        assertThat(data).doesNotExist();
    }

    @Test
    void aRestoreThatFailsHalfwayLeavesNothingAndTheNextClearsUpAfterAKilledOne() throws IOException {
        Path doubled = changed("tables/chunk.jsonl", true, rows -> rows + rows);
        Path odd = changed(
                "tables/session_note.jsonl", true, rows -> rows.replace("twice", "\\u0000 \\uD83D \\uD83D\\uDE00"));
        Path data = fresh();
        Run failed = Run.of("restore", doubled, "--data", data);
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.err()).contains("Nothing was restored").hasLineCount(1);
        assertThat(data).isEmptyDirectory();
        Files.writeString(
                Files.createDirectory(data.resolve("unfinished-restore-1")).resolve("stridelab.mv.db"), "half");
        Run.of("backup", fresh(), "--data", data).wasBadInput("no server's data");
        Run.of("restore", odd, "--data", data).succeeded();
        assertThat(data.toFile().list()).containsExactlyInAnyOrder("stridelab.mv.db", "last-commit");
        assertThat(contents(backUp(Map.of(), "--data", data)).get("session_note"))
                .isEqualTo(contents(odd).get("session_note"));
        Run.of("restore", odd, "--data", data).wasBadInput("already holds a database");

        try (Postgres postgres = Postgres.newDatabase()) {
            assertThat(Run.with(postgres.environment(), "restore", doubled).err())
                    .contains("Nothing was restored")
                    .hasLineCount(1);
            postgres.jdbc()
                    .sql("create schema stridelab_unfinished_restore create table account (half int)")
                    .update();
            Run.with(postgres.environment(), "backup", fresh()).wasBadInput("no server's data");
            assertThat(Run.with(postgres.environment(), "restore", odd)
                            .succeeded()
                            .err())
                    .contains("session_note.note: in 1 text, U+FFFD replaces");
            assertThat(postgres.jdbc()
                            .sql("select note from session_note")
                            .query(String.class)
                            .list())
                    .contains("Said \"眩晕\", \uFFFD \uFFFD 😀");
        }
    }

    @Test
    void aBackupIsPrivateAndReplacesAFileOnlyWhenAskedAndWhole() throws Exception {
        Path data = restored(KeptRelease.BACKUP);
        Path shelf = Files.createDirectory(fresh());
        Path file = Files.writeString(shelf.resolve("lab.zip"), "earlier");
        Run.of("backup", file, "--data", data).wasBadInput("exists", "--overwrite");
        Run.of("backup", shelf, "--data", data, "--overwrite").wasBadInput("name a file");
        Run.of("backup", data.resolve("stridelab.mv.db"), "--data", data, "--overwrite")
                .wasBadInput("name a file");
        Run.of("backup", fresh().resolve("lab.zip"), "--data", data).wasBadInput("there is no folder");
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            // With no length and no chunks, only the check can tell that this reply is short.
            CompletableFuture<?> served = CompletableFuture.runAsync(() -> {
                // The command first asks whether the server speaks this scheme.
                answerWithHalf(proxy);
                answerWithHalf(proxy);
            });
            Run cut = Run.of("backup", file, "--overwrite", "--server", "http://127.0.0.1:" + proxy.getLocalPort());
            served.get();
            assertThat(cut.status()).isEqualTo(1);
            assertThat(cut.err()).contains("No backup was written", "cut short");
        }
        assertThat(file).hasContent("earlier");
        assertThat(Run.of("backup", file, "--data", data, "--overwrite")
                        .succeeded()
                        .out())
                .contains("1 study, 2 participants and 2 attempts");
        assertThat(shelf.toFile().list()).containsExactly("lab.zip");
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
        }
    }

    private static void answerWithHalf(ServerSocket proxy) {
        try (Socket client = proxy.accept()) {
            new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                    .lines()
                    .anyMatch(String::isEmpty);
            byte[] whole = Files.readAllBytes(KeptRelease.BACKUP);
            client.getOutputStream().write("HTTP/1.0 200 OK\r\nContent-Type: application/zip\r\n\r\n".getBytes(UTF_8));
            client.getOutputStream().write(whole, 0, whole.length / 2);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void aRestoreSaysWhenItCannotKnowWhoWasErasedSince() {
        assertThat(Run.of("restore", KeptRelease.BACKUP, "--data", fresh())
                        .succeeded()
                        .err())
                .contains("no removals.jsonl");
    }
}
