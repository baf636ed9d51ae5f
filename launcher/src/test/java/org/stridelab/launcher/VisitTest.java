package org.stridelab.launcher;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.FrameLocator;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.server.Api;
import org.stridelab.server.SharedServer;

/** Somebody at home with an emulated Quest, from a study's link to its completion code. */
@ExtendWith(SharedServer.class)
class VisitTest {

    private static final String STUDY =
            Experimenter.SHORT_COURSE + ", 'settings': {'technique': 'arm-swing', " + Experimenter.SLOW_COMPUTER + """
            }, 'consent': {'version': 'v1', 'text': 'You may stop at any time.'},
            'questionnaires': [{'id': 'age', 'title': 'About you', 'items': [{'id': 'years', 'type': 'number', 'text': 'Your age', 'min': 18, 'max': 99, 'private': false}]}],
            'procedure': {
              'before': [{'type': 'questionnaire', 'questionnaire': 'age', 'place': 'browser'}],
              'eachCondition': [{'type': 'trial'}, {'type': 'questionnaire', 'questionnaire': 'parkour'}],
              'after': [{'type': 'questionnaire', 'questionnaire': 'fms', 'place': 'browser'}, {'type': 'debrief', 'text': 'It was about arms.'}]},
            """
                    + Experimenter.ONE_TRIAL_EACH;

    @Test
    void aLinkLeadsThroughConsentALapAndQuestionnairesToTheCompletionCode(Api api) throws Exception {
        String study = api.createStudy(STUDY);
        String join = api.openLink(study, "real", "'places': 5, 'completionCode': 'C0DE4711'");
        try (Tab tab = Tab.desktop(api)) {
            EmulatedHeadset headset = EmulatedHeadset.on(tab);
            tab.open(join);
            tab.press("Take part");
            tab.press("I agree");
            tab.press("My play area is clear");
            tab.follow("Start the session");

            FrameLocator form = tab.page.frameLocator("#form");
            Locator age = form.getByLabel("Your age");
            age.fill("34");
            age.blur();
            assertThat(form.locator("#saved")).hasText("Saved");
            tab.page.reload();
            assertThat(age).hasValue("34");
            tab.inspect("visit-form");

            // In a lab, the headset would ask the form in the tablet's place by now.
            tab.page.context().setOffline(true);
            assertThat(tab.page.locator("#notice")).containsText("No connection");
            tab.skipMinutes(5);
            form.getByText("Finish").click();
            assertThat(form.locator("#saved")).containsText("No connection");
            assertThat(tab.page.locator("#enter")).isHidden();
            tab.page.context().setOffline(false);

            headset.enterVr();
            headset.runTrial(1);
            headset.press("Continue");
            // The form that follows the headset must wait for what comes before it.
            tab.page.route("**/records", Route::abort);
            headset.answerAll();
            assertThat(tab.page.locator("#notice")).containsText("No connection");
            assertThat(tab.page.locator("#form")).isHidden();
            tab.page.unrouteAll();

            form.getByRole(AriaRole.RADIO).nth(2).check();
            form.getByText("Finish").click();
            assertThat(form.getByText("It was about arms.")).isVisible();
            assertThat(Api.columns(api.rows(study, "participants", "real"), "status"))
                    .doesNotContain("finished");
            form.getByText("Continue").click();
            assertThat(tab.page.locator("#completion-code")).hasText("C0DE4711");
        }
        assertExported(api, study);
        Stored.assertVerified(api, study, 1);
    }

    @Test
    void aFormHasTheMouseOfSomebodyWithoutAHeadset(Api api) throws Exception {
        String join = api.openLink(api.createStudy(STUDY), "pilot", "'inputs': ['desktop']");
        try (Tab tab = Tab.desktop(api)) {
            EmulatedHeadset.absentFrom(tab, false);
            tab.open(join);
            tab.press("Take part");
            tab.press("I agree");
            tab.page.click("#advised");
            tab.follow("Start the session");
            tab.page.frameLocator("#form").getByLabel("Your age").waitFor();
            tab.page.evaluate("headset.frames(5)");
            assertThat(tab.page.evaluate("document.pointerLockElement === null"))
                    .isEqualTo(true);
            assertThat(tab.page.locator("#hint")).isHidden();
        }
    }

    private static void assertExported(Api api, String study) throws Exception {
        assertThat(Api.columns(api.rows(study, "participants", "real"), "status", "consent_version"))
                .containsExactly("finished v1");
        Api.await(
                "the server has replayed the lap",
                () -> Api.columns(api.rows(study, "trials", "real"), "replay").contains("verified"));
        List<Map<String, String>> trials = api.rows(study, "trials", "real");
        assertThat(Api.columns(trials, "status", "counted", "input_source")).containsExactly("complete true headset");
        assertThat(trials.get(0).get("equipment")).contains("browser", "headset", "refresh_rate_hz");
        assertThat(api.rows(study, "frames", "real"))
                .hasSize(Integer.parseInt(trials.get(0).get("frames")));
        assertThat(api.rows(study, "dockings", "real")).hasSize(1);
        assertThat(Api.columns(api.rows(study, "events", "real"), "type"))
                .contains("grab", "docking-done", "trial-end");
        assertThat(Api.columns(api.rows(study, "responses", "real"), "instrument", "input_source", "status"))
                .containsExactly(
                        "age browser complete",
                        "parkour headset complete",
                        "parkour headset complete",
                        "parkour headset complete",
                        "parkour headset complete",
                        "fms browser complete");
    }
}
