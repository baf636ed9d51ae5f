package org.stridelab.launcher;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.runtime.simulated.SimulatedPresenter;
import org.stridelab.runtime.trial.Plugins;
import org.stridelab.server.Api;
import org.stridelab.server.ServerOptions;
import org.stridelab.server.SharedServer;
import org.stridelab.server.StudyServer;

/** A study from its idea to a replacement, by clicks alone, over HTTPS to a server of its own, with a simulated station. */
@Timeout(300)
class WholeStudyTest {
    private static final String COURSE = "{'format': 1, 'name': 'hook', 'road': [{'type': 'straight', 'lengthM': 40},"
            + " {'type': 'bend', 'turn': 'left', 'radiusM': 20}], 'banners': [{'alongM': 8}, {'alongM': 60}]}";
    private static final String ROSTER =
            "Participant ID;Name;age\r\n007;Müller;31\r\n008;Okafor;27\r\n009;Søndergaard;45\r\n";
    private static final String NOTE = "Said \"too fast\", twice\n=1+1";

    private final SimulatedPresenter equipment = new SimulatedPresenter(5, 0.7, Plugins.builtIn());

    private Tab tab;
    private Tab tablet;
    private Page page;
    private String study;

    @TempDir
    private Path folder;

    @Test
    void aResearcherRunsAStudyWithoutWritingJson() throws Exception {
        try (StudyServer server = StudyServer.start(new ServerOptions(folder.resolve("server"))
                .listenOn("0.0.0.0", 0)
                .adminPassword(SharedServer.PASSWORD, false))) {
            Api api = new Api(server.address());
            try (Tab admin = Tab.ofAdmin(api);
                    Tab guest = Tab.tablet(api);
                    PairingTest.Lab lab =
                            new PairingTest.Lab(folder.resolve("station"), "Rehearsal", api.address(), equipment)) {
                tab = admin;
                tablet = guest;
                page = tab.page;
                tab.inspect("studies-empty");
                study = Designing.threeByTwo(tab, Api.json(COURSE));
                importRoster();
                pair(lab);
                book("007");
                takeConsent();
                tab.follow("Today");
                tab.press("Start session");
                pauseAndRepeat();
                answer();
                List<String> order = conditions();
                withdrawAndReplace();
                takeConsent();
                tab.press("Start session");
                assertThat(page.locator("#plan .current")).isVisible();
                assertThat(conditions()).isEqualTo(order).hasSize(12);
                tab.follow("Today");
                assertThat(page.locator("#running")).containsText("009 in " + study + " on Rehearsal");
                tab.inspect("today-running");
                tab.follow("009 in");
                tab.press("Stop");
                lab.awaitNotice("The session of 009");
                assertThat(page.locator("#now h2")).containsText("stopped");
                tab.inspect("live-stopped");
                checkDownloads();
            }
        }
    }

    private void importRoster() {
        tab.follow("Participants");
        tab.follow("Simulated");
        page.getByLabel("CSV or xlsx file")
                .setInputFiles(new FilePayload("roster.csv", "text/csv", ROSTER.getBytes(Charset.forName("cp1252"))));
        tab.press("Preview roster");
        tab.press("Import 3 participants");
        assertThat(page.locator("#participants td:first-child")).hasText(new String[] {"007", "008", "009"});
        tab.follow("Sessions");
        tab.inspect("sessions-empty");
        tab.open("/studies/" + study + "/live?code=007");
        tab.inspect("live-empty");
    }

    private void pair(PairingTest.Lab lab) throws Exception {
        tab.follow("Stations");
        tab.inspect("stations-empty");
        Api.await("it shows a code", () -> !lab.notices.isEmpty());
        page.getByLabel("Pairing code").fill(lab.notices.get(0).replace("Pairing code: ", ""));
        tab.press("Pair station");
        assertThat(page.locator(".station h2")).containsText("ready");
        tab.inspect("stations");
    }

    private void book(String code) {
        tab.follow("Schedule");
        tab.follow("Choose the time zone");
        page.getByLabel("Time zone").selectOption("UTC");
        tab.press("Save time zone");
        tab.follow("Book a session");
        page.getByLabel("Participant").selectOption(code);
        page.getByLabel("Date").fill(LocalDate.now(ZoneOffset.UTC).toString());
        // It reaches into tomorrow, so that it is still today's if midnight passes.
        page.getByLabel("Start time").fill("23:30");
        page.getByLabel("Length in minutes").fill("60");
        tab.press("Book");
        assertThat(page.getByRole(AriaRole.STATUS)).containsText(code + " is booked for");
        tab.follow("Today");
    }

    private void takeConsent() {
        tab.follow("Take consent");
        String link = page.locator(".link code").first().textContent();
        assertThat(link).startsWith("https://");
        // Whoever types the address without its scheme gets there too.
        tablet.open(link.replace("https:", "http:"));
        assertThat(tablet.page.locator("main")).containsText(Designing.CONSENT);
        tablet.press("I agree");
        assertThat(page.locator("main")).containsText("has given consent to version " + Designing.CONSENT_VERSION);
    }

    private void pauseAndRepeat() {
        Locator now = page.locator("#now");
        assertThat(page.locator("#time")).hasText(Pattern.compile("[1-9].* s"));
        // The lap lasts seconds, and must not end before the clicks below have.
        equipment.changeSpeed(0.05);
        page.getByLabel("Note").fill(NOTE);
        tab.press("Pause");
        assertThat(page.locator("#hold")).isFocused();
        assertThat(now.locator("dd").getByText("paused")).isVisible();
        String pausedAt = page.locator("#time").textContent();
        assertThat(now.locator(".map > svg")).isVisible();
        tab.press("Add note");
        assertThat(page.getByLabel("Note")).isEmpty();
        tab.inspect("live-paused");
        assertThat(page.locator("#time")).hasText(pausedAt);
        page.locator("#hold").getByText("Resume").click();
        assertThat(now).containsText("m/s");
        equipment.changeSpeed(5);

        assertThat(page.locator(".turn")).containsText("Questionnaire comfort");
        page.locator("#plan").getByText("Repeat").click();
        page.getByLabel("Reason").fill("a cable caught");
        tab.inspect("live-repeat");
        tab.press("Repeat the trial");
        assertThat(page.locator("#plan .status.complete")).hasCount(2);
        assertThat(page.locator("#plan tbody tr").first())
                .containsText(Pattern.compile("Attempt 1.*does not count.*Attempt 2.*counts", Pattern.DOTALL));
    }

    private void answer() {
        tablet.open(page.locator(".turn .link code").first().textContent());
        tab.inspect("live-browser-step");
        page.setViewportSize(768, 1024);
        tab.inspect("live-tablet");
        page.setViewportSize(1280, 800);
        assertThat(tablet.page.locator("legend")).containsText(Designing.QUESTION);
        tablet.press("Finish");
        assertThat(tablet.alert()).containsText("the marked question");
        tablet.inspect("answer-refused");
        tablet.page.getByLabel("6").check();
        assertThat(page.locator(".turn")).containsText("1 of 1");
        String link = tablet.page.url();
        tablet.press("Finish");
        tablet.page.waitForURL("**/p/answered/*");
        tablet.inspect("answered");
        tablet.open(link);
        assertThat(tablet.page.locator("h1")).hasText("This link is closed");
        // The simulated trial of step 3 can be over before the page shows it.
        assertThat(page.locator("#now .step")).containsText(Pattern.compile("Step [34] of 12"));
    }

    private void withdrawAndReplace() {
        tab.follow("007");
        page.getByLabel("Cause").selectOption("no-time");
        page.getByLabel("Reason in your own words").fill("had to leave");
        tab.press("Withdraw 007");
        tab.press("Withdraw for good");
        page.getByLabel("Replacement").selectOption("009");
        tab.press("Replace 007");
        assertThat(page.locator("#participant")).containsText("Reserved order");
    }

    private void checkDownloads() throws IOException {
        tab.follow("Sessions");
        tab.inspect("sessions");
        tab.follow("Downloads");
        tab.inspect("downloads");
        List<Map<String, String>> participants = download("participants");
        assertThat(Api.columns(participants, "participant", "status", "age", "consent_version", "replaces"))
                .containsExactly("007 withdrawn 31 2027-01 ", "008 enrolled 27  ", "009 started 45 2027-01 007");
        assertThat(participants.get(2).get("order_sequence"))
                .isEqualTo(participants.get(0).get("order_sequence"));
        assertThat(participants.toString()).doesNotContain("Müller");
        String first = participants.get(0).get("order_sequence").split("[^a-z+]")[0];
        assertThat(Api.columns(download("trials"), "participant", "condition", "attempt", "status", "input_source"))
                .contains("007 " + first + " 1 complete simulated", "007 " + first + " 2 complete simulated");
        assertThat(Api.columns(download("responses"), "participant", "condition", "item", "answer", "input_source"))
                .contains("007 " + first + " q1 6 browser");
        assertThat(Api.columns(download("notes"), "kind", "author", "text"))
                .contains("pause admin ", "note admin " + NOTE, "resume admin ", "repeat admin a cable caught");
        assertThat(Api.columns(download("trials_wide"), "participant")).containsExactly("007", "008", "009");
        page.getByText("Name the objects").click();
        page.getByLabel("Head").fill("xrcam");
        tab.inspect("downloads-uxf");
        try (ZipFile zip = new ZipFile(
                page.waitForDownload(() -> tab.press("uxf.zip")).path().toFile())) {
            assertThat(zip.getEntry(study + "/007/S001/trackers/xrcam_movement_T001.csv"))
                    .isNotNull();
        }
        tab.follow("Audit log");
        assertThat(page.locator("main table")).containsText("Created the study, with protocol version 1");
        assertThat(Api.columns(
                        Api.rows(Files.readAllBytes(page.waitForDownload(() -> tab.follow("Download CSV"))
                                .path())),
                        "via",
                        "what",
                        "participant"))
                .containsSubsequence(
                        "console Replaced the participant 007",
                        "private-link Handed in a form 007",
                        "console Had step 1 repeated 007",
                        "private-link Answered the consent form of protocol version 1 007",
                        "console Made the booking of session 1 on the station \"Rehearsal\" 007")
                .containsOnlyOnce("console Created the study, with protocol version 1 ");
        tab.inspect("audit-full");
        tab.follow("Studies");
        tab.inspect("studies");
    }

    private List<String> conditions() {
        return page.locator("#plan tbody td:nth-child(3)").allTextContents();
    }

    private List<Map<String, String>> download(String table) throws IOException {
        return Api.rows(Files.readAllBytes(
                page.waitForDownload(() -> tab.follow(table + ".csv")).path()));
    }
}
