package org.stridelab.launcher;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.server.Api;
import org.stridelab.server.MadeUpSession;
import org.stridelab.server.SharedServer;

/** The pages for participants, rosters, consent and balance in real Chromium. */
@ExtendWith(SharedServer.class)
class ParticipantsConsoleTest {
    private final Api api;
    private Tab tab;
    private Page page;

    ParticipantsConsoleTest(Api api) {
        this.api = api;
    }

    @BeforeEach
    void logIn() {
        tab = Tab.tablet(api).logIn("admin", SharedServer.PASSWORD);
        page = tab.page;
    }

    @AfterEach
    void closePage() {
        if (tab != null) {
            tab.close();
        }
    }

    @Test
    void participantsAreAddedInThreeWaysAndOneIsWithdrawnAndErased() {
        String study = api.createStudy(Api.conditions(2));
        tab.open("/studies/" + study + "/participants");
        tab.inspect("participants-empty");
        tab.press("Add participants");
        page.getByLabel("One code on each line").fill("a/b & <i>+?\np01 ");
        tab.press("Add codes");
        assertThat(tab.alert()).containsText("Line 2: \"p01\" cannot be told from \"P01\"");
        assertThat(page.getByLabel("One code on each line")).hasValue("a/b & <i>+?\np01 ");
        tab.inspect("participants-refused");
        page.getByLabel("One code on each line").fill("a/b & <i>+?");
        tab.press("Add codes");

        page.getByLabel("CSV or xlsx")
                .setInputFiles(
                        new FilePayload(
                                "r.csv",
                                "text/csv",
                                Api.json(
                                        "Code;ID;Name;age;Seat;Treatment1\nP02;007;Müller;31;A4;00\n1,23E+05;008;Okafor;27;B2;03")));
        tab.press("Preview roster");
        assertThat(tab.alert()).containsText("Line 2: \"P02\" cannot be told from");
        assertThat(page.locator("#import")).isDisabled();
        tab.inspect("roster-refused");
        // The second choice comes in the instant that the first one's preview appears, and must be heard too.
        page.evaluate("""
                document.addEventListener("htmx:afterSwap", function choose() {
                  const use = document.querySelector("[aria-label='Use of Code']");
                  if (!use) return;
                  document.removeEventListener("htmx:afterSwap", choose);
                  use.value = "LEFT_OUT";
                  use.dispatchEvent(new Event("change", {bubbles: true}));
                })""");
        page.getByLabel("Column with the codes").selectOption("ID");
        assertThat(page.locator("td.left-out")).hasText(new String[] {"P02", "1,23E+05"});
        page.getByLabel("Use of Seat").selectOption("Private");
        tab.inspect("roster");
        tab.press("Import 2 participants");
        assertThat(page.getByRole(AriaRole.STATUS))
                .containsText("downloads: age, Treatment1. Kept out of them, as contact details: Name, Seat.");
        assertThat(page.locator("#participants td:first-child"))
                .hasText(new String[] {"P01", "P02", "a/b & <i>+?", "007", "008"});

        tab.follow("a/b & <i>+?");
        page.getByText("Add contact details").click();
        page.getByLabel("E-mail").fill("ab@example.org");
        page.getByLabel("Its value").fill("Room 5");
        tab.press("Save contact details");
        assertThat(page.getByLabel("Its value")).isFocused();
        tab.inspect("participant-refused");
        page.getByLabel("Another kind of detail").fill("Office");
        tab.press("Save contact details");
        assertThat(page.locator("#contact dd")).hasText(new String[] {"ab@example.org", "Room 5"});
        page.getByLabel("Cause").selectOption("no-time");
        tab.press("Withdraw");
        tab.follow("Erase their data");
        page.getByLabel("Type the code").fill("a/b");
        tab.press("Erase for good");
        tab.inspect("erasure-refused");
        page.getByLabel("Type the code").fill("a/b & <i>+?");
        tab.press("Erase for good");
        tab.inspect("erasure");
        tab.follow("Back to the participants");
        page.getByLabel("Status").selectOption("erased");
        tab.press("Filter");
        assertThat(page.locator("#participants td:first-child")).containsText("erased-");
        tab.press("Log out");
        assertThat(page.getByRole(AriaRole.STATUS)).containsText("logged out");
    }

    @Test
    void consentIsTakenOnATabletAndOnPaperAndTheBalanceFollowsAReplacement() {
        String study = api.createStudy(
                Api.conditions(4) + ", 'title': 'Walking without legs', 'consent': {'version': '2027-01', 'text':"
                        + " 'You will travel through a virtual course for about an hour. Some people feel sick.\\n\\nYou may stop at any time.'}");
        api.enrol(study, "real", "P1", "P2", "P3").expect(201);
        tab.open("/studies/" + study + "/participant?code=P1");
        tab.follow("Take consent");
        tab.inspect("consent-waiting");
        try (Tab guest = Tab.tablet(api)) {
            guest.open(page.locator(".link code").first().textContent());
            guest.inspect("consent-form");
            guest.press("I do not agree");
            guest.inspect("consent-form-declined");
            tab.follow("Ask again");
            guest.open(page.locator(".link code").first().textContent());
            guest.press("I agree");
        }
        assertThat(page.locator("main")).containsText("P1 has given consent to version 2027-01");
        tab.inspect("consent-given");
        tab.open("/studies/" + study + "/consent?code=P2");
        page.getByLabel("They have signed the text below on paper").check();
        tab.press("Record paper consent");
        assertThat(page.locator("#consents")).containsText("On paper, recorded by admin");

        tab.open("/studies/" + study + "/balance");
        tab.inspect("balance-empty");
        api.takeSession(study, "P1", UUID.randomUUID());
        api.takeSession(study, "P2", UUID.randomUUID());
        assertThat(page.locator("#verdict")).containsText("2 more make the next full set");
        tab.follow("P1 · started");
        String order = page.locator("#order").textContent();
        page.getByLabel("Cause").selectOption("equipment");
        page.getByLabel("Reason in your own words").fill("tracking was lost");
        tab.press("Exclude");
        page.getByLabel("Replacement").selectOption("P3");
        tab.inspect("participant-excluded");
        tab.press("Replace P1");
        assertThat(page.locator("#participant")).containsText("Reserved order");
        assertThat(page.locator("#order")).hasText(order);
        page.setViewportSize(1280, 800);
        tab.inspect("participant");
        tab.follow("Participants");
        tab.inspect("participants");
        tab.follow("Balance of orders");
        assertThat(page.locator("#holders")).containsText("P3 · reserved");
        tab.inspect("balance");
    }

    @Test
    void aChangedConsentIsMarkedAsACorrectionAndPrivateAnswersAreRead() {
        String members = """
                'questionnaires': [{'id': 'credit', 'items': [
                  {'id': 'q1', 'type': 'number', 'text': 'Your student number, for course credit', 'min': 0, 'max': 1e9}]}],
                'procedure': {'eachCondition': [{'type': 'trial'},
                  {'type': 'questionnaire', 'questionnaire': 'credit', 'place': 'browser'}]}""";
        MadeUpSession session = new MadeUpSession(api, members);
        session.run(0);
        session.upload(session.event(1, StepEvent.Kind.STARTED)).expect(200);
        String study = "/studies/" + session.study;
        tab.open(session.link());
        page.locator("[name=q1]").fill("20231187");
        tab.press("Finish");
        assertThat(page.locator("h1")).hasText("Thank you");
        tab.open(study + "/participants");
        tab.follow("Private answers");
        assertThat(page.locator("#private-answers")).containsText("20231187");
        tab.inspect("private-answers");

        String consent = members + ", 'consent': {'version': '1', 'text': 'We record your %s while you walk.'}";
        api.send("PUT", study, Api.studyFile(session.study, consent.formatted("moton")))
                .expect(200);
        api.enrol(session.study, "real", "P2").expect(201);
        tab.open(study + "/consent?code=P2");
        page.getByLabel("They have signed the text below on paper").check();
        tab.press("Record paper consent");
        api.send("PUT", study, Api.studyFile(session.study, consent.formatted("motion")))
                .expect(200);
        tab.open(study);
        assertThat(page.locator("#consent-changes ins")).hasText("motion");
        tab.inspect("consent-changed");
        tab.press("Mark as a mere correction");
        tab.press("It means the same");
        assertThat(page.locator("#consent-changes")).hasCount(0);
    }
}
