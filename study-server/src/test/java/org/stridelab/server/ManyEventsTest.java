package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;
import org.stridelab.analysis.archives.Archive;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.server.results.Snapshots;

/** Attempts that an earlier release could store, and that go straight into the tables here. */
@ExtendWith(SharedServer.class)
class ManyEventsTest {
    /** Everything is read some 30 times, so the full size takes minutes: {@code -Dstridelab.chunks=300}. */
    private static final int CHUNKS = Integer.getInteger("stridelab.chunks", 1);

    private final Api api;
    private final StudyServer server;
    private final JdbcClient jdbc;
    private final MadeUpSession session;
    private final UUID attempt;

    ManyEventsTest(Api api, StudyServer server) {
        this.api = api;
        this.server = server;
        jdbc = SharedServer.database(server);
        session = new MadeUpSession(api, Api.conditions(2));
        MadeUpAttempt begun = new MadeUpAttempt(session.plan, 0, session.station, 2);
        session.upload(begun.opening, begun.chunks.get(0)).expect(200);
        attempt = begun.opening.attempt();
    }

    /** Downloads, the results and the console's lists each read events in their own way. */
    @Test
    @Tag(SharedServer.RUN_ONCE)
    @EnabledIfSystemProperty(named = "stridelab.chunks", matches = "\\d+", disabledReason = "It is in .ci/campaigns")
    void eventsThatWouldNotFitInTheHeapAreMeasured() {
        // Such an event takes over 2 kB of the heap, so that fewer are needed.
        Map<String, Double> values = IntStream.range(0, 32)
                .boxed()
                .collect(Collectors.toMap(index -> Integer.toString(index, 32), index -> 0.0));
        String respawns = storeRespawns(25, values, false);
        assertThat(session.table("trials", "respawns")).containsExactly(respawns);
        assertThat(page("/results?section=routes").contains(">" + respawns + "<"))
                .isTrue();
        assertThat(page("/sessions")).contains(respawns);
    }

    @Test
    void everyDownloadAndPageTakesChunksThatAreFullOfEvents() throws IOException {
        String respawns = storeRespawns(CHUNKS, Map.of(), true);
        try (BufferedReader csv =
                new BufferedReader(new InputStreamReader(download("events.csv"), StandardCharsets.UTF_8))) {
            assertThat(csv.lines().count()).isEqualTo(2 + CHUNKS * Chunk.MAX_EVENTS);
        }
        assertThat(session.table("trials", "respawns")).containsExactly(respawns);

        jdbc.sql("update attempt set status = 'stopped' where id = ?")
                .param(attempt)
                .update();
        assertThat(session.table("stages", "respawns")).containsExactly(respawns);
        assertThat(session.table("dockings", "stage")).isEmpty();
        for (Archive archive : Archive.values()) {
            try (InputStream zip = download(archive.label() + ".zip")) {
                assertThat(zip.transferTo(OutputStream.nullOutputStream())).isPositive();
            }
        }
        for (String path : List.of("/report.html", "/sessions", "/participant/trials?code=P1", "/replay")) {
            assertThat(page(path)).as(path).contains(respawns);
        }
        assertThat(page("/live?code=P1")).contains("stopped");
        assertThat(page("/replay?attempt=" + attempt).contains("respawn")).isTrue();
    }

    @Test
    void smallAndLargeChunksComeInOrderAndOnlyThoseOfTheSnapshot() {
        List<Integer> numbers =
                IntStream.range(2, 1100).filter(number -> number != 500).boxed().toList();
        List<Integer> expected = new ArrayList<>(List.of(0));
        // Each commit would wait for the disk.
        server.context().getBean(TransactionTemplate.class).executeWithoutResult(status -> {
            for (int number : numbers) {
                int count = Set.of(60, 61, 63, 1001, 1002).contains(number) ? 500 : 1;
                List<TrialEvent> events = Collections.nCopies(count, coin(number));
                store(number, events, events);
                expected.addAll(Collections.nCopies(count, number));
            }
        });
        CohortData snapshot = Snapshots.take(server.context(), session.study);
        store(500, List.of(coin(500)), List.of(coin(500)));

        List<Integer> ticks = new ArrayList<>();
        snapshot.forEachEvent(snapshot.attempts().get(0), event -> ticks.add(event.tick()));
        assertThat(ticks).isEqualTo(expected);
        ticks.clear();
        snapshot.forEachChunk(
                snapshot.attempts().get(0), chunk -> chunk.events().forEach(event -> ticks.add(event.tick())));
        assertThat(ticks).isEqualTo(expected);
    }

    /** Returns how many. Only what reads frames parses the events inside the chunks. */
    private String storeRespawns(int chunks, Map<String, Double> values, boolean insideChunks) {
        List<TrialEvent> events =
                Collections.nCopies(Chunk.MAX_EVENTS, new TrialEvent(90, 1, "respawn", 1, 0, 0, 0, "fall", values));
        for (int number = 2; number < 2 + chunks; number++) {
            store(number, insideChunks ? events : List.of(), events);
        }
        return Integer.toString(chunks * Chunk.MAX_EVENTS);
    }

    private static TrialEvent coin(int tick) {
        return new TrialEvent(tick, 1, "coin", 1, 0, 0, 0, "", Map.of());
    }

    private String page(String path) {
        return session.console.page("/studies/" + session.study + path);
    }

    private InputStream download(String file) throws IOException {
        URLConnection download = api.address()
                .resolve("/api/v1/studies/" + session.study + "/export/" + file)
                .toURL()
                .openConnection();
        download.setRequestProperty("Authorization", "Bearer " + Api.TOKEN);
        return download.getInputStream();
    }

    private void store(int number, List<TrialEvent> inChunk, List<TrialEvent> events) {
        Chunk chunk = new Chunk(88 + number, List.of(new Frame(new int[Channel.COUNT])), List.of(), inChunk);
        ChunkRecord record = ChunkRecord.of(ChunkRecord.Kind.SEALED, attempt, number, chunk);
        jdbc.sql(
                        "insert into chunk (attempt_id, number, sha256, first_tick, frames, content) values (?, ?, ?, ?, 1, ?)")
                .params(attempt, number, record.sha256(), chunk.firstTick(), record.content())
                .update();
        jdbc.sql("insert into chunk_events (attempt_id, number, events) values (?, ?, ?)")
                .params(attempt, number, Messages.toText(events))
                .update();
        jdbc.sql("update attempt set frames = frames + 1 where id = ?")
                .param(attempt)
                .update();
    }
}
