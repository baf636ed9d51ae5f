package org.stridelab.launcher;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.server.Api;
import org.stridelab.server.MadeUpSession;
import org.stridelab.server.SharedServer;

/** The built-in questionnaires on a tablet, and the sickness alert, in real Chromium. */
@ExtendWith(SharedServer.class)
class TabletFormsTest {
    private static final String STUDY = """
            'procedure': {'eachCondition': [{'type': 'trial'}], 'after': [
              {'type': 'questionnaire', 'questionnaire': 'ssq', 'place': 'browser'},
              {'type': 'questionnaire', 'questionnaire': 'tlx', 'place': 'browser'},
              {'type': 'questionnaire', 'questionnaire': 'sus', 'place': 'browser'},
              {'type': 'questionnaire', 'questionnaire': 'demographics', 'place': 'browser'},
              {'type': 'ranking'}, {'type': 'debrief', 'text': 'One lap was faster.'}]},""" + Api.conditions(2);

    @Test
    void answersOutlastALostConnectionAndAReloadAndOneFormLeadsToTheNext(Api api) {
        MadeUpSession session = atTheForms(api);
        try (Tab tablet = Tab.tablet(api)) {
            Page page = tablet.page;
            tablet.open(session.link());
            page.context().setOffline(true);
            chooseEverywhere(page, 1);
            assertThat(page.getByRole(AriaRole.STATUS)).containsText("No connection");
            page.context().setOffline(false);
            page.waitForCondition(() -> !session.table("responses", "answer").contains(""));
            assertThat(page.getByRole(AriaRole.STATUS)).hasText("Saved");
            page.reload();
            assertThat(page.locator("input:checked")).hasCount(16);
            for (String form : List.of("ssq", "tlx", "sus", "demographics")) {
                assertThat(page.locator("[name^=" + (form.equals("demographics") ? "age" : form) + "]")
                                .first())
                        .isAttached();
                chooseEverywhere(page, 1);
                tablet.inspect("answer-" + form);
                tablet.press("Finish");
            }
            assertThat(page.locator("[name=rank1]")).hasCount(2);
            chooseEverywhere(page, 0);
            tablet.press("Finish");
            assertThat(page.locator(".marked")).containsText("Place 1 is given twice");
            tablet.inspect("answer-ranking");
            page.locator(".marked .options label").last().click();
            assertThat(page.getByRole(AriaRole.STATUS)).hasText("Saved");
            page.reload();
            assertThat(page.locator("[name=rank2]:checked")).hasValue("2");
            tablet.press("Finish");
            assertThat(page.locator("main")).containsText("One lap was faster.");
            tablet.inspect("answer-debrief");
            tablet.press("Continue");
            assertThat(page.locator("h1")).hasText("Thank you");
        }
        assertThat(session.table("scores", "score", "value"))
                .contains("ssq_total 78.54", "tlx_total 5", "sus_total 50");
        assertThat(session.table("participants", "status")).containsExactly("finished");
    }

    @Test
    void unsentAnswersOutlastAReloadAndFinishWaitsForTheServer(Api api) {
        MadeUpSession session = atTheForms(api);
        try (Tab tablet = Tab.tablet(api)) {
            Page page = tablet.page;
            page.onDialog(Dialog::accept);
            tablet.open(session.link());
            page.context().setOffline(true);
            chooseEverywhere(page, 2);
            assertThatThrownBy(page::reload).hasMessageContaining("DISCONNECTED");
            page.context().setOffline(false);
            reopen(tablet, session.link());
            assertThat(page.locator("input:checked")).hasCount(16);
            assertThat(page.getByRole(AriaRole.STATUS)).hasText("Saved");

            page.context().setOffline(true);
            tablet.press("Finish");
            assertThat(page.getByRole(AriaRole.STATUS)).containsText("handed in when it is back");
            page.context().setOffline(false);
            assertThat(page.locator("[name^=tlx]").first()).isAttached();
            assertThat(page.evaluate("localStorage.length")).isEqualTo(0);
        }
        assertThat(session.table("scores", "score", "value")).contains("ssq_total 157.08");
    }

    @Test
    void theNextParticipantSeesNothingOfTheLastOneWhoseAnswersStillArrive(Api api) {
        MadeUpSession last = atTheForms(api);
        MadeUpSession next = atTheForms(api);
        try (Tab tablet = Tab.tablet(api)) {
            Page page = tablet.page;
            page.onDialog(Dialog::accept);
            tablet.open(last.link());
            page.context().setOffline(true);
            choose(page, 0, 3);
            page.navigate("about:blank");
            page.context().setOffline(false);
            tablet.open(next.link());
            page.waitForCondition(() -> page.evaluate("localStorage.length").equals(0));
            assertThat(page.locator("input:checked")).hasCount(0);
        }
        assertThat(last.table("responses", "answer")).containsOnlyOnce("3");
        assertThat(next.table("responses", "answer")).doesNotContain("3");
    }

    @Test
    void onTwoDevicesTheLaterAnswerStands(Api api) {
        MadeUpSession session = atTheForms(api);
        try (Tab one = Tab.tablet(api);
                Tab other = Tab.tablet(api)) {
            one.open(session.link());
            chooseEverywhere(one.page, 0);
            assertThat(one.page.getByRole(AriaRole.STATUS)).hasText("Saved");
            one.page.context().setOffline(true);
            choose(one.page, 1, 1);
            other.open(session.link());
            choose(other.page, 0, 3);
            choose(other.page, 1, 2);
            assertThat(other.page.getByRole(AriaRole.STATUS)).hasText("Saved");

            one.page.context().setOffline(false);
            assertThat(one.page.locator(".marked")).containsText("answered later on another device");
            assertThat(one.page.locator(".marked :checked")).hasValue("2");
            one.press("Finish");
            assertThat(one.page.locator("[name^=tlx]").first()).isAttached();
        }
        assertThat(session.table("responses", "answer")).startsWith("3", "2", "0");
    }

    @Test
    void finishingASkippedFormDoesNotSayThatItIsSaved(Api api) {
        MadeUpSession session = atTheForms(api);
        try (Tab tablet = Tab.tablet(api)) {
            tablet.open(session.link());
            session.act("skip", 2, 0, "out of time");
            tablet.press("Finish");
            assertThat(tablet.page.locator("main")).containsText("not handed in");
            assertThat(tablet.page.locator("main")).not().containsText("saved");
        }
    }

    @Test
    void aSicknessAlertReachesAPageThatIsAlreadyOpen(Api api) {
        MadeUpSession session = new MadeUpSession(api, STUDY);
        try (Tab tab = Tab.ofAdmin(api)) {
            tab.follow("Today");
            UUID attempt = session.run(0).opening.attempt();
            session.upload(new SicknessRating(
                            UUID.randomUUID(), session.station, 0, attempt, 2, 2, 16, true, Instant.now(), null))
                    .expect(200);
            Locator alarm = tab.page.locator(".alarm");
            assertThat(alarm).containsText("P1 in " + session.study + " feels sick");
            tab.inspect("today-alert");
            tab.press("Acknowledge");
            assertThat(tab.page.locator("#notes")).containsText("acknowledged");
            assertThat(alarm).hasCount(0);
        }
    }

    private static void chooseEverywhere(Page page, int option) {
        for (Locator options : page.locator(".options").all()) {
            options.locator("label").nth(option).click();
        }
    }

    private static MadeUpSession atTheForms(Api api) {
        MadeUpSession session = new MadeUpSession(api, STUDY);
        session.run(0);
        session.run(1);
        session.upload(session.event(2, StepEvent.Kind.STARTED)).expect(200);
        return session;
    }

    private static void choose(Page page, int item, int option) {
        page.locator(".options").nth(item).locator("label").nth(option).click();
    }

    /** Chromium's error page reloads itself when the network is back, and would interrupt this. */
    private static void reopen(Tab tablet, String link) {
        tablet.page.navigate("about:blank");
        tablet.open(link);
    }
}
