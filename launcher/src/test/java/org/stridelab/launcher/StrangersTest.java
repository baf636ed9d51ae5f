package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stridelab.launcher.Stranger.LAP;
import static org.stridelab.launcher.Stranger.ROAD;
import static org.stridelab.launcher.Stranger.replayed;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Facts;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.runtime.trial.Plugins;
import org.stridelab.server.Api;
import org.stridelab.server.Console;
import org.stridelab.server.SharedServer;

/** What a visitor sends is bounded, checked against the plan, and flagged. */
@ExtendWith(SharedServer.class)
class StrangersTest {
    private static final String QUESTIONS = "'questionnaires': [{'id': 'mood', 'items': ["
            + IntStream.rangeClosed(1, 5)
                    .mapToObj(
                            item -> "{'id': 'm" + item + "', 'type': 'scale', 'text': 'How so?', 'min': 1, 'max': 7}, ")
                    .collect(Collectors.joining())
            + "{'id': 'check', 'type': 'scale', 'text': 'Choose 2.', 'min': 1, 'max': 7, 'expected': 2}]}]";
    private static final String ASK = "{'type': 'questionnaire', 'questionnaire': 'mood', 'place': 'headset'}";

    private final Api api;

    StrangersTest(Api api) {
        this.api = api;
    }

    @Test
    void stepsComeInTurnAndWhole() throws Exception {
        String study = api.createStudy(LAP + ", " + QUESTIONS
                + ", 'procedure': {'eachCondition': [{'type': 'trial', 'repeat': 3, 'forS': 1}, " + ASK + "]}");
        Stranger visitor = new Stranger(api, study, "");
        visitor.upload(visitor.event(3, StepEvent.Kind.FINISHED)).expectRefusal(409, "has not come to step 3");
        visitor.upload(visitor.opening(1, "headset", List.of(), Map.of())).expectRefusal(409, "has not come to step 1");
        visitor.upload(visitor.event(2, StepEvent.Kind.TIME_UP)).expectRefusal(409, "is not used up");
        visitor.send(chunks -> chunks, Outcome.COMPLETE);
        visitor.upload(visitor.event(2, StepEvent.Kind.TIME_UP)).expect(200);
        visitor.upload(visitor.event(3, StepEvent.Kind.FINISHED)).expectRefusal(409, "lacks the answers to m1, m2");
        visitor.upload(visitor.event(3, StepEvent.Kind.DEFERRED)).expectRefusal(409, "cannot leave a form");

        // A second go that nobody asked for does not replace the first.
        UUID again = visitor.send(chunks -> chunks, Outcome.COMPLETE);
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
                                UUID.randomUUID(),
                                visitor.station,
                                1,
                                right.attempt(),
                                1,
                                1,
                                20,
                                true,
                                Instant.now(),
                                null))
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
                                Instant.now(),
                                null)))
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
        assertThat(console.page("/studies/" + study + "/link?cohort=pilot")).contains(words);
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
        visitor.send(Plugins.builtIn(), Map.of(Facts.REFRESH_RATE_HZ, rateHz), chunks -> chunks, Outcome.COMPLETE);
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

    private static <T> List<T> many(int count, IntFunction<T> make) {
        return IntStream.range(0, count).mapToObj(make).toList();
    }
}
