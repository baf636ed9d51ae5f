package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.Facts;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.session.StoredAttempt;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.session.TrialSetup;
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

/** What a visitor sends is replayed, bounded and flagged. */
@ExtendWith(SharedServer.class)
class StrangersTest {
    private static final String ROAD = """
            'course': {'format': 1, 'name': 'tiny', 'road': [{'type': 'straight', 'lengthM': 30}],
              'banners': [{'alongM': 6}, {'alongM': 20}], 'coins': [{'alongM': 14, 'aboveM': 30}]}""";
    private static final String LAP = ROAD + ", 'settings': {'trial.timeLimitS': 30}";
    private static final String QUESTIONS = "'questionnaires': [{'id': 'mood', 'items': ["
            + IntStream.rangeClosed(1, 5)
                    .mapToObj(
                            item -> "{'id': 'm" + item + "', 'type': 'scale', 'text': 'How so?', 'min': 1, 'max': 7}, ")
                    .collect(Collectors.joining())
            + "{'id': 'check', 'type': 'scale', 'text': 'Choose 2.', 'min': 1, 'max': 7, 'expected': 2}]}]";
    private static final String ASK = "{'type': 'questionnaire', 'questionnaire': 'mood', 'place': 'headset'}";
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    private final Api api;
    private final JdbcClient jdbc;

    StrangersTest(Api api, StudyServer server) {
        this.api = api;
        jdbc = SharedServer.database(server);
    }

    @Test
    void aForgedResultUnderNewHashesIsFlaggedAndCountsNowhere() throws Exception {
        String study = api.createStudy(LAP);
        send(new Stranger(api, study, ""), chunks -> chunks, Outcome.COMPLETE);
        send(
                new Stranger(api, study, ""),
                events(event -> event.type().equals("stage-start") ? List.of(event, coinAt(event)) : List.of(event)),
                Outcome.COMPLETE);
        // The motion is true, but it did not end so.
        send(new Stranger(api, study, ""), chunks -> chunks, Outcome.TIMED_OUT);
        send(new Stranger(api, study, ""), chunks -> List.of(), Outcome.COMPLETE);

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
        LiveState live = new LiveState(opening.attempt(), 1, 1, 0, Map.of(MARKUP, MARKUP), 0, 0, 0, false);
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
        UUID attempt = send(new Stranger(api, study, ""), chunks -> chunks, Outcome.COMPLETE);
        replayed(api, study);
        String begun = "update attempt set replay = 'pending', replay_began_at = ? where id = ?";
        jdbc.sql(begun).params(OffsetDateTime.now(ZoneOffset.UTC), attempt).update();
        send(new Stranger(api, study, ""), chunks -> chunks, Outcome.COMPLETE);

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
            send(new Stranger(first, plain, ""), chunks -> chunks, Outcome.COMPLETE);
            replaying.await();
            own = first.createStudy(ROAD + ", 'settings': {'technique': 'still', 'trial.timeLimitS': 2}");
            send(new Stranger(first, own, ""), installed, Map.of(), chunks -> chunks, Outcome.TIMED_OUT);
            send(
                    new Stranger(first, own, ""),
                    installed,
                    Map.of(),
                    events(event -> List.of(event, event)),
                    Outcome.TIMED_OUT);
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

    @Test
    void stepsComeInTurnAndWhole() throws Exception {
        String study = api.createStudy(LAP + ", " + QUESTIONS
                + ", 'procedure': {'eachCondition': [{'type': 'trial', 'repeat': 3, 'forS': 1}, " + ASK + "]}");
        Stranger visitor = new Stranger(api, study, "");
        visitor.upload(visitor.event(3, StepEvent.Kind.FINISHED)).expectRefusal(409, "has not come to step 3");
        visitor.upload(visitor.opening(1, "headset", List.of(), Map.of())).expectRefusal(409, "has not come to step 1");
        visitor.upload(visitor.event(2, StepEvent.Kind.TIME_UP)).expectRefusal(409, "is not used up");
        send(visitor, chunks -> chunks, Outcome.COMPLETE);
        visitor.upload(visitor.event(2, StepEvent.Kind.TIME_UP)).expect(200);
        visitor.upload(visitor.event(3, StepEvent.Kind.FINISHED)).expectRefusal(409, "lacks the answers to m1, m2");
        visitor.upload(visitor.event(3, StepEvent.Kind.DEFERRED)).expectRefusal(409, "cannot leave a form");

        // A second go that nobody asked for does not replace the first.
        UUID again = send(visitor, chunks -> chunks, Outcome.COMPLETE);
        assertThat(Api.columns(replayed(api, study), "attempt", "replay", "counted"))
                .containsExactly("1 verified true", "2 verified false");
        visitor.post("/attempts/" + again + "/verification", Api.json("{'frames': 0, 'difference': ''}"))
                .expect(403);
    }

    @Test
    void anOpeningIsThePlansAndClaimsOnlyWhatCanBeSo() {
        String study = api.createStudy(LAP + ", " + QUESTIONS + ", 'procedure': {'before': [" + ASK
                + "], 'eachCondition': [{'type': 'trial'}]}");
        Stranger visitor = new Stranger(api, study, "");
        visitor.upload(visitor.answer(0, "m1", "1", "desktop", Instant.now()))
                .expectRefusal(409, "does not accept the input source desktop");
        answer(visitor, 0, 3, "123452");

        visitor.upload(visitor.opening(1, "desktop", List.of(), Map.of()))
                .expectRefusal(409, "does not accept the input source desktop");
        visitor.upload(visitor.opening(1, "simulated", List.of(), Map.of()))
                .expectRefusal(409, "does not belong in the pilot cohort");
        visitor.upload(visitor.opening(1, "headset", List.of(), Map.of(Facts.HEADSET, "=1+1")))
                .expectRefusal(409, "a few plain words");
        visitor.upload(visitor.opening(1, "headset", List.of(), Map.of(Facts.GRAPHICS, "x".repeat(500))))
                .expectRefusal(413, "characters for a fact");
        visitor.upload(visitor.opening(1, "headset", List.of(), Map.of(Facts.plugin("hop"), "0".repeat(64))))
                .expectRefusal(409, "plug-in build");
        TrialOpening right = visitor.opening(1, "headset", List.of(), Map.of());
        TrialSetup easier =
                TrialSetup.of(right.setup().settings(), right.setup().courseSha256(), 1);
        visitor.upload(new TrialOpening(
                        right.attempt(),
                        visitor.station,
                        1,
                        right.startedAt(),
                        0.0,
                        "headset",
                        2,
                        easier,
                        List.of(),
                        Map.of()))
                .expectRefusal(409, "these settings, course and seed");
        visitor.upload(
                        right,
                        new SicknessRating(
                                UUID.randomUUID(), visitor.station, 1, right.attempt(), 1, 1, 20, true, Instant.now()))
                .expectRefusal(409, "cannot have this sickness rating");
        assertThat(api.rows(study, "trials", "pilot")).isEmpty();
    }

    @Test
    void aTokenStoresOnlyAsMuchAsItsPlanCanMake() {
        String study = api.createStudy(ROAD + ", 'settings': {'trial.timeLimitS': 5, 'sickness.everyS': 30}, "
                + QUESTIONS + ", 'procedure': {'before': [" + ASK + "], 'eachCondition': [{'type': 'trial'}]}");
        Stranger visitor = new Stranger(api, study, "");
        visitor.upload(many(221, index -> visitor.answer(0, "m1", "1", "headset", Instant.now())))
                .expectRefusal(413, "220 answers");
        visitor.upload(many(121, index -> visitor.event(0, StepEvent.Kind.STARTED)))
                .expectRefusal(413, "120 step events");
        answer(visitor, 0, 3, "123452");
        visitor.upload(many(21, index -> visitor.opening(1, "headset", List.of(), Map.of())))
                .expectRefusal(413, "20 attempts");

        TrialOpening opening = visitor.opening(1, "headset", List.of(), Map.of());
        visitor.upload(opening).expect(200);
        List<Frame> still = Collections.nCopies(900, new Frame(new int[Channel.COUNT]));
        visitor.upload(Stranger.attempt(
                        opening, many(22, index -> new Chunk(900 * index, still, List.of(), List.of())), null))
                .expectRefusal(413, "18900 frames");
        List<TrialEvent> events = Collections.nCopies(1401, new TrialEvent(0, 0, "jump", 0, 0, 0, 0, "", Map.of()));
        visitor.upload(Stranger.attempt(opening, List.of(new Chunk(0, List.of(), List.of(), events)), null))
                .expectRefusal(413, "1400 events");
        List<TrialEvent> huge = List.of(new TrialEvent(0, 0, "jump", 0, 0, 0, 0, "", Map.of("x".repeat(40_000), 1.0)));
        visitor.upload(Stranger.attempt(
                        opening, Collections.nCopies(11, new Chunk(0, List.of(), List.of(), huge)), null))
                .expectRefusal(413, "420000 bytes");
        visitor.upload(many(
                        28,
                        index -> new SicknessRating(
                                UUID.randomUUID(),
                                visitor.station,
                                1,
                                opening.attempt(),
                                1,
                                1,
                                0,
                                false,
                                Instant.now())))
                .expectRefusal(413, "27 sickness ratings");
        assertThat(Api.columns(api.rows(study, "trials", "pilot"), "frames")).containsExactly("0");
    }

    @Test
    void flagsAreShownAndExportedAndLeaveNobodyOut() throws Exception {
        String study = api.createStudy(
                LAP + ", " + QUESTIONS + ", 'procedure': {'eachCondition': [{'type': 'trial'}, " + ASK + "]}");
        String shared = "ab".repeat(16);
        visit(study, "cd".repeat(16), "72", 3, "111112");
        visit(study, shared, "72", 3, "444442");
        visit(study, shared, "72", 0.2, "123452");
        visit(study, "", "40", 3, "123452");
        visit(study, "", "72", 3, "123457");

        assertThat(Api.columns(replayed(api, study), "counted")).containsOnly("true");
        assertThat(Api.columns(api.rows(study, "participants", "pilot"), "flags"))
                .containsExactly(
                        "",
                        "repeated-device+straight-lining",
                        "repeated-device+fast-answers",
                        "low-frame-rate",
                        "failed-attention");
        assertThat(api.rows(study, "exclusions", "pilot")).isEmpty();
        Console console = new Console(api);
        String[] words = {
            "Repeated device", "Straight-lining", "Very fast answers", "Low frame rate", "Failed attention item"
        };
        assertThat(console.page("/studies/" + study + "/participants?cohort=pilot"))
                .contains(words);
        assertThat(console.page("/studies/" + study + "/participant?code=PILOT03"))
                .contains("PILOT02", "0.2 s an item in mood");
        assertThat(console.page("/studies/" + study + "/results?cohort=pilot&section=quality"))
                .contains(words)
                .contains("PILOT02 and PILOT03", "exclude them: 4.");
        assertThat(console.page("/studies/" + study + "/report.html?cohort=pilot"))
                .contains(words)
                .doesNotContain("PILOT0");
    }

    @Test
    void anExpectedAnswerMustBePossibleAndIsInNoPlan() {
        api.send("POST", "/studies", Api.studyFile("impossible", QUESTIONS.replace("'expected': 2", "'expected': 9")))
                .expectRefusal(400, "must be a whole number from 1 to 7");
        Stranger visitor = new Stranger(
                api,
                api.createStudy(
                        LAP + ", " + QUESTIONS + ", 'procedure': {'eachCondition': [{'type': 'trial'}, " + ASK + "]}"),
                "");
        assertThat(Messages.toText(visitor.plan)).contains("Choose 2.").doesNotContain("expected");
    }

    private void visit(String study, String device, String rateHz, double secondsAnItem, String answers)
            throws InterruptedException {
        Stranger visitor = new Stranger(api, study, device);
        send(visitor, Plugins.builtIn(), Map.of(Facts.REFRESH_RATE_HZ, rateHz), chunks -> chunks, Outcome.COMPLETE);
        answer(visitor, 1, secondsAnItem, answers);
    }

    /** Each digit answers an item. */
    private static void answer(Stranger visitor, int step, double secondsAnItem, String digits) {
        Instant start = Instant.now().minusSeconds(60);
        List<SessionRecord> records = new ArrayList<>(many(
                6,
                index -> visitor.answer(
                        step,
                        index < 5 ? "m" + (index + 1) : "check",
                        digits.substring(index, index + 1),
                        "headset",
                        start.plusMillis(Math.round(1000 * secondsAnItem * index)))));
        records.add(visitor.event(step, StepEvent.Kind.FINISHED));
        visitor.upload(records).expect(200);
    }

    private static UUID send(Stranger visitor, UnaryOperator<List<Chunk>> forgery, Outcome outcome)
            throws InterruptedException {
        return send(visitor, Plugins.builtIn(), Map.of(), forgery, outcome);
    }

    private static UUID send(
            Stranger visitor,
            Plugins installed,
            Map<String, String> facts,
            UnaryOperator<List<Chunk>> forgery,
            Outcome outcome)
            throws InterruptedException {
        StoredAttempt run = visitor.run(installed);
        Map<String, String> all = new HashMap<>(facts);
        all.putAll(run.opening().equipment());
        TrialOpening opening = visitor.opening(0, "headset", run.opening().channels(), all);
        visitor.upload(Stranger.attempt(
                        opening,
                        forgery.apply(
                                run.chunks().stream().map(ChunkRecord::decode).toList()),
                        outcome))
                .expect(200);
        return opening.attempt();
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

    private static <T> List<T> many(int count, IntFunction<T> make) {
        return IntStream.range(0, count).mapToObj(make).toList();
    }

    private static List<Map<String, String>> replayed(Api api, String study) throws Exception {
        Api.await(
                "all are replayed",
                () -> !Api.columns(api.rows(study, "trials", "pilot"), "replay").contains("pending"));
        return api.rows(study, "trials", "pilot");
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
