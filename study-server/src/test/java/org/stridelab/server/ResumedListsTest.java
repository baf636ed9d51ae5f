package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.wire.Handover;

/** What the server makes of a staircase's answers, and tells a station that goes on with a session. The attempts are made up. */
@ExtendWith(SharedServer.class)
class ResumedListsTest {
    private static final String STAIRCASE = """
            'world': 'arena', 'procedure': {'eachCondition': [{'type': 'trial', 'phases': [{'task': 'ask'}], 'staircases': [
              {'name': 'a', 'setting': 'ask.value', 'start': 5, 'steps': [1], 'min': 0, 'max': 9, 'down': 1, 'reversals': 2, 'maxTrials': 6}]}]}""";

    private static List<SessionRecord> attempt(
            SessionPlan plan, int step, UUID station, double level, double response) {
        Step.Trial trial = plan.steps().get(step).asTrial().orElseThrow();
        TrialSetup setup = trial.staircase().orElseThrow().at(level, trial.setup());
        UUID id = UUID.randomUUID();
        List<TrialEvent> events = List.of(
                new TrialEvent(0, 0, "phase-start", 0, 0, 0, 0, "ask", Map.of("phase", 1.0)),
                new TrialEvent(0, 0, "answered", 0, 0, 0, 0, "", Map.of("response", response)));
        ChunkRecord chunk = ChunkRecord.of(ChunkRecord.Kind.SEALED, id, 1, new Chunk(0, List.of(), List.of(), events));
        return List.of(
                new TrialOpening(id, station, step, Instant.now(), null, "headset", 1, setup, List.of(), Map.of()),
                chunk,
                TrialClosing.of(id, Outcome.COMPLETE, List.of(chunk.sha256())));
    }

    private static List<StepEvent> event(UUID station, int step, StepEvent.Kind kind, int secondsAgo) {
        return List.of(new StepEvent(
                UUID.randomUUID(), station, step, kind, Instant.now().minusSeconds(secondsAgo), 0.0));
    }

    @Test
    void aVisitorCanRunOnlyTheLevelThatTheirAnswersGiveAndLeaveOutOnlyWhatIsOver(Api api) {
        MadeUpVisitor visitor = new MadeUpVisitor(api, api.openLink(api.createStudy(STAIRCASE), "real", ""));
        SessionPlan plan = visitor.start(1);
        UUID station = visitor.station();

        visitor.upload(plan, attempt(plan, 0, station, 4, 1)).expectRefusal(409, "another level");
        visitor.upload(plan, attempt(plan, 0, station, 5, 1)).expect(200);
        visitor.upload(plan, attempt(plan, 1, station, 5, 0)).expectRefusal(409, "another level");
        visitor.upload(plan, attempt(plan, 1, station, 4, 0)).expect(200);
        visitor.upload(plan, event(station, 5, StepEvent.Kind.NOT_NEEDED, 0)).expectRefusal(409, "staircase is over");
        assertThat(Messages.read(visitor.take("headset").expect(200).bytes(), Handover.class)
                        .resumption()
                        .staircaseAnswers())
                .isEqualTo(Map.of(0, true, 1, false));

        visitor.upload(plan, attempt(plan, 2, station, 5, 1)).expect(200);
        visitor.upload(plan, attempt(plan, 3, station, 4, 1)).expectRefusal(409, "is over");
        visitor.upload(plan, event(station, 5, StepEvent.Kind.NOT_NEEDED, 0)).expect(200);
        assertThat(visitor.stage()).isEqualTo("done");
    }

    @Test
    void anotherStationGoesOnFromTheAnswersThatCameInTimeAndTheTableAgrees(Api api, StudyServer server) {
        String study = api.createStudy(STAIRCASE);
        api.enrol(study, "real", "P1").expect(201);
        UUID first = UUID.randomUUID();
        UUID second = UUID.randomUUID();
        SessionPlan plan = api.takeSession(study, "P1", first).plan();
        api.upload(plan, attempt(plan, 0, first, 5, 1)).expect(200);
        api.upload(plan, attempt(plan, 1, first, 10, 1)).expectRefusal(409, "not a trial with these settings");
        SharedServer.database(server)
                .sql("update session_pulse set heard_at = heard_at - interval '1' minute where session_id = ?")
                .param(plan.session())
                .update();

        Handover moved = api.takeSession(study, "P1", second);
        assertThat(moved.plan()).isEqualTo(plan);
        assertThat(moved.resumption().staircaseAnswers()).isEqualTo(Map.of(0, true));
        api.upload(plan, attempt(plan, 1, first, 4, 1)).expect(200);
        api.upload(plan, attempt(plan, 2, first, 3, 1)).expect(200);
        api.upload(plan, attempt(plan, 1, second, 4, 0)).expect(200);
        assertThat(api.takeSession(study, "P1", second).resumption().staircaseAnswers())
                .isEqualTo(Map.of(0, true, 1, false));
        api.upload(plan, attempt(plan, 2, second, 5, 1)).expect(200);

        assertThat(api.rows(study, "trials", "real"))
                .extracting(row -> String.join(
                        "|", row.get("staircase_level"), row.get("staircase_reversal"), row.get("staircase_threshold")))
                .containsExactly("5|false|", "4||", "4|true|", "3||", "5|true|4.5");
    }

    @Test
    void aBreakRunsOnFromItsFirstStartUntilATrialIsRepeatedInIt(Api api) {
        String study = api.createStudy(
                "'procedure': {'eachCondition': [{'type': 'trial'}, {'type': 'break', 'durationS': 600}]}");
        api.enrol(study, "real", "P1").expect(201);
        UUID station = UUID.randomUUID();
        SessionPlan plan = api.takeSession(study, "P1", station).plan();
        api.upload(plan, new MadeUpAttempt(plan, 0, station, 2).all()).expect(200);
        assertThat(api.takeSession(study, "P1", station).resumption().restedS()).isNull();

        api.upload(plan, event(station, 1, StepEvent.Kind.STARTED, 400)).expect(200);
        api.upload(plan, event(station, 1, StepEvent.Kind.STARTED, 200)).expect(200);
        assertThat(api.takeSession(study, "P1", station).resumption().restedS()).isBetween(399.0, 490.0);

        api.upload(plan, event(station, 0, StepEvent.Kind.REPEATED, 101)).expect(200);
        api.upload(plan, event(station, 1, StepEvent.Kind.STARTED, 100)).expect(200);
        assertThat(api.takeSession(study, "P1", station).resumption().restedS()).isBetween(99.0, 190.0);
    }
}
