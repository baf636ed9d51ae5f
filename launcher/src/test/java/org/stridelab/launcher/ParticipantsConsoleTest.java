package org.stridelab.launcher;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.server.Api;
import org.stridelab.server.SharedServer;

/** The pages for participants, rosters, consent and balance in real Chromium. */
@ExtendWith(SharedServer.class)
class ParticipantsConsoleTest {
    @Test
    void participantsAreAddedInThreeWaysAndOneIsWithdrawn(Api api) {
        try (Tab tab = Tab.ofAdmin(api)) {
            Page page = tab.page;
            String study = api.createStudy(Api.conditions(2));
            page.navigate(api.address() + "/studies/" + study + "/participants");
            tab.press("Add participants");
            page.getByLabel("One code on each line").fill("a/b & <i>+?\np01 ");
            tab.press("Add codes");
            assertThat(tab.alert()).containsText("Line 2: \"p01\" cannot be told from \"P01\"");
            assertThat(page.getByLabel("One code on each line")).hasValue("a/b & <i>+?\np01 ");
            page.getByLabel("One code on each line").fill("a/b & <i>+?");
            tab.press("Add codes");
            page.getByLabel("CSV or xlsx")
                    .setInputFiles(new FilePayload("r.csv", "text/csv", Api.json("ID;age\n007;31")));
            tab.press("Import");
            assertThat(page.locator("#participants td:first-child"))
                    .hasText(new String[] {"P01", "P02", "a/b & <i>+?", "007"});

            tab.follow("a/b & <i>+?");
            page.getByLabel("Reason").fill("did not come");
            tab.press("Withdraw");
            assertThat(page.locator("#participants .status"))
                    .hasText(new String[] {"enrolled", "enrolled", "withdrawn", "enrolled"});
            tab.press("Log out");
            assertThat(page.getByRole(AriaRole.STATUS)).containsText("logged out");
        }
    }
}
