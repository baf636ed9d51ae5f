package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URLConnection;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.session.TrialSetup;

@ExtendWith(SharedServer.class)
@Tag(SharedServer.RUN_ONCE)
class LargeExportTest {
    private static final int ATTEMPTS = 4;
    private static final int CHUNKS = 1389;
    private static final long ROWS = (long) ATTEMPTS * CHUNKS * Chunk.MAX_FRAMES;

    @Test
    void fiveMillionFramesAreExportedWholeFromAHeapOf256Megabytes(Api api, StudyServer server) throws IOException {
        assertThat(Runtime.getRuntime().maxMemory())
                .as("the heap that study-server/pom.xml gives the tests")
                .isLessThanOrEqualTo(256 << 20);
        String study = api.createStudy(Api.conditions(ATTEMPTS));
        api.enrol(study, "real", "P1").expect(201);
        UUID station = UUID.randomUUID();
        SessionPlan plan = api.takeSession(study, "P1", station).plan();
        for (int step = 0; step < ATTEMPTS; step++) {
            record(api, server, plan, step, station);
        }
        URLConnection download = api.address()
                .resolve("/api/v1/studies/" + study + "/export/frames.csv")
                .toURL()
                .openConnection();
        download.setRequestProperty("Authorization", "Bearer " + Api.TOKEN);
        long lines = 0;
        long bytes = 0;
        try (InputStream in = download.getInputStream()) {
            byte[] block = new byte[1 << 16];
            for (int length = in.read(block); length >= 0; length = in.read(block)) {
                bytes += length;
                for (int at = 0; at < length; at++) {
                    lines += block[at] == '\n' ? 1 : 0;
                }
            }
        }
        assertThat(lines - 1).isEqualTo(ROWS).isGreaterThan(5_000_000);
        assertThat(bytes)
                .as("the file would not fit")
                .isGreaterThan(2 * Runtime.getRuntime().maxMemory());
    }

    /** The chunks are all alike and go straight into their table, since uploading them would take longer than the export. */
    private static void record(Api api, StudyServer server, SessionPlan plan, int step, UUID station) {
        UUID id = UUID.randomUUID();
        TrialSetup setup = ((Step.Trial) plan.steps().get(step)).setup();
        List<Frame> still = Collections.nCopies(Chunk.MAX_FRAMES, new Frame(new int[Channel.COUNT]));
        api.upload(
                        plan,
                        List.of(
                                new TrialOpening(
                                        id,
                                        station,
                                        step,
                                        Instant.EPOCH,
                                        null,
                                        "headset",
                                        1,
                                        setup,
                                        List.of(),
                                        Map.of()),
                                ChunkRecord.of(
                                        ChunkRecord.Kind.SEALED, id, 1, new Chunk(0, still, List.of(), List.of()))))
                .expect(200);
        JdbcClient jdbc = server.context().getBean(JdbcClient.class);
        jdbc.sql("insert into chunk (attempt_id, number, sha256, first_tick, frames, content)"
                        + " select attempt_id, x, sha256, first_tick, frames, content from chunk, "
                        + SharedServer.series(2, CHUNKS)
                        + " where attempt_id = ?")
                .param(id)
                .update();
        jdbc.sql("update attempt set frames = frames * ? where id = ?")
                .params(CHUNKS, id)
                .update();
    }
}
