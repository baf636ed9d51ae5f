package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.stridelab.analysis.archives.Archive;
import org.stridelab.analysis.archives.UxfObjects;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.analysis.publishing.Pseudonyms;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.tables.Table;
import org.stridelab.server.results.Snapshots;

@ExtendWith(SharedServer.class)
class DownloadsTest {
    private final UUID station = UUID.randomUUID();
    private final Api api;
    private final StudyServer server;
    private final String study;
    private final SessionPlan plan;

    DownloadsTest(Api api, StudyServer server) {
        this.api = api;
        this.server = server;
        study = api.createStudy(Api.conditions(2) + ", 'order': 'fixed'");
        api.enrol(study, "real", "P1", "P2").expect(201);
        plan = api.takeSession(study, "P1", station).plan();
    }

    private Api.Reply get(String file) {
        return api.get("/studies/" + study + "/export/" + file);
    }

    private MadeUpAttempt run(int step, int seconds) {
        MadeUpAttempt lap = new MadeUpAttempt(plan, step, station, seconds);
        api.upload(plan, lap.all()).expect(200);
        return lap;
    }

    @Test
    void eachFormHasItsNameAndWhatIsMisspeltIsRefused() {
        get("bids.zip").expectRefusal(409, "No trial has been recorded in the real cohort");
        run(0, 3);
        Api.Reply wide = get("trials.csv?form=wide&format=excel").expect(200);
        assertThat(wide.headers().firstValue("Content-Disposition").orElseThrow())
                .contains(study + "-real-trials_wide.csv");
        assertThat(wide.text()).startsWith("\uFEFFparticipant,");
        assertThat(Api.columns(Api.rows(wide.bytes()), "status", "time_s.c0"))
                .containsExactly("started 2", "enrolled ");
        assertThat(get("uxf.zip?head=xrcam&participant=p1").expect(200).text())
                .contains(study + "/P1/S001/trackers/xrcam_movement_T001.csv");
        assertThat(get("sharing.zip?cohort=pilot").expect(200).headers().firstValue("Content-Type"))
                .contains("application/zip");
        Api.Reply workbook = get("trials.xlsx?form=wide").expect(200);
        assertThat(workbook.headers().firstValue("Content-Disposition").orElseThrow())
                .contains(study + "-real-trials_wide.xlsx");
        Table cells = Table.read("t", workbook.bytes(), new Table.Limits(1 << 20, 10, 10_000), List.of("participant"));
        assertThat(cells.rows()).map(row -> row.cells().get(0)).containsExactly("P1", "P2");
        for (ExportTable table : ExportTable.of(List.of())) {
            get(table.label() + ".xlsx").expect(200);
        }
        get("trials.xlsx?format=excel").expectRefusal(400, "is not a parameter");
        get("frames.csv?form=wide").expectRefusal(400, "frames has no wide form");
        get("trials.csv?form=broad").expectRefusal(400, "must be long or wide");
        get("all.zip").expectRefusal(404, "archive, sharing, bids, uxf");
        get("archive.zip?cohrt=pilot").expectRefusal(400, "did you mean \"cohort\"");
        get("sharing.zip?participant=P1").expectRefusal(400, "is of a whole cohort");
        get("bids.zip?participant=P1").expectRefusal(400, "is of a whole cohort");
        get("uxf.zip?head=..%2Fx").expectRefusal(400, "part of file names");
        get("uxf.zip?head=Player").expectRefusal(400, "the same name");
    }

    @Test
    void whatArrivesDuringADownloadIsNotInIt() throws IOException {
        run(0, 2);
        MadeUpAttempt open = new MadeUpAttempt(plan, 1, station, 4);
        api.upload(plan, List.of(open.opening, open.chunks.get(0), open.chunks.get(2), open.closing))
                .expect(200);
        byte[] before = get("archive.zip").expect(200).bytes();
        CohortData snapshot = Snapshots.take(server.context(), study);
        api.upload(plan, open.all()).expect(200);
        api.withdraw(study, "P2").expect(204);
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        Archive.ARCHIVE.write(snapshot, new Pseudonyms(new byte[1]), UxfObjects.USUAL, written);
        assertThat(written.toByteArray()).isEqualTo(before);
        assertThat(api.rows(study, "frames", "real")).hasSize(6 * 90);
    }

    @Test
    void aSnapshotIsOfOneMomentWhileAStationUploads() throws IOException {
        MadeUpAttempt lap = new MadeUpAttempt(plan, 0, station, 40);
        CompletableFuture<Void> uploads = CompletableFuture.runAsync(() ->
                lap.all().forEach(record -> api.upload(plan, List.of(record)).expect(200)));
        do {
            CohortData snapshot = Snapshots.take(server.context(), study);
            // Each of its chunks has one event.
            for (CohortData.Attempt attempt : snapshot.attempts()) {
                List<TrialEvent> events = new ArrayList<>();
                snapshot.forEachEvent(attempt, events::add);
                assertThat(events).hasSize(attempt.frames() / 90);
                assertThat(ExportTable.FRAMES.sheet(snapshot).write(OutputStream.nullOutputStream(), false))
                        .isEqualTo(attempt.frames());
            }
        } while (!uploads.isDone());
        uploads.join();
    }

    @Test
    void anErasureDuringADownloadFailsIt() {
        run(0, 2);
        CohortData snapshot = Snapshots.take(server.context(), study);
        sql("update session_pulse set heard_at = heard_at - interval '1' minute where session_id = ?", plan.session());
        new Desk(api, study)
                .post("/erasure", "code", "P1", "confirmation", "P1")
                .expect(200);
        for (ExportTable table : List.of(ExportTable.TRIALS, ExportTable.FRAMES)) {
            assertThatThrownBy(() -> table.write(snapshot, OutputStream.nullOutputStream(), false))
                    .hasMessageContaining("was erased while");
        }
    }

    @Test
    void whatWasSentBeforeStorageFailedCannotPassForAWholeFile(@TempDir Path folder) throws IOException {
        run(0, 20);
        sql(
                "delete from chunk where attempt_id = ? and number = 2",
                run(1, 3).opening.attempt());
        assertThatThrownBy(() -> get("archive.zip")).isInstanceOf(UncheckedIOException.class);
        for (String zip : List.of("archive.zip", "bids.zip", "uxf.zip")) {
            Path kept = Files.write(folder.resolve(zip), throughAnOldProxy(zip));
            assertThat(Files.size(kept)).isGreaterThan(30_000);
            assertThatThrownBy(() -> new ZipFile(kept.toFile()).close()).isInstanceOf(ZipException.class);
        }
        assertThat(new String(throughAnOldProxy("frames.csv"), StandardCharsets.UTF_8))
                .endsWith("\r\n\"THE DOWNLOAD FAILED HERE, AND THIS FILE IS INCOMPLETE");
    }

    /** In HTTP/1.0, which nginx speaks to a server by default, a broken connection is like the end of the body. */
    private byte[] throughAnOldProxy(String file) throws IOException {
        try (Socket socket = new Socket(api.address().getHost(), api.address().getPort())) {
            socket.getOutputStream()
                    .write(("GET /api/v1/studies/" + study + "/export/" + file + " HTTP/1.0\r\nAuthorization: Bearer "
                                    + Api.TOKEN + "\r\n\r\n")
                            .getBytes(StandardCharsets.US_ASCII));
            String reply = new String(socket.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1);
            assertThat(reply.substring(0, 12)).isEqualTo("HTTP/1.1 200");
            return reply.substring(reply.indexOf("\r\n\r\n") + 4).getBytes(StandardCharsets.ISO_8859_1);
        }
    }

    private void sql(String update, UUID id) {
        assertThat(server.context()
                        .getBean(JdbcClient.class)
                        .sql(update)
                        .param(id)
                        .update())
                .isOne();
    }
}
