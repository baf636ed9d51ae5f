package org.stridelab.launcher;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.server.Api;
import org.stridelab.server.SharedServer;

/** Archiving and removing, in real Chromium. */
@ExtendWith(SharedServer.class)
class RetirementPagesTest {

    @Test
    void aStudyIsArchivedBroughtBackEmptiedAndRemovedAndEachRemovalAsksFirst(Api api) {
        String study = api.createStudy(Api.conditions(2));
        api.enrol(study, "real", "A", "B", "C").expect(201);
        try (Tab tab = Tab.ofAdmin(api)) {
            tab.open("/studies/" + study);
            tab.press("Archive the study");
            tab.inspect("archived-study");
            tab.open("/");
            tab.page.getByText("Archived studies").click();
            tab.inspect("studies-with-archive");
            tab.page.locator("#archive a[href='/studies/" + study + "']").click();
            tab.press("Bring it back");

            tab.open("/studies/" + study + "/participant?code=A");
            tab.press("Remove A");
            tab.press("Cancel");
            tab.inspect("participant-removable");
            tab.press("Remove A");
            tab.press("Remove for good");
            tab.page.locator("#removal summary").click();
            tab.page.getByLabel("From the code").fill("B");
            tab.page.getByLabel("To the code").fill("C");
            tab.page.keyboard().press("Enter");
            tab.press("Remove them");
            tab.inspect("remove-participants");
            tab.press("Remove for good");
            assertThat(tab.page.locator(".notice")).hasText("Removed 2 from the real cohort.");

            tab.open("/studies/" + study);
            tab.press("Remove the study");
            api.get("/studies/" + study).expect(200);
            tab.press("Remove for good");
            assertThat(tab.page.locator(".notice")).containsText("is removed");
        }
    }
}
