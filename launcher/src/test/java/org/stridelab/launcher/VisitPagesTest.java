package org.stridelab.launcher;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.server.Api;
import org.stridelab.server.MadeUpAttempt;
import org.stridelab.server.MadeUpVisitor;
import org.stridelab.server.SharedServer;

/** The pages around a visitor's session, in real Chromium. */
@ExtendWith(SharedServer.class)
class VisitPagesTest {
    private static final String STUDY =
            "'title': 'Ways of walking', 'consent': {'version': '1', 'text': 'We record how you move.\\n\\nYou may stop at any time.'}, "
                    + Api.conditions(2);

    /** All that the equipment check asks of a headset. */
    private static final String HEADSET =
            "Object.defineProperty(navigator, 'xr', {value: {isSessionSupported: async () => true, addEventListener() {}}})";

    @Test
    void theEquipmentIsCheckedAndTheBrowserFindsThePersonalLinkAgainUntilItIsErased(Api api) {
        String study = api.createStudy(STUDY);
        String link = api.openLink(study, "real", "'completionCode': 'C7XK2M9Q'");
        try (Tab tab = Tab.desktop(api)) {
            tab.open(link);
            assertThat(tab.page.getByText("needs a VR headset")).isVisible();
            assertThat(tab.page.locator("#start")).isHidden();
            tab.inspect("visit-no-headset");

            tab.page.addInitScript(HEADSET);
            tab.page.reload();
            tab.press("Take part");
            assertThat(tab.page.getByText("We record how you move")).isVisible();
            String personal = URI.create(tab.page.url()).getPath();
            tab.inspect("visit-consent");
            tab.press("I agree");
            assertThat(tab.page.locator("#advised")).isVisible();
            tab.inspect("visit-advice");
            tab.press("My play area is clear");
            assertThat(tab.page.locator("#start")).hasAttribute("href", personal + "/session/1");
            assertThat(tab.page.locator("#start")).isVisible();
            tab.inspect("visit-ready");

            tab.open(link);
            assertThat(tab.page.locator("#start")).isVisible();
            tab.inspect("visit-again");
            tab.follow("Go on where I was");
            tab.page.waitForURL("**" + personal);
            String store = "stridelab-visit-"
                    + tab.page.evaluate(
                            "async () => (await (await fetch(document.getElementById('start').href)).text()).match(/\"station\":\"(.*?)\"/)[1]");
            tab.page.evaluate(
                    "name => new Promise(done => indexedDB.open(name).onsuccess = e => done(e.target.result.close()))",
                    store);
            tab.page.getByText("Erase my data").click();
            tab.press("Erase for good");
            assertThat(tab.page.getByText("Your data has been erased")).isVisible();
            tab.page.waitForLoadState();
            assertThat(tab.page.evaluate("async () => (await indexedDB.databases()).map(one => one.name)"))
                    .isEqualTo(List.of());
            tab.open(link);
            assertThat(tab.page.locator("#start")).isVisible();
            assertThat(tab.page.locator("#begun")).isHidden();

            MadeUpVisitor recruit = new MadeUpVisitor(api, link + "?PROLIFIC_PID=5f3c");
            recruit.answerConsent("agree");
            SessionPlan plan = recruit.start(1);
            for (int step = 0; step < 2; step++) {
                recruit.upload(plan, new MadeUpAttempt(plan, step, recruit.station(), 2).all())
                        .expect(200);
            }
            tab.open(link + "?PROLIFIC_PID=5f3c");
            assertThat(tab.page.locator("#completion-code")).hasText("C7XK2M9Q");
            tab.page.locator("#withdrawal summary").click();
            tab.inspect("visit-done");
            tab.logIn("admin", SharedServer.PASSWORD).open("/studies/" + study + "/link");
            assertThat(tab.page.locator("#visitors")).containsText("finished");
            tab.inspect("link");
        }
    }
}
