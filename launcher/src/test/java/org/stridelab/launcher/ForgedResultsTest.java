package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stridelab.launcher.Stranger.LAP;
import static org.stridelab.launcher.Stranger.ROAD;
import static org.stridelab.launcher.Stranger.replayed;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.stridelab.analysis.export.ReplayState;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Facts;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.LiveState;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.runtime.trial.Plugins;
import org.stridelab.server.Api;
import org.stridelab.server.Console;
import org.stridelab.server.ServerOptions;
import org.stridelab.server.SharedServer;
import org.stridelab.server.StudyServer;
import org.stridelab.server.browser.BrowserProgram;
import org.stridelab.server.ingest.Replayer;

/** What a visitor sends counts only if it replays. */
@ExtendWith(SharedServer.class)
class ForgedResultsTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    private final Api api;
    private final JdbcClient jdbc;

    ForgedResultsTest(Api api, StudyServer server) {
        this.api = api;
        jdbc = SharedServer.database(server);
    }

    @Test
    void aForgedResultUnderNewHashesIsFlaggedAndCountsNowhere() throws Exception {
        String study = api.createStudy(LAP);
        new Stranger(api, study, "").send(chunks -> chunks, Outcome.COMPLETE);
        new Stranger(api, study, "")
                .send(
                        events(event ->
                                event.type().equals("stage-start") ? List.of(event, coinAt(event)) : List.of(event)),
                        Outcome.COMPLETE);
        // The motion is true, but it did not end so.
        new Stranger(api, study, "").send(chunks -> chunks, Outcome.TIMED_OUT);
        new Stranger(api, study, "").send(chunks -> List.of(), Outcome.COMPLETE);

        assertThat(Api.columns(replayed(api, study), "status", "replay", "counted", "coins"))
                .containsExactly(
                        "complete verified true 0",
                        "complete failed false ",
                        "timed-out failed false ",
                        "complete failed false ");
        assertThat(Api.columns(api.rows(study, "exclusions", "pilot"), "participant", "cause"))
                .containsExactly("PILOT02 replay-failed", "PILOT03 replay-failed", "PILOT04 replay-failed");
        assertThat(Api.columns(api.rows(study, "participants", "pilot"), "status", "flags"))
                .containsExactly(
                        "finished ", "finished failed-replay", "finished failed-replay", "finished failed-replay");
        List<Map<String, String>> wide =
                Api.rows(api.get("/studies/" + study + "/export/trials.csv?cohort=pilot&form=wide")
                        .expect(200)
                        .bytes());
        assertThat(Api.columns(wide, "laps", "timed_out")).containsExactly("1 0", "0 0", "0 0", "0 0");
        Console console = new Console(api);
        assertThat(console.page("/studies/" + study + "/participant/trials?code=PILOT02"))
                .contains("does not replay", "stored coin at tick");
        assertThat(console.page("/studies/" + study + "/results?cohort=pilot&section=methods"))
                .contains("Attempts that do not replay, and are not counted: 3.")
                .doesNotContain("timed out.");
        Run verify = Run.of("verify", "--server", api.address(), "--study", study);
        assertThat(verify.out()).contains("Attempts that differ: 3; not checked: 0; as recomputed: 1.");
    }

    @Test
    void nothingThatAForgerWritesBecomesMarkupOrAColumn() throws Exception {
        String study = api.createStudy(LAP);
        Stranger forger = new Stranger(api, study, "");
        TrialEvent event = new TrialEvent(0, 0, MARKUP, 0, 0, 0, 0, "\0" + MARKUP, Map.of(MARKUP, 1.0));
        Chunk chunk = new Chunk(0, List.of(new Frame(new int[Channel.COUNT + 1])), List.of(), List.of(event));
        TrialOpening opening =
                forger.opening(0, "headset", List.of("made_up"), Map.of(Facts.GRAPHICS, MARKUP, MARKUP, "x"));
        forger.upload(Stranger.attempt(opening, List.of(chunk), Outcome.STOPPED))
                .expect(200);
        LiveState live = new LiveState(opening.attempt(), 1, 1, 0, Map.of(MARKUP, MARKUP), 0, 0, 0, false, List.of());
        forger.post(
                        "/heartbeats",
                        Messages.toBytes(new Heartbeat(
                                new StationIdentity(forger.station, MARKUP),
                                forger.plan.session(),
                                0,
                                live,
                                null,
                                null,
                                List.of())))
                .expect(200);

        assertThat(Api.columns(replayed(api, study), "replay")).containsExactly("failed");
        assertThat(api.rows(study, "frames", "pilot").get(0)).doesNotContainKey("made_up");
        Console console = new Console(api);
        for (String page : List.of(
                "sessions?cohort=pilot",
                "live?code=PILOT01",
                "participant?code=PILOT01",
                "participant/trials?code=PILOT01",
                "replay?attempt=" + opening.attempt(),
                "results?cohort=pilot&section=quality",
                "report.html?cohort=pilot")) {
            assertThat(console.page("/studies/" + study + "/" + page)).as(page).doesNotContain("<img src=x");
        }
    }

    @Test
    void anAttemptThatAnotherServerBeganToReplayIsNotBelievedUntilItIsTakenOver() throws Exception {
        String study = api.createStudy(LAP);
        UUID attempt = new Stranger(api, study, "").send(chunks -> chunks, Outcome.COMPLETE);
        replayed(api, study);
        String begun = "update attempt set replay = 'pending', replay_began_at = ? where id = ?";
        jdbc.sql(begun).params(OffsetDateTime.now(ZoneOffset.UTC), attempt).update();
        new Stranger(api, study, "").send(chunks -> chunks, Outcome.COMPLETE);

        Api.await(
                "the later one is replayed",
                () -> api.rows(study, "trials", "pilot").get(1).get("replay").equals("verified"));
        assertThat(Api.columns(api.rows(study, "trials", "pilot"), "replay", "counted"))
                .containsExactly("pending false", "verified true");
        assertThat(Api.columns(api.rows(study, "exclusions", "pilot"), "cause")).containsExactly("replay-pending");

        jdbc.sql(begun)
                .params(OffsetDateTime.now(ZoneOffset.UTC).minusMinutes(2), attempt)
                .update();
        assertThat(Api.columns(replayed(api, study), "replay", "counted")).containsOnly("verified true");
    }

    @Test
    void aRestartLosesNoReplayAndAPluginsTrialWaitsForVerify(@TempDir Path folder) throws Exception {
        Path plugins = PluginJars.pack(
                folder,
                "Still",
                "import org.stridelab.protocols.settings.*; import org.stridelab.runtime.locomotion.*;"
                        + " public class Still implements Technique { public Still(Settings settings) {} public void step(Tick tick) {} }",
                Api.json(
                        "{'technique': 'still', 'class': 'Still', 'description': 'd', 'instructions': 'i', 'gesture': 'push-stick'}"));
        Plugins installed = PluginJars.load(plugins);
        CountDownLatch replaying = new CountDownLatch(1);
        Replayer endless = (attempt, goOn) -> {
            replaying.countDown();
            while (goOn.getAsBoolean()) {
                LockSupport.parkNanos(10_000_000);
            }
            return new Replayer.Finding(ReplayState.UNVERIFIED, "Broken off");
        };
        String plain;
        String own;
        try (StudyServer server = serve(folder, plugins, installed, endless)) {
            Api first = new Api(server.address());
            plain = first.createStudy(LAP);
            new Stranger(first, plain, "").send(chunks -> chunks, Outcome.COMPLETE);
            replaying.await();
            own = first.createStudy(ROAD + ", 'settings': {'technique': 'still', 'trial.timeLimitS': 2}");
            new Stranger(first, own, "").send(installed, Map.of(), chunks -> chunks, Outcome.TIMED_OUT);
            new Stranger(first, own, "")
                    .send(installed, Map.of(), events(event -> List.of(event, event)), Outcome.TIMED_OUT);
        }
        try (StudyServer server = serve(folder, plugins, installed, new EngineReplayer())) {
            Api second = new Api(server.address());
            assertThat(Api.columns(replayed(second, plain), "replay", "counted"))
                    .containsExactly("verified true");
            assertThat(Api.columns(replayed(second, own), "replay")).containsExactly("unverified", "unverified");

            assertThat(Run.of("verify", "--server", second.address(), "--study", own, "--plugins", plugins)
                            .out())
                    .contains("The server now has it as verified.", "The server now has it as failed.");
            List<Map<String, String>> trials = replayed(second, own);
            assertThat(Api.columns(trials, "replay")).containsExactly("verified", "failed");
            second.send(
                            "POST",
                            "/attempts/" + trials.get(1).get("attempt_id") + "/verification",
                            Api.json("{'frames': " + trials.get(1).get("frames") + ", 'difference': ''}"))
                    .expectRefusal(409, "does not wait to be verified");
        }
    }

    private static UnaryOperator<List<Chunk>> events(Function<TrialEvent, List<TrialEvent>> change) {
        return chunks -> chunks.stream()
                .map(chunk -> new Chunk(
                        chunk.firstTick(),
                        chunk.frames(),
                        chunk.controls(),
                        chunk.events().stream()
                                .map(change)
                                .flatMap(List::stream)
                                .toList()))
                .toList();
    }

    /** The course's only coin hangs out of anybody's reach. */
    private static TrialEvent coinAt(TrialEvent event) {
        return new TrialEvent(
                event.tick(),
                event.timeS(),
                "coin",
                event.stage(),
                event.x(),
                event.y(),
                event.z(),
                "",
                Map.of("coin", 1.0));
    }

    /** It says that browsers have the plug-ins, which no test here loads in one. */
    private static StudyServer serve(Path folder, Path plugins, Plugins installed, Replayer replayer)
            throws IOException {
        BrowserProgram compiled = new BrowserProgram() {
            @Override
            public Optional<URL> file(String name) {
                return Optional.empty();
            }

            @Override
            public Map<String, String> plugins() {
                return installed.report();
            }
        };
        return StudyServer.start(new ServerOptions(folder.resolve("data"))
                .listenOn("127.0.0.1", 0)
                .token(Api.TOKEN)
                .plugins(installed.catalogue(), plugins)
                .browserStation(compiled)
                .replayer(replayer));
    }
}
