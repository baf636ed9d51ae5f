package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.wire.Command;
import org.stridelab.protocols.wire.HeartbeatReply;
import org.stridelab.protocols.wire.Resumption;

@ExtendWith(SharedServer.class)
class InterventionsTest {
    private final Api api;

    InterventionsTest(Api api) {
        this.api = api;
    }

    @Test
    void theLastTrialCanBeRepeatedWithAReasonAndTheExperimenterCanChooseWhatCounts() {
        MadeUpSession session = new MadeUpSession(api, "'seed': 1");
        session.run(0);
        api.requestSession(session.study, "P1", session.station).expectRefusal(409, "cannot be started again");

        assertThat(session.act("repeat", 0, 0, " ").body()).contains("Write a reason");
        session.act("repeat", 0, 0, "battery died");
        assertThat(session.table("participants", "status")).containsExactly("started");
        assertThat(api.takeSession(session.study, "P1", session.station)
                        .resumption()
                        .repeats())
                .containsExactly(0);
        session.run(0);
        session.upload(session.event(0, StepEvent.Kind.REPEATED)).expect(200);
        assertThat(session.table("participants", "status")).containsExactly("finished");
        assertThat(session.table("trials", "attempt", "counted")).containsExactly("1 false", "2 true");

        assertThat(session.act("count", 0, 3, "typo").statusCode()).isEqualTo(409);
        session.act("count", 0, 1, "the repeat had a coach");
        assertThat(session.table("trials", "counted")).containsExactly("true", "false");
        session.act("count", 0, 0, "both spoilt");
        assertThat(session.table("trials", "counted")).containsExactly("false", "false");
        assertThat(session.table("notes", "kind", "trial", "author", "text"))
                .containsExactly(
                        "repeat 1 admin battery died",
                        "choice 1 admin Attempt 1 counts: the repeat had a coach",
                        "choice 1 admin No attempt counts: both spoilt");
    }

    @Test
    void onlyACompleteRepeatOverrulesTheChoiceOfAnAttempt() {
        MadeUpSession session = new MadeUpSession(api, "'seed': 1");
        session.run(0);
        session.act("count", 0, 0, "spoilt");
        session.act("repeat", 0, 0, "spoilt");
        MadeUpAttempt slow = new MadeUpAttempt(session.plan, 0, session.station, 1);
        session.upload(
                        slow.opening,
                        slow.chunks.get(0),
                        TrialClosing.of(
                                slow.opening.attempt(),
                                Outcome.TIMED_OUT,
                                List.of(slow.chunks.get(0).sha256())),
                        session.event(0, StepEvent.Kind.REPEATED))
                .expect(200);
        assertThat(session.table("trials", "counted")).containsExactly("false", "false");

        session.act("repeat", 0, 0, "once more");
        session.run(0);
        assertThat(session.table("trials", "counted")).containsExactly("false", "false", "true");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theGapRunsFromTheLastStepAndNotFromALateSkipOrUpload(boolean skipped, StudyServer server) {
        MadeUpSession session =
                new MadeUpSession(api, Api.conditions(2) + ", 'sessions': {'count': 2, 'leastGapH': 24}");
        server.context()
                .getBean(JdbcClient.class)
                .sql("update session_pulse set heard_at = ? where session_id = ?")
                .params(OffsetDateTime.now(ZoneOffset.UTC).minusHours(25), session.plan.session())
                .update();
        if (skipped) {
            session.act("skip", 0, 0, "they had left");
        } else {
            session.run(0);
        }

        assertThat(api.takeSession(session.study, "P1", session.station).plan().number())
                .isEqualTo(2);
    }

    @Test
    void skipsHoldWithNoStationListeningAndOneThatComesTooLateIsRefused() {
        MadeUpSession session = new MadeUpSession(api, Api.conditions(4));
        session.run(0);

        assertThat(session.act("skip", 0, 0, "late").body()).contains("This step is over already");
        assertThat(session.act("repeat", 3, 0, "early").body()).contains("has not come to this trial");
        assertThat(session.act("skip", 99, 0, "none").statusCode()).isEqualTo(409);
        session.act("skip", 2, 0, "too fast for them");
        assertThat(api.takeSession(session.study, "P1", session.station)
                        .resumption()
                        .skipped())
                .containsExactly(2);
        session.run(1);
        assertThat(api.takeSession(session.study, "P1", session.station).nextStep())
                .isEqualTo(3);

        api.send(
                        "POST",
                        "/sessions/" + session.plan.session() + "/commands",
                        Api.json("{'kind': 'skip', 'step': 3, 'reason': 'out of time'}"))
                .expect(201);
        HeartbeatReply reply = session.beat(3, false);
        assertThat(reply.released()).isTrue();
        assertThat(reply.commands()).extracting(Command::step).containsExactly(2, 3);
        assertThat(session.table("participants", "status")).containsExactly("finished");
    }

    @Test
    void repetitionsCountTheLapsThatWereBegunAndAnExclusionIsNoWithdrawal() {
        MadeUpSession session =
                new MadeUpSession(api, "'procedure': {'eachCondition': [{'type': 'trial', 'repeat': 4}]}");
        session.run(0);
        session.act("skip", 1, 0, "no time");
        session.run(2);
        session.act("repeat", 2, 0, "cable");
        session.run(2);
        assertThat(session.table("trials", "trial", "repetition")).containsExactly("1 1", "3 2", "3 2");

        session.console.submit("/studies/" + session.study + "/exclusions", "code", "P1", "reason", "cable");
        assertThat(session.console.page("/studies/" + session.study + "/sessions"))
                .contains("excluded")
                .doesNotContain("withdrawn");
    }

    @Test
    void endingPracticeStrikesItsRemainingLapsAndNoMeasuredOne() {
        MadeUpSession session = new MadeUpSession(
                api,
                "'procedure': {'eachCondition': [{'type': 'trial', 'practice': true, 'forS': 600, 'repeat': 4}, {'type': 'trial'}]}");
        session.run(0);
        Resumption past = api.takeSession(session.study, "P1", session.station).resumption();
        assertThat(past.lapsS()).isEqualTo(Map.of(0, 3.0));
        assertThat(past.exposureS()).isEqualTo(3);

        assertThat(session.act("end-practice", 4, 0, "").body()).contains("This step is not practice");
        session.act("end-practice", 0, 0, "");
        assertThat(api.takeSession(session.study, "P1", session.station).nextStep())
                .isEqualTo(4);
    }

    @Test
    void theNextSessionKeepsTheOrderWaitsForTheGapAndTakesTheCurrentVersion() {
        String design = Api.conditions(2) + ", 'sessions': {'count': 2, 'leastGapH': ";
        MadeUpSession session = new MadeUpSession(api, design + "24}");
        session.run(0);

        assertThat(session.table("participants", "status")).containsExactly("started");
        api.requestSession(session.study, "P1", session.station).expectRefusal(409, "24 h between sessions");
        api.send("PUT", "/studies/" + session.study, Api.studyFile(session.study, Api.conditions(2)))
                .expect(409);
        api.send("PUT", "/studies/" + session.study, Api.studyFile(session.study, design + "0}"))
                .expect(200);

        SessionPlan second =
                api.takeSession(session.study, "P1", session.station).plan();
        api.upload(second, new MadeUpAttempt(second, 0, session.station, 2).all())
                .expect(200);
        assertThat(session.table("trials", "session", "protocol_version", "position", "trial"))
                .containsExactly("1 1 1 1", "2 2 2 2");
        assertThat(session.table("trials", "condition")).containsExactlyInAnyOrder("c0", "c1");
        assertThat(session.table("participants", "status")).containsExactly("finished");
    }

    @Test
    void noSessionStartsAndNoOrderIsGivenWithoutConsent() {
        String study = api.createStudy("'consent': {'version': '1', 'text': 'May we?'}");
        api.enrol(study, "real", "P1").expect(201);

        api.requestSession(study, "P1", UUID.randomUUID()).expectRefusal(409, "has not given consent");
        api.sendSession(new MadeUpStation(api).pair().id(), study, "P1").expectRefusal(409, "has not given consent");
        assertThat(Api.columns(api.rows(study, "participants", "real"), "status", "order_row"))
                .containsExactly("enrolled ");
    }
}
