package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.protocols.session.Response;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.wire.HeartbeatReply;

@ExtendWith(SharedServer.class)
class AnswersTest {
    private static final String OWN = """
            'questionnaires': [{'id': 'q', 'items': [
              {'id': 'fun', 'type': 'scale', 'text': 'Fun?', 'min': 1, 'max': 5},
              {'id': 'hours', 'type': 'number', 'text': 'Hours?', 'min': 0, 'max': 24},
              {'id': 'why', 'type': 'text', 'text': 'Why?', 'optional': true}],
              'scores': [{'name': 'both', 'of': 'sum', 'items': ['fun', 'hours']}]}],
            'procedure': {'eachCondition': [{'type': 'trial'}, {'type': 'questionnaire', 'questionnaire': 'q'}],
              'after': [{'type': 'ranking'}]}, 'order': 'fixed',""" + Api.conditions(2);
    private static final String IN_HEADSET =
            "'procedure': {'eachCondition': [{'type': 'questionnaire', 'questionnaire': 'parkour'}, {'type': 'trial'}]}";

    private final Api api;
    private final Console guest;

    AnswersTest(Api api) {
        this.api = api;
        guest = Console.guest(api);
    }

    private MadeUpSession atTheBrowser() {
        MadeUpSession session = new MadeUpSession(api, OWN);
        session.run(0);
        session.upload(session.event(1, StepEvent.Kind.STARTED)).expect(200);
        return session;
    }

    @Test
    void shuffledItemsAreShownInTheOrderThatIsExported() {
        MadeUpSession session = new MadeUpSession(api, """
                'procedure': {'eachCondition': [{'type': 'trial'},
                  {'type': 'questionnaire', 'questionnaire': 'sus', 'place': 'browser', 'shuffled': true}]}""");
        session.run(0);
        session.upload(session.event(1, StepEvent.Kind.STARTED)).expect(200);
        List<String> shown =
                Diary.found("id=\"(sus\\d+)-error\"", guest.get(session.link()).body());

        assertThat(shown).hasSize(10).doesNotContainSequence("sus1", "sus2", "sus3", "sus4");
        assertThat(session.table("responses", "item", "item_position"))
                .containsExactlyInAnyOrderElementsOf(shown.stream()
                        .map(item -> item + " " + (shown.indexOf(item) + 1))
                        .toList());
    }

    @Test
    void anExperimenterReadsThePrivateAnswersAndTheDesignSaysWhichTheyAre() {
        MadeUpSession session = new MadeUpSession(api, """
                'questionnaires': [{'id': 'own', 'items': [
                  {'id': 'q1', 'type': 'number', 'text': 'Your student number, for course credit', 'min': 0, 'max': 1e9},
                  {'id': 'q2', 'type': 'text', 'text': 'Who sent you?', 'private': true},
                  {'id': 'q3', 'type': 'text', 'text': 'Any comments?'}]}],
                'procedure': {'eachCondition': [{'type': 'trial'}, {'type': 'questionnaire', 'questionnaire': 'own'}]}""");
        session.run(0);
        session.upload(session.event(1, StepEvent.Kind.STARTED)).expect(200);
        guest.submit(session.link(), "q1", "20231187", "q2", "<b>Ines</b>", "q3", "Dizzy");

        Desk desk = new Desk(api, session.study);
        assertThat(desk.text("/private-answers"))
                .contains("for course credit 20231187", "Who sent you? <b>Ines</b>")
                .doesNotContain("Dizzy");
        assertThat(desk.text("/participants")).contains("Private answers");
        assertThat(desk.text("")).contains("q1 of own is kept private, because").doesNotContain("q2 of own");
        assertThat(desk.text("/draft/questionnaires")).containsOnlyOnce("Private, by a guess");
    }

    @Test
    void eachAnswerIsSavedAtOnceWithItsConditionAndTheLinkWorksUntilItIsHandedIn() {
        MadeUpSession session = atTheBrowser();
        String link = session.link();
        String text = "=1+1, \"so\"\n<b>Müller 眩晕</b>";

        assertThat(guest.submit(link + "/item", "item", "fun", "answer", "2").statusCode())
                .isEqualTo(200);
        assertThat(guest.submit(link + "/item", "item", "fun", "answer", "6").body())
                .isEqualTo("Please give a whole number from 1 to 5.");
        assertThat(guest.submit(link + "/item", "item", "why", "answer", "a\0b").statusCode())
                .isEqualTo(400);
        assertThat(session.table("responses", "condition", "item", "answer", "status"))
                .containsExactly("c0 fun 2 incomplete", "c0 hours  incomplete", "c0 why  incomplete");
        assertThat(session.table("scores", "score", "value")).containsExactly("both ");

        assertThat(guest.submit(link, "fun", "4", "hours", "many", "why", text).body())
                .contains("Please give a number from 0 to 24.", "value=\"many\"", "&lt;b&gt;Müller");
        assertThat(session.beat(1, true).handedIn()).isNull();
        assertThat(session.beat(1, true).answered())
                .isEqualTo(new HeartbeatReply.Answered(1, Map.of("fun", "4", "why", text)));

        assertThat(guest.submit(link, "hours", "1,5").body()).contains("Thank you");
        assertThat(session.beat(1, true).handedIn()).isEqualTo(1);
        assertThat(guest.submit(link, "fun", "1").statusCode()).isEqualTo(404);
        assertThat(guest.submit(link + "/item", "item", "fun", "answer", "1").statusCode())
                .isEqualTo(404);
        assertThat(guest.get(link).body()).contains("This link is closed").doesNotContain("Müller");
        assertThat(session.table("responses", "answer", "counted"))
                .containsExactly("4 true", "1.5 true", text + " true");
        assertThat(session.table("scores", "value")).containsExactly("5.5");
    }

    @Test
    void oneFormLeadsToTheNextAndARankingNeedsEachPlaceOnce() {
        MadeUpSession session = atTheBrowser();
        guest.submit(session.link(), "fun", "1", "hours", "1");
        session.run(2);
        session.upload(session.event(3, StepEvent.Kind.STARTED)).expect(200);

        String ranking =
                guest.submit(session.link(), "fun", "1", "hours", "1").uri().getPath();
        assertThat(Diary.text(guest.page(ranking))).contains("1 Best 2 Worst");
        assertThat(guest.submit(ranking, "rank1", "1", "rank2", "1").body()).contains("Place 1 is given twice");
        assertThat(guest.submit(ranking, "rank1", "2").body()).contains("Thank you");

        assertThat(session.table("responses", "instrument", "condition", "answer"))
                .endsWith("ranking c0 2", "ranking c1 1");
        assertThat(session.table("participants", "status")).containsExactly("finished");
        assertThat(session.beat(3, true).handedIn()).isEqualTo(4);
    }

    @Test
    void aDeferredFormCanBeAnsweredLaterAndMovesNothing() {
        MadeUpSession session = atTheBrowser();
        session.upload(session.event(1, StepEvent.Kind.DEFERRED)).expect(200);
        assertThat(session.table("responses", "status")).containsOnly("deferred");

        guest.submit(session.link(), "fun", "1", "hours", "1");
        assertThat(session.table("responses", "status")).containsOnly("late");
        assertThat(api.takeSession(session.study, "P1", session.station).nextStep())
                .isEqualTo(2);
    }

    @Test
    void aStationThatTheSessionHasLeftOpensNoLinkAheadOfIt() {
        MadeUpSession session = new MadeUpSession(api, OWN);
        api.takeSession(session.study, "P1", UUID.randomUUID());
        session.upload(session.event(3, StepEvent.Kind.STARTED), session.answer(3, "fun", "2"))
                .expect(200);

        assertThat(session.page()).doesNotContain("/p/answer/");
        assertThat(session.table("responses", "answer")).contains("2");
    }

    @Test
    void aNumberThatMayHaveAMarkForThousandsIsRefusedWhereBothReadingsFit() {
        MadeUpSession session = new MadeUpSession(api, OWN.replace("'max': 24", "'max': 5000"));
        session.run(0);
        session.upload(session.event(1, StepEvent.Kind.STARTED)).expect(200);
        Map.of("1,200", 400, "1.200", 400, "1200", 200, "1,2", 200, "0,125", 200, "7,125", 200)
                .forEach((typed, status) -> assertThat(
                                guest.submit(session.link() + "/item", "item", "hours", "answer", typed)
                                        .statusCode())
                        .as(typed)
                        .isEqualTo(status));
    }

    @Test
    void aSkipOrAWithdrawalClosesTheLinkAndKeepsTheAnswers() {
        for (boolean skip : List.of(true, false)) {
            MadeUpSession session = atTheBrowser();
            String link = session.link();
            guest.submit(link + "/item", "item", "fun", "answer", "2");
            assertThat(
                            skip
                                    ? session.act("skip", 1, 0, "no time").statusCode()
                                    : api.withdraw(session.study, "P1").status())
                    .isLessThan(300);

            assertThat(guest.get(link).statusCode()).isEqualTo(404);
            assertThat(session.table("responses", "answer", "status", "counted"))
                    .startsWith(skip ? "2 skipped false" : "2 incomplete false");
        }
    }

    @Test
    void aStationsAnswerIsStoredOnceAndOnlyIfItsItemCanHaveIt() {
        MadeUpSession session = new MadeUpSession(api, IN_HEADSET);
        Response answer = session.answer(0, "parkour1", "3");

        assertThat(session.upload(answer, answer)
                        .expect(200)
                        .json()
                        .get("stored")
                        .asInt())
                .isEqualTo(1);
        session.upload(new Response(answer.id(), session.station, 0, "parkour1", "4", "headset", Instant.EPOCH, null))
                .expectRefusal(409, "other content");
        session.upload(session.answer(0, "parkour2", "11")).expectRefusal(409, "could have the answer");
        session.upload(session.answer(1, "parkour2", "1")).expectRefusal(409, "has no item");
        session.upload(new Response(
                        UUID.randomUUID(), session.station, 0, "parkour2", "4", "simulated", Instant.EPOCH, null))
                .expectRefusal(409, "does not belong");
        assertThat(session.table("responses", "answer")).containsExactly("3", "", "", "");
    }

    @Test
    void anotherStationGoesOnWithTheAnswersAndTheFirstOnesLateAnswersOverrideNone() {
        MadeUpSession session = new MadeUpSession(api, IN_HEADSET);
        session.upload(session.answer(0, "parkour1", "3")).expect(200);
        UUID second = UUID.randomUUID();

        assertThat(api.takeSession(session.study, "P1", second).resumption().answers())
                .isEqualTo(Map.of("parkour1", "3"));
        session.upload(new Response(UUID.randomUUID(), second, 0, "parkour2", "9", "headset", Instant.EPOCH, null))
                .expect(200);
        session.upload(
                        session.answer(0, "parkour2", "1"),
                        session.answer(0, "parkour3", "2"),
                        session.event(0, StepEvent.Kind.FINISHED))
                .expect(200);

        assertThat(session.table("responses", "answer", "status"))
                .containsExactly("3 incomplete", "9 incomplete", "2 incomplete", " incomplete");
    }

    @Test
    void aRatingThatStoppedATrialAlertsUntilItIsAcknowledged() {
        MadeUpSession session = new MadeUpSession(api, IN_HEADSET);
        UUID attempt = session.run(1).opening.attempt();
        SicknessRating high =
                new SicknessRating(UUID.randomUUID(), session.station, 1, attempt, 2, 2, 16, true, Instant.EPOCH, null);
        session.upload(
                        new SicknessRating(
                                UUID.randomUUID(), session.station, 1, attempt, 1, 1, 4, false, Instant.EPOCH, null),
                        high,
                        high)
                .expect(200);
        String alert = "P1 in " + session.study + " feels sick";

        assertThat(session.console.page("/alerts")).containsOnlyOnce(alert).contains("16 of 20");
        session.act("acknowledge", 0, 0, "");
        assertThat(session.console.page("/alerts")).doesNotContain(alert);
        assertThat(session.table("responses", "instrument", "timing", "answer"))
                .containsExactly("fms during 4", "fms during 16");
        assertThat(session.table("notes", "kind", "author")).containsExactly("sickness ", "acknowledged admin");
    }
}
